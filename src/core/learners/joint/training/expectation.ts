import { Beam, type BeamLimits } from '../parser/beam.ts'
import { FACTOR_COUNT } from '../grammar/factors.ts'
import { withoutCues } from '../grammar/context.ts'
import type { Grammar } from '../grammar/grammar.ts'
import type { Word } from '../grammar/lexicon.ts'
import { parse } from '../parser/parse.ts'
import type { Lesson } from './lessons.ts'

export const CLAMPED_LIMITS: BeamLimits = { share: 1e-4, states: 60 }

export interface Counts {
  factors: Float64Array
  words: Map<Word, Float64Array>
  /** For each lesson; -Infinity where it has no derivation. */
  logLikelihoods: number[]
}

/** The expected uses of every word and choice, over the derivations that lead to what was demonstrated. */
export function expectedCounts(grammar: Grammar, lessons: Lesson[], limits = CLAMPED_LIMITS): Counts {
  const { lexicon, context } = grammar
  const beam = new Beam(grammar)
  const counts: Counts = { factors: new Float64Array(FACTOR_COUNT), words: new Map(), logLikelihoods: [] }
  const countsOf = (word: Word): Float64Array => {
    let known = counts.words.get(word)
    if (!known) counts.words.set(word, (known = new Float64Array(lexicon.columns)))
    return known
  }
  for (const { words, demonstration } of lessons) {
    const utterance = withoutCues(words)
    const endings = parse(grammar, beam, utterance, demonstration.situation, { limits, clamp: demonstration })
    const { lattice } = beam
    const total = lattice.weightOf(endings)
    counts.logLikelihoods.push(Math.log(total) + beam.logScale)
    if (total === 0) continue
    const ends = new Float64Array(lattice.nodes)
    for (const { node } of endings) ends[node] = 1 / total
    const wordCounts = words.map(countsOf)
    lattice.expectations(ends, (factor, amount) => {
      if (factor < FACTOR_COUNT) counts.factors[factor] += amount
      else {
        const column = context.columnOf(factor)
        if (column < lexicon.columns) wordCounts[context.groupOf(factor)][column] += amount
      }
    })
  }
  return counts
}

/** One round of EM, up to the grammar's next `estimate`. Gives each lesson's log likelihood. */
export function reestimate(grammar: Grammar, lessons: Lesson[], limits = CLAMPED_LIMITS): number[] {
  const counts = expectedCounts(grammar, lessons, limits)
  grammar.factors.counts = counts.factors
  for (const [word, expected] of counts.words) {
    // The lessons may be a sample, or may not all have a derivation.
    const scale = word.frequency / expected.reduce((a, b) => a + b)
    word.counts = expected.map((count) => count * scale)
  }
  return counts.logLikelihoods
}
