import { learnConcepts } from '../../../concepts/concepts.ts'
import { InputError } from '../../../errors.ts'
import type { Example } from '../../../example.ts'
import { seededRandom, shuffled } from '../../../random.ts'
import { wordKey } from '../../../text/tokenize.ts'
import type { LearnOptions } from '../../learner.ts'
import { Grammar } from '../grammar/grammar.ts'
import { Meanings } from '../meanings.ts'
import { Compass } from '../world/compass.ts'
import { countBearing } from './bearing.ts'
import { dropCompanions, findBonds } from './collocations.ts'
import { reestimate } from './expectation.ts'
import { Cooccurrence } from './cooccurrence.ts'
import { guessMeanings, reopenMeanings } from './first-guess.ts'
import { demonstrationsOf, enrol, type Demonstration, type Lesson } from './lessons.ts'
import { Refiner } from './refine.ts'

const E = process.env
/** The firmness of the grammar in each early round, which uses only the simplest lessons. */
const EARLY_ROUNDS = (E.F ?? '0.3,0.3,0.4,0.5,0.7,1').split(',').map(Number)
const EARLY_LESSONS = +(E.EL ?? 500)
const FULL_ROUNDS = +(E.EM ?? 5)
const CLOSING_ROUNDS = +(E.CR ?? 3)
const REFINING_PASSES = +(E.RF ?? 4)

/** Lessons with few things in view, where a flat lexicon leaves few readings to sum over. */
function simplest(lessons: Lesson[], seed: number): Lesson[] {
  const difficulty = ({ words, demonstration }: Lesson): number =>
    Math.max(20, demonstration.situation.world.things.length) * Math.max(18, words.length)
  return shuffled(seededRandom(seed), lessons)
    .sort((a, b) => difficulty(a) - difficulty(b))
    .slice(0, EARLY_LESSONS)
}

function begin(
  grammar: Grammar,
  demonstrations: Demonstration[],
  seed: number,
): { grammar: Grammar; lessons: Lesson[]; cooccurrence: Cooccurrence; fit: number[] } {
  const lessons = enrol(grammar, demonstrations)
  const early = simplest(lessons, seed)
  countBearing(grammar, demonstrations)
  const cooccurrence = new Cooccurrence(grammar.meanings, lessons)
  guessMeanings(grammar, lessons, cooccurrence)
  let fit: number[] = []
  for (const firmness of EARLY_ROUNDS) {
    grammar.estimate(firmness, 0, cooccurrence.lifts)
    fit = reestimate(grammar, early, { share: +(E.XB ?? 0.01), states: +(E.XS ?? 30) })
  }
  if (E.V)
    console.log(
      'fit',
      grammar.headFinal,
      fit.filter(Number.isFinite).length,
      fit.filter(Number.isFinite).reduce((a, b) => a + b),
      process.cpuUsage().user / 1e6,
    )
  return { grammar, lessons, cooccurrence, fit }
}

export function train(examples: Example[], { seed, onProgress = () => {}, rulings = [] }: LearnOptions): Grammar {
  onProgress(0, 'Finding concepts')
  const meanings = new Meanings(learnConcepts(examples, seed))
  const demonstrations = demonstrationsOf(examples, meanings, new Compass(meanings))
  if (demonstrations.length === 0) {
    throw new InputError(
      'There is nothing for joint to learn from. It needs examples with a scene, one move or one target, and a sentence.',
    )
  }
  const ruled = rulings.map((ruling) => ({ ...ruling, word: wordKey(ruling.word) }))
  const trials = [false, true].map((headFinal, trial) => {
    onProgress(0.05 + 0.15 * trial, 'Finding the word order')
    return begin(new Grammar(meanings, headFinal, ruled), demonstrations, seed)
  })
  const gains = trials[1].fit.map((fit, lesson) => fit - trials[0].fit[lesson]).filter(Number.isFinite)
  if (E.V) console.log('gain', gains.reduce((a, b) => a + b, 0) / gains.length)
  const { grammar, lessons, cooccurrence } = trials[E.HF ? +E.HF : gains.reduce((a, b) => a + b, 0) > 0 ? 1 : 0]
  const sentences = examples.reduce((sum, example) => sum + example.sentences.length, 0)
  grammar.sentences = { used: lessons.length, skipped: sentences - lessons.length }

  const random = seededRandom(seed)
  findBonds(grammar, lessons)
  const rounds = FULL_ROUNDS + CLOSING_ROUNDS
  for (let round = 0; round < rounds; round++) {
    onProgress(0.35 + (0.3 * round) / rounds, 'Learning word meanings')
    const sample = round !== rounds - 1 ? shuffled(random, lessons).slice(0, +(E.SM ?? 2500)) : lessons
    if (round < +(E.RO ?? 2)) reopenMeanings(grammar, sample, cooccurrence)
    grammar.estimate(
      round <= +(E.RO ?? 2) ? +(E.RFM ?? 0.9) : 1,
      round <= +(E.RO ?? 2) ? +(E.FL ?? 0.02) : 0,
      cooccurrence.lifts,
    )
    if (round >= FULL_ROUNDS && (round - FULL_ROUNDS) % 2 === 0) dropCompanions(grammar, sample)
    const fit = reestimate(grammar, sample)
    if (E.V)
      console.log(
        'round',
        round,
        fit.filter(Number.isFinite).length,
        fit.filter(Number.isFinite).reduce((a, b) => a + b) / sample.length,
        process.cpuUsage().user / 1e6,
      )
  }
  grammar.estimate()

  const refiner = new Refiner(grammar, lessons, random)
  for (let pass = 0; pass < REFINING_PASSES; pass++) {
    refiner.pass((done) => onProgress(0.65 + (0.35 * (pass + done)) / REFINING_PASSES, 'Refining'))
  }
  if (E.V) console.log('refined', process.cpuUsage().user / 1e6)
  onProgress(1, 'Refining')
  return grammar
}
