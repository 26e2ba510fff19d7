import { hashText } from '../../../lambda/hash.ts'
import { cached } from '../../cached.ts'
import { softmax } from '../softmax.ts'
import type { Weights } from '../weights.ts'
import type { Denoter } from './denote.ts'
import type { Description } from './description.ts'
import type { Account, Step } from './discourse.ts'
import { referentsOf, type Referents } from './referents.ts'

/** An account in a scene. */
export interface Weighed extends Referents {
  account: Account
  /** Given the words alone, and given the scene too. */
  asWorded: number
  probability: number
  /** What the scene says for it: see CUES. */
  cues: number[]
}

/** The scene speaks for a reading that is true of something, and for one that is true of one thing only. */
export const CUES = [
  { feature: hashText('cue fit'), start: 0.7 },
  { feature: hashText('cue definite'), start: 0.3 },
  // A modifier more often goes with the nearest noun than with the first.
  { feature: hashText('cue modifiers'), start: -0.5 },
  { feature: hashText('cue several'), start: 0 },
]

export function scoresOf(accounts: Account[], weights: Weights): number[] {
  const known = new Map<Step, number>()
  const scoreOf = (step: Step): number => cached(known, step, () => weights.sum(step.features))
  return accounts.map(({ prior, steps }) => steps.reduce((score, step) => score + scoreOf(step), prior))
}

/** How many modifiers the head has besides its first, and whether it is of several objects. */
function shapeOf(description: Description): number[] {
  if (description.kind !== 'phrase') return [0, 1]
  const { conditions, count, isPlural } = description
  const modifiers = conditions.filter(({ kind }) => kind === 'relation' || kind === 'most').length
  return [Math.max(0, modifiers - 1), count || isPlural ? 1 : 0]
}

export function weigh(accounts: Account[], weights: Weights, denoter: Denoter): Weighed[] {
  const scores = scoresOf(accounts, weights)
  const found = accounts.map(({ description }) => referentsOf(description, denoter))
  const cues = found.map(({ sets, fit }, at) => [
    Math.log(Math.max(fit, 1e-4)),
    Math.log(sets.reduce((top, { probability }) => Math.max(top, probability), 1e-2)),
    ...shapeOf(accounts[at].description),
  ])
  const strengths = CUES.map(({ feature, start }) => start + weights.sum([feature]))
  const asWorded = softmax(scores)
  const probabilities = softmax(
    scores.map((score, at) => cues[at].reduce((sum, cue, index) => sum + cue * strengths[index], score)),
  )
  return accounts.map((account, at) => ({
    account,
    ...found[at],
    asWorded: asWorded[at],
    probability: probabilities[at],
    cues: cues[at],
  }))
}
