import { Beam } from '../parser/beam.ts'
import { withoutCues } from '../grammar/context.ts'
import type { Grammar } from '../grammar/grammar.ts'
import { demote, type Word } from '../grammar/lexicon.ts'
import { Slot } from '../meanings.ts'
import { growForest } from '../reading/derivation.ts'
import { phrasesOf } from '../reading/phrases.ts'
import { CLAMPED_LIMITS } from './expectation.ts'
import type { Lesson } from './lessons.ts'

/** A word is bound to a neighbour that it has this often, discounted by one use so that rare words bind to nothing. */
const BOUND_SHARE = 0.8
/** Less is enough if the neighbour keeps to the word as well. */
const MUTUAL_SHARE = 0.6
/** A word that says its meaning unaided less often than this only keeps company with the word that does. */
const UNAIDED_SHARE = 0.05
const LEAST_USES = 10
/** A word that is a function word this often is one always. */
const MOSTLY = 0.8

/** Finds the words that nearly always stand beside one particular word, as the parts of a fixed phrase do. */
export function findBonds(grammar: Grammar, lessons: Lesson[]): void {
  const neighbours = new Map<Word, [Map<string, number>, Map<string, number>]>()
  for (const { words } of lessons) {
    words.forEach((word, at) => {
      if (!neighbours.has(word)) neighbours.set(word, [new Map(), new Map()])
      neighbours.get(word)?.forEach((counts, after) => {
        const key = words[at + 2 * after - 1]?.key
        if (key) counts.set(key, (counts.get(key) ?? 0) + 1)
      })
    })
  }
  const shareOf = (word: Word | undefined, after: number, key: string): number =>
    word ? (neighbours.get(word)?.[after].get(key) ?? 0) / (word.frequency + 1) : 0
  for (const [word, sides] of neighbours) {
    let most = MUTUAL_SHARE
    sides.forEach((counts, after) => {
      for (const key of counts.keys()) {
        const share = shareOf(word, after, key)
        const isMutual = shareOf(grammar.lexicon.words.get(key), 1 - after, word.key) >= MUTUAL_SHARE
        if (share < most || (share < BOUND_SHARE && !isMutual)) continue
        most = share
        word.bond = { key, side: 2 * after - 1 }
      }
    })
  }
}

/**
 * EM gives an action or relation to any word that tends to stand beside one. Such a word goes back to being
 * a function word unless it can say the meaning by itself. If it has a bond, it still shows as part of the phrase.
 */
export function dropCompanions(grammar: Grammar, lessons: Lesson[]): void {
  const beam = new Beam(grammar)
  const { lexicon, meanings } = grammar
  const tallies = [Slot.action, Slot.relation].map((slot) => ({ slot, unaided: new Map<Word, number>() }))
  for (const { words, demonstration } of lessons) {
    const utterance = withoutCues(words)
    const options = { limits: CLAMPED_LIMITS, clamp: demonstration }
    const forest = growForest(grammar, beam, utterance, demonstration.situation, options)
    if (forest.endings.length === 0) continue
    const { actions, relations } = phrasesOf(forest.best(forest.endings))
    for (const [only, another] of [...actions, ...relations.map(({ mentions }) => mentions)]) {
      const unaided = another ? undefined : tallies.find(({ slot }) => slot === only?.meaning.slot)?.unaided
      unaided?.set(words[only.position], (unaided.get(words[only.position]) ?? 0) + 1)
    }
  }
  const isBoundToContent = ({ bond }: Word): boolean => {
    const host = bond && lexicon.words.get(bond.key)
    return !!host && lexicon.functionUses(host) < host.frequency / 2
  }
  const companions = tallies.flatMap(({ slot, unaided }) => {
    const senses = meanings.all.filter((meaning) => meaning.slot === slot)
    const isCompanion = (word: Word): boolean => {
      const uses = senses.reduce((sum, { index }) => sum + word.counts[index], 0)
      return uses >= LEAST_USES && (unaided.get(word) ?? 0) < UNAIDED_SHARE * uses && !isBoundToContent(word)
    }
    // In a language whose every such phrase has several words, none is a mere companion.
    const isEverUnaided = [...unaided.values()].reduce((a, b) => a + b, 0) >= LEAST_USES
    return isEverUnaided ? [...lexicon.words.values()].filter(isCompanion).map((word) => ({ word, senses })) : []
  })
  for (const { word, senses } of companions) demote(word, senses)
  for (const word of lexicon.words.values()) {
    if (word.frequency >= LEAST_USES && lexicon.functionUses(word) > MOSTLY * word.frequency)
      demote(
        word,
        meanings.all.filter(({ slot }) => slot !== Slot.side && slot !== Slot.direction),
      )
  }
  grammar.estimate()
}
