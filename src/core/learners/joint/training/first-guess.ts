import { GEOMETRY_SPACE } from '../../../concepts/geometry.ts'
import type { Grammar } from '../grammar/grammar.ts'
import { demote, GAPS, type Word } from '../grammar/lexicon.ts'
import { isAttribute, Slot, type Meaning } from '../meanings.ts'
import type { Lesson } from './lessons.ts'
import { salientMeanings } from './salience.ts'

/** The share of every word that starts on each meaning which co-occurrence cannot reveal, being always at hand. */
const OPEN_SHARE = +(process.env.OS ?? 0.02)
const FUNCTION_SHARE = +(process.env.FS ?? 0.1)
/** Pseudo-counts that pull a rare word's co-occurrence toward chance. */
const SHRINKAGE = 2
const REOPENED_SHARE = +(process.env.RE ?? 0.3)
const REOPENED_USES = 3
/** A word that is this share of all words has had every chance already. */
const COMMON_SHARE = +(process.env.CM ?? 0.004)
/** A meaning salient this often stands out with no word. */
const USUAL = 0.9
/** An action is said once: a word that comes this many times a sentence does not start out as one. */
const REPEATED = 1.25

/** How words and salient meanings occur together. */
export class Cooccurrence {
  readonly #grammar: Grammar
  /** For each meaning, the share of lessons in which it is salient. */
  readonly #chance: Float64Array
  readonly #tallies = new Map<Word, { lessons: number; together: Float64Array }>()
  readonly #wordsSeen: number

  constructor(grammar: Grammar, lessons: Lesson[]) {
    const { length } = grammar.meanings.all
    this.#grammar = grammar
    this.#chance = new Float64Array(length)
    this.#wordsSeen = lessons.reduce((sum, { words }) => sum + words.length, 0)
    for (const [demonstration, described] of Map.groupBy(lessons, (lesson) => lesson.demonstration)) {
      const shown = salientMeanings(grammar.meanings, demonstration)
      for (const { index } of shown) this.#chance[index] += described.length / lessons.length
      const said = described.flatMap(({ words }) => [...new Set(words)])
      for (const word of said) {
        let tally = this.#tallies.get(word)
        if (!tally) this.#tallies.set(word, (tally = { lessons: 0, together: new Float64Array(length) }))
        tally.lessons++
        for (const { index } of shown) tally.together[index]++
      }
    }
  }

  /** Seeds the lexicon. */
  guessMeanings(): void {
    for (const [word, { lessons }] of this.#tallies) {
      const isSaidOnce = word.frequency < REPEATED * lessons
      const shares = this.#grammar.meanings.all.map(({ index, slot }) => {
        const isAtHand = slot === Slot.action ? isSaidOnce : slot === Slot.relation || this.#isUsual(index)
        if (slot === Slot.extreme) return 0
        return this.#lift(word, index) ** 2 + (isAtHand ? OPEN_SHARE : 0)
      })
      const total = shares.reduce((sum, share) => sum + share, FUNCTION_SHARE)
      word.counts.fill((word.frequency * FUNCTION_SHARE) / total / GAPS.length)
      shares.forEach((share, column) => (word.counts[column] = (word.frequency * share) / total))
    }
    this.dropCoincidences()
  }

  /** Gives meanings that early rounds ruled out, or never tried, another chance now that the grammar can test them. */
  reopenMeanings(lessons: Lesson[]): void {
    const { lexicon, meanings } = this.#grammar
    for (const word of new Set(lessons.flatMap(({ words }) => words))) {
      const isCommon = word.frequency > COMMON_SHARE * this.#wordsSeen
      const doubt = isCommon ? 0 : Math.min(word.frequency, lexicon.functionUses(word) + REOPENED_USES)
      for (const { index, concept } of meanings.all) {
        const isOpen = concept.space === GEOMETRY_SPACE || concept.tag === 'action'
        word.counts[index] +=
          word.frequency * REOPENED_SHARE * this.#lift(word, index) ** 2 + (isOpen ? doubt * OPEN_SHARE : 0)
      }
    }
    this.dropCoincidences()
  }

  /**
   * EM will spend a meaning on any word that it helps to predict, whether or not the word tells of it. So a word may
   * name something only if that, or its kin, or another attribute of its kind, goes with the word beyond chance.
   */
  dropCoincidences(): void {
    const { all } = this.#grammar.meanings
    const testable = all.filter(
      ({ slot, index }) => slot !== Slot.action && slot !== Slot.relation && !this.#isUsual(index),
    )
    for (const word of this.#tallies.keys()) {
      const telling = all.filter(({ index }) => this.#isBeyondChance(word, index))
      const isSupported = (meaning: Meaning): boolean =>
        telling.some(
          (other) =>
            other === meaning ||
            meaning.kin.some(([index]) => index === other.index) ||
            (other.slot === Slot.direction && other.kin.some(([index]) => index === meaning.index)) ||
            (other.slot === meaning.slot && (meaning.slot === Slot.colour || meaning.link > 0)),
        )
      demote(
        word,
        testable.filter((meaning) => !isSupported(meaning)),
      )
    }
  }

  #isUsual(meaning: number): boolean {
    return isAttribute(this.#grammar.meanings.all[meaning]) && this.#chance[meaning] > USUAL
  }

  /** From 0, where the word makes the meaning no likelier than chance, to nearly 1, where it makes it certain. */
  #lift(word: Word, meaning: number): number {
    const { lessons = 0, together } = this.#tallies.get(word) ?? {}
    const chance = this.#chance[meaning]
    return Math.max(0, (together?.[meaning] ?? 0) - chance * lessons) / (lessons + SHRINKAGE) / (1.05 - chance)
  }

  #isBeyondChance(word: Word, meaning: number): boolean {
    const { lessons = 0, together } = this.#tallies.get(word) ?? {}
    const share = (together?.[meaning] ?? 0) / lessons
    const chance = this.#chance[meaning]
    const surprise = (p: number, q: number): number => (p > 0 ? p * Math.log(p / q) : 0)
    const evidence = lessons * (surprise(share, chance) + surprise(1 - share, 1 - chance))
    return (
      this.#lift(word, meaning) >=
        (this.#grammar.meanings.all[meaning].slot === Slot.extreme
          ? +(process.env.LX ?? 0.55)
          : Math.max(+(process.env.LL ?? 0.15), chance * +(process.env.LC2 ?? 0.6))) &&
      evidence >= +(process.env.LG ?? 0.25) * Math.log(this.#wordsSeen)
    )
  }
}

/** For a few new lessons, in which nothing can stand out from chance: any word may mean anything salient. */
export function openSalientMeanings(grammar: Grammar, lessons: Lesson[]): void {
  for (const { words, demonstration } of lessons) {
    const shown = salientMeanings(grammar.meanings, demonstration)
    for (const word of words) {
      for (const { index } of shown) word.counts[index] += 1 / shown.length
    }
  }
}
