import type { Grammar } from '../grammar/grammar.ts'
import { GAPS } from '../grammar/lexicon.ts'
import { isAttribute, Slot, type Meaning } from '../meanings.ts'
import type { Cooccurrence } from './cooccurrence.ts'
import type { Lesson } from './lessons.ts'
import { salientMeanings } from './salience.ts'

/** Against the squared lifts: a word's starting share of each meaning that is always at hand, and of meaning nothing. */
const OPEN_SHARE = 0.02
const FUNCTION_SHARE = 0.1
const REOPENED_SHARE = 0.3
const REOPENED_USES = 3
/** A word that is this share of all words has had every chance already. */
const COMMON_SHARE = 0.004
/** An attribute that is salient this often stands out with no word. */
const USUAL = 0.9
/** An action is said once: a word that comes this many times a sentence does not start out as one. */
const REPEATED = 1.25

/** Co-occurrence cannot reveal the words for these, so any word may try them. */
function isAlwaysAtHand(meaning: Meaning, { chance }: Cooccurrence): boolean {
  const { slot, index } = meaning
  return slot === Slot.action || slot === Slot.relation || (isAttribute(meaning) && chance[index] > USUAL)
}

/** Seeds the lexicon. Extremes wait for `reopenMeanings`: early on, they would explain too much. */
export function guessMeanings(grammar: Grammar, lessons: Lesson[], cooccurrence: Cooccurrence): void {
  const sentencesWith = Map.groupBy(
    lessons.flatMap(({ words }) => [...new Set(words)]),
    (word) => word,
  )
  for (const [word, lifts] of cooccurrence.lifts) {
    const isRepeated = word.frequency >= REPEATED * (sentencesWith.get(word)?.length ?? 0)
    const shares = grammar.meanings.all.map((meaning) => {
      if (meaning.slot === Slot.extreme || (meaning.slot === Slot.action && isRepeated)) return 0
      return lifts[meaning.index] ** 2 + (isAlwaysAtHand(meaning, cooccurrence) ? OPEN_SHARE : 0)
    })
    const total = shares.reduce((sum, share) => sum + share, FUNCTION_SHARE)
    word.counts.fill((word.frequency * FUNCTION_SHARE) / total / GAPS.length)
    shares.forEach((share, column) => (word.counts[column] = (word.frequency * share) / total))
  }
}

/**
 * Gives meanings that early rounds ruled out, or never tried, another chance now that the grammar can test them.
 * EM will spend a meaning on any word that it helps to predict, whether or not the word tells of it, so a word
 * is offered only what goes with it beyond chance, and the kin of what it means already.
 */
export function reopenMeanings({ lexicon, meanings }: Grammar, lessons: Lesson[], cooccurrence: Cooccurrence): void {
  const common = COMMON_SHARE * [...lexicon.words.values()].reduce((sum, { frequency }) => sum + frequency, 0)
  for (const word of new Set(lessons.flatMap(({ words }) => words))) {
    const lifts = cooccurrence.lifts.get(word)
    if (!lifts) continue
    const doubt = word.frequency > common ? 0 : Math.min(word.frequency, lexicon.functionUses(word) + REOPENED_USES)
    for (const meaning of meanings.all) {
      if (meaning.slot === Slot.extreme || meaning.slot === Slot.direction) {
        const borrowed = meaning.kin.reduce((sum, [other, likeness]) => sum + likeness * word.counts[other], 0)
        word.counts[meaning.index] += Math.min(REOPENED_USES, borrowed / REOPENED_USES)
      }
      const isOpen = isAlwaysAtHand(meaning, cooccurrence)
      word.counts[meaning.index] +=
        word.frequency * REOPENED_SHARE * lifts[meaning.index] ** 2 + (isOpen ? doubt * OPEN_SHARE : 0)
    }
  }
}

/** For a few new lessons, in which nothing can stand out from chance: any word may mean anything salient. */
export function openSalientMeanings({ meanings }: Grammar, lessons: Lesson[]): void {
  for (const { words, demonstration } of lessons) {
    const shown = salientMeanings(meanings, demonstration)
    for (const word of words) {
      for (const { index } of shown) word.counts[index] += 1 / shown.length
    }
  }
}
