import { Concepts, learnConcepts } from '../../../concepts/concepts.ts'
import type { Example } from '../../../example.ts'
import { seededRandom } from '../../../random.ts'
import type { Grammar } from '../grammar/grammar.ts'
import { restore, type Saved } from '../saved.ts'
import { expectedCounts } from './expectation.ts'
import { openSalientMeanings } from './first-guess.ts'
import { demonstrationsOf, enrol } from './lessons.ts'
import { Refiner } from './refine.ts'

const ROUNDS = 4
const SEED = 1

/** Incremental EM: the old examples' expected counts stay as they are, and the new ones' are added to them. */
export function updated(saved: Saved, examples: Example[]): Grammar {
  const grammar = restore(saved, learnConcepts(examples, SEED, new Concepts(saved.spaces)))
  const demonstrations = demonstrationsOf(examples, grammar.meanings, grammar.compass)
  const lessons = enrol(grammar, examples, demonstrations)

  const oldFactors = grammar.factors.counts
  const oldWords = new Map(lessons.flatMap(({ words }) => words.map((word) => [word, word.counts.slice()])))
  openSalientMeanings(grammar, lessons)
  for (let round = 0; round < ROUNDS; round++) {
    grammar.estimate()
    const added = expectedCounts(grammar, lessons)
    grammar.factors.counts = oldFactors.map((count, factor) => count + added.factors[factor])
    for (const [word, counts] of oldWords) {
      word.counts = counts.map((count, column) => count + (added.words.get(word)?.[column] ?? 0))
    }
  }
  grammar.settle()
  new Refiner(grammar, lessons, seededRandom(SEED)).pass(() => {})
  return grammar
}
