import { learnConcepts } from '../../../concepts/concepts.ts'
import { InputError } from '../../../errors.ts'
import type { Example } from '../../../example.ts'
import { seededRandom, shuffled } from '../../../random.ts'
import { wordKey } from '../../../text/tokenize.ts'
import type { LearnOptions } from '../../learner.ts'
import { Grammar } from '../grammar/grammar.ts'
import { Meanings } from '../meanings.ts'
import type { BeamLimits } from '../parser/beam.ts'
import { Compass } from '../world/compass.ts'
import { dropCompanions, findBonds } from './collocations.ts'
import { Cooccurrence } from './cooccurrence.ts'
import { reestimate } from './expectation.ts'
import { guessMeanings, reopenMeanings } from './first-guess.ts'
import { demonstrationsOf, enrol, type Demonstration, type Lesson } from './lessons.ts'
import { Refiner } from './refine.ts'

/** The first rounds of EM use the simplest lessons, a narrow beam, and a grammar that grows this firm. */
const EARLY_FIRMNESS = [0.3, 0.3, 0.4, 0.5, 0.7, 1]
const EARLY_LESSONS = 500
const EARLY_LIMITS: BeamLimits = { share: 0.01, states: 30 }
/** Lessons with no more things and words than this count as equally simple. */
const FEW_THINGS = 20
const FEW_WORDS = 18

/** The later rounds. All but the last use a sample, so that their cost does not grow with the corpus. */
const ROUNDS = ['reopen', 'reopen', 'open', 'firm', 'firm', 'prune', 'firm', 'prune'] as const
const SAMPLE_LESSONS = 2500
const OPEN_GRAMMAR = { firmness: 0.9, floor: 0.02 }
const REFINING_PASSES = 4

/** Where each stage begins, as a share of the whole job. */
const [ORDER_STAGE, MEANING_STAGE, REFINING_STAGE] = [0.05, 0.35, 0.6]

interface Trial {
  grammar: Grammar
  lessons: Lesson[]
  cooccurrence: Cooccurrence
  /** The log likelihood of each early lesson. */
  fits: number[]
}

function simplest(lessons: Lesson[], seed: number): Lesson[] {
  const difficulty = ({ words, demonstration }: Lesson): number =>
    Math.max(FEW_THINGS, demonstration.situation.world.things.length) * Math.max(FEW_WORDS, words.length)
  return shuffled(seededRandom(seed), lessons)
    .sort((a, b) => difficulty(a) - difficulty(b))
    .slice(0, EARLY_LESSONS)
}

function tryOut(grammar: Grammar, examples: Example[], demonstrations: Demonstration[], seed: number): Trial {
  const lessons = enrol(grammar, examples, demonstrations)
  const early = simplest(lessons, seed)
  const cooccurrence = new Cooccurrence(grammar.meanings, lessons)
  guessMeanings(grammar, lessons, cooccurrence)
  let fits: number[] = []
  for (const firmness of EARLY_FIRMNESS) {
    grammar.estimate({ firmness, lifts: cooccurrence.lifts })
    fits = reestimate(grammar, early, EARLY_LIMITS)
  }
  return { grammar, lessons, cooccurrence, fits }
}

/** The word order that explains better the lessons that both can explain. */
function better(headFirst: Trial, headFinal: Trial): Trial {
  const gains = headFinal.fits.map((fit, lesson) => fit - headFirst.fits[lesson]).filter(Number.isFinite)
  return gains.reduce((a, b) => a + b, 0) > 0 ? headFinal : headFirst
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
  onProgress(ORDER_STAGE, 'Finding the word order')
  const ruled = rulings.map((ruling) => ({ ...ruling, word: wordKey(ruling.word) }))
  const trial = (headFinal: boolean): Trial =>
    tryOut(new Grammar(meanings, headFinal, ruled), examples, demonstrations, seed)
  const { grammar, lessons, cooccurrence } = better(trial(false), trial(true))

  const random = seededRandom(seed)
  findBonds(grammar, lessons)
  ROUNDS.forEach((kind, round) => {
    onProgress(MEANING_STAGE + ((REFINING_STAGE - MEANING_STAGE) * round) / ROUNDS.length, 'Learning word meanings')
    const sample = round < ROUNDS.length - 1 ? shuffled(random, lessons).slice(0, SAMPLE_LESSONS) : lessons
    if (kind === 'reopen') reopenMeanings(grammar, sample, cooccurrence)
    grammar.estimate({ lifts: cooccurrence.lifts, ...((kind === 'reopen' || kind === 'open') && OPEN_GRAMMAR) })
    if (kind === 'prune') dropCompanions(grammar, sample)
    reestimate(grammar, sample)
  })

  grammar.settle()
  const refiner = new Refiner(grammar, lessons, random)
  for (let pass = 0; pass < REFINING_PASSES; pass++) {
    refiner.pass((done) =>
      onProgress(REFINING_STAGE + ((1 - REFINING_STAGE) * (pass + done)) / REFINING_PASSES, 'Refining'),
    )
  }
  onProgress(1, 'Refining')
  return grammar
}
