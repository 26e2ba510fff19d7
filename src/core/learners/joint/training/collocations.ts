import { Beam } from '../grammar/beam.ts'
import type { Grammar } from '../grammar/grammar.ts'
import { GAPS, type Word } from '../grammar/lexicon.ts'
import { Slot, type Meaning } from '../meanings.ts'
import { growForest } from '../reading/derivation.ts'
import { phrasesOf } from '../reading/phrases.ts'
import { CLAMPED_LIMITS } from './expectation.ts'
import type { Lesson } from './lessons.ts'

/** A word is bound to a neighbour that it has this often, discounted by one use so that rare words bind to nothing. */
const BOUND_SHARE = +(process.env.BS ?? 0.66)
/** A word that says its meaning unaided less often than this only keeps company with the word that does. */
const UNAIDED_SHARE = 0.05
const LEAST_USES = 10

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
  for (const [word, sides] of neighbours) {
    let most = BOUND_SHARE * (word.frequency + 1)
    sides.forEach((counts, after) => {
      for (const [key, count] of counts) {
        if (count < most) continue
        most = count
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
  const tallies = new Map<Word, Map<Meaning, { uses: number; unaided: number }>>()
  for (const { words, demonstration } of lessons) {
    const utterance = grammar.context.utter(words)
    const options = { limits: CLAMPED_LIMITS, clamp: demonstration }
    const forest = growForest(grammar, beam, utterance, demonstration.situation, options)
    if (forest.endings.length === 0) continue
    const { actions, relations } = phrasesOf(forest.best(forest.endings))
    for (const phrase of [...actions, ...relations.map(({ mentions }) => mentions)]) {
      for (const { meaning, position } of phrase) {
        if (meaning.slot !== Slot.action && meaning.slot !== Slot.relation) continue
        const senses = tallies.get(words[position]) ?? new Map()
        const tally = senses.get(meaning) ?? { uses: 0, unaided: 0 }
        tally.uses++
        if (phrase.length === 1) tally.unaided++
        tallies.set(words[position], senses.set(meaning, tally))
      }
    }
  }
  const isBoundToContent = ({ bond }: Word): boolean => {
    const host = bond && grammar.lexicon.words.get(bond.key)
    return !!host && grammar.lexicon.functionUses(host) < host.frequency / 2
  }
  const unaidedUses = new Map<Meaning, number>()
  for (const senses of tallies.values()) {
    for (const [meaning, { unaided }] of senses) unaidedUses.set(meaning, (unaidedUses.get(meaning) ?? 0) + unaided)
  }
  for (const [word, senses] of tallies) {
    for (const [meaning, { uses, unaided }] of senses) {
      const isCompanion = uses >= LEAST_USES && unaided < UNAIDED_SHARE * uses && !isBoundToContent(word)
      if (!isCompanion || (unaidedUses.get(meaning) ?? 0) < LEAST_USES) continue
      for (let gap = 0; gap < GAPS.length; gap++) {
        word.counts[grammar.meanings.all.length + gap] += word.counts[meaning.index] / GAPS.length
      }
      word.counts[meaning.index] = 0
    }
  }
  grammar.estimate()
}
