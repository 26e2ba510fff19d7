import { sameTerm, type Term } from '../../../lambda/term.ts'
import { seededRandom, shuffled } from '../../../random.ts'
import type { LearnOptions } from '../../learner.ts'
import type { Parse, Parser } from '../parser.ts'
import { Optimiser } from '../weights.ts'
import type { Classifiers } from './classifiers.ts'
import { parseClauses } from './clauses.ts'
import { Denoter } from './denote.ts'
import { describe } from './description.ts'
import { accountsOf, type Account, type Step } from './discourse.ts'
import { referentsOf, type Referent } from './referents.ts'
import type { Sight } from './sight.ts'
import { CUES, weigh } from './weigh.ts'

/** A sentence, with the objects that it picked out in a scene. */
export interface Pointing {
  words: string[]
  sight: Sight
  /** Ascending. */
  targets: number[]
  gold?: Term
}

const PASSES = 5
/** The classifiers get a start before the parser learns from them; the texts are parsed anew when it has. */
const FIRST_PARSER_PASS = 1
const PARSING_PASSES = new Set([0, 3])
/** Targets say less about a parse than a form does. */
const PARSER_PACE = 0.3
/** The chance that the speaker meant something that the words do not say. */
const SLIP = 0.01
const NEGLIGIBLE = 0.005

const matching = (sets: Referent[], targets: number[]): Referent[] =>
  sets.filter(({ objects }) => objects.length === targets.length && objects.every((each, at) => each === targets[at]))
const massOf = (sets: Referent[]): number => sets.reduce((sum, { probability }) => sum + probability, 0)

/** Climbs the log probability of the targets, summed over the accounts. Returns the account that best explains them. */
function study(
  pointing: Pointing,
  accounts: Account[],
  parser: Parser,
  classifiers: Classifiers,
  optimiser?: Optimiser,
): Account | undefined {
  const { sight, targets, gold } = pointing
  const denoter = new Denoter(sight, classifiers)
  if (gold) {
    const right = matching(referentsOf(describe(gold), denoter).sets, targets)
    for (const set of right) set.learn(set.probability / (massOf(right) + 1e-6))
  }
  const readings = weigh(accounts, parser.weights, denoter)
  const rights = readings.map(({ sets }) => matching(sets, targets))
  const merits = readings.map(({ account }, at) => (gold ? +sameTerm(account.form, gold) : massOf(rights[at])))
  const total = readings.reduce((sum, { probability }, at) => sum + probability * merits[at], 0)
  const slopes = new Map<Step, number>()
  let best: Account | undefined
  let bestMass = 0
  readings.forEach(({ account, probability, cues }, at) => {
    if (probability * merits[at] > bestMass) [best, bestMass] = [account, probability * merits[at]]
    for (const set of gold ? [] : rights[at]) {
      const share = (probability * set.probability) / (total + SLIP)
      if (share > NEGLIGIBLE) set.learn(share)
    }
    const slope = (probability * (merits[at] - total)) / (total + SLIP)
    for (const step of account.steps) slopes.set(step, (slopes.get(step) ?? 0) + slope)
    CUES.forEach(({ feature }, index) => optimiser?.add([feature], PARSER_PACE * slope * cues[index]))
  })
  for (const [{ features }, slope] of slopes) {
    if (Math.abs(slope) > NEGLIGIBLE) optimiser?.add(features, PARSER_PACE * slope)
  }
  optimiser?.step()
  classifiers.senses.step(1 / PASSES)
  return best
}

/** Trains the classifiers and the parser's weights together. `beforeParsing` may add to the lexicon. */
export function trainJointly(
  pointings: Pointing[],
  parser: Parser,
  classifiers: Classifiers,
  { seed, onProgress }: LearnOptions,
  beforeParsing: (best: ReadonlyMap<Pointing, Account | undefined>) => void,
): Map<Pointing, Account | undefined> {
  const random = seededRandom(seed)
  const optimiser = new Optimiser(parser.weights)
  const accounts = new Map<Pointing, Account[]>()
  const best = new Map<Pointing, Account | undefined>()
  for (let pass = 0; pass < PASSES; pass++) {
    const known = new Map<string, Parse[]>()
    if (PARSING_PASSES.has(pass)) {
      beforeParsing(best)
      for (const each of pointings) accounts.set(each, accountsOf(parseClauses(each.words, parser, known), parser))
    }
    shuffled(random, pointings).forEach((pointing, at) => {
      if (at % 100 === 0) onProgress?.((pass + at / pointings.length) / PASSES, 'Grounding the words')
      const learner = pass >= FIRST_PARSER_PASS ? optimiser : undefined
      best.set(pointing, study(pointing, accounts.get(pointing)!, parser, classifiers, learner))
    })
  }
  optimiser.finish()
  return best
}
