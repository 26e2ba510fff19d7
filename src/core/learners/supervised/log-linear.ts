import { seededRandom, shuffled } from '../../random.ts'

// Features are hashed into a table of weights. Saved models depend on this size and on the hash functions.
const TABLE_BITS = 19
const TABLE_SIZE = 2 ** TABLE_BITS
/** Weights are rounded to this many parts of 1, so that a saved model is small and exact. */
const PRECISION = 200

/** FNV-1a. */
export function hashOf(name: string): number {
  let hash = 0x811c9dc5 | 0
  for (let at = 0; at < name.length; at++) hash = Math.imul(hash ^ name.charCodeAt(at), 0x01000193)
  return hash
}

const stirred = (first: number): number => Math.imul(first ^ (first >>> 15), 0x21f0aaad)
const blended = (sum: number): number => Math.imul(sum ^ (sum >>> 16), 0x735a2d97)
const featureAt = (sum: number): number => blended(sum) >>> (32 - TABLE_BITS)

export const mix = (first: number, second: number): number => blended((stirred(first) + second) | 0)

/** The hash of a named fact with up to three values. Joining them as text first would cost most of the parser's time. */
export function fact(name: string, first = '', second = '', third = ''): number {
  return mix(mix(mix(hashOf(name), hashOf(first)), hashOf(second)), hashOf(third))
}

/** Adds a feature for each pair of a part of a choice and a fact of its context, both hashed. */
export function cross(parts: number[], contexts: number[], features: number[] = []): number[] {
  for (const part of parts) {
    for (const context of contexts) features.push(featureAt((stirred(part) + context) | 0))
  }
  return features
}

export const featuresNamed = (names: string[]): number[] => cross(names.map(hashOf), [0])

export const weightsNamed = (weights: Record<string, number>): [feature: number, weight: number][] =>
  Object.entries(weights).map(([name, weight]) => [featuresNamed([name])[0], weight])

export interface Choice {
  features: number[]
  /** The values of the first few features. The rest are 1. */
  values?: number[]
  /** It also has the features `cross(parts, contexts)`. Choices share these lists, so training holds little. */
  parts?: number[]
  contexts?: number[]
}

/** Choices of which the one at index `right` was made. */
export interface Decision {
  choices: Choice[]
  right: number
}

export type Weights = Float32Array
/** Pairs of the gap since the last weight that is not 0, and that weight times PRECISION. */
export type PackedWeights = number[]

export const NONE: number[] = []

function scoreOf({ features, values = NONE, parts = NONE, contexts = NONE }: Choice, weights: Weights): number {
  let score = 0
  for (let at = 0; at < features.length; at++) score += weights[features[at]] * (at < values.length ? values[at] : 1)
  for (let part = 0; part < parts.length; part++) {
    const base = stirred(parts[part])
    for (let at = 0; at < contexts.length; at++) score += weights[featureAt((base + contexts[at]) | 0)]
  }
  return score
}

export function logProbabilities(choices: Choice[], weights: Weights): number[] {
  const scores: number[] = []
  let [most, sum] = [-Infinity, 0]
  for (const choice of choices) most = Math.max(most, (scores[scores.length] = scoreOf(choice, weights)))
  for (const score of scores) sum += Math.exp(score - most)
  const total = most + Math.log(sum)
  for (let at = 0; at < scores.length; at++) scores[at] -= total
  return scores
}

export interface Schedule {
  epochs: number
  rate: number
  seed: number
  /** Features that start at a weight other than 0. */
  start?: [feature: number, weight: number][]
}

/** A gradient this small is not worth a pass over the choice's features. */
const NEGLIGIBLE = 1e-3

/** Maximum likelihood by AdaGrad. A few epochs from a damped start stand in for a prior. */
export function trainWeights(decisions: Decision[], { epochs, rate, seed, start = [] }: Schedule): Weights {
  const weights = new Float32Array(TABLE_SIZE)
  const squares = new Float32Array(TABLE_SIZE).fill(1)
  for (const [feature, weight] of start) weights[feature] = weight
  const nudge = (feature: number, gradient: number): void => {
    squares[feature] += gradient * gradient
    weights[feature] += (rate * gradient) / Math.sqrt(squares[feature])
  }
  function learn({ features, values = NONE, parts = NONE, contexts = NONE }: Choice, error: number): void {
    for (let at = 0; at < features.length; at++) nudge(features[at], at < values.length ? error * values[at] : error)
    for (const part of parts) {
      const base = stirred(part)
      for (let at = 0; at < contexts.length; at++) nudge(featureAt((base + contexts[at]) | 0), error)
    }
  }
  const random = seededRandom(seed)
  /** Says whether there was anything to learn. */
  function study({ choices, right }: Decision): boolean {
    const scores = logProbabilities(choices, weights)
    for (let at = 0; at < scores.length; at++) {
      const error = Number(at === right) - Math.exp(scores[at])
      if (Math.abs(error) >= NEGLIGIBLE) learn(choices[at], error)
    }
    return 1 - Math.exp(scores[right]) >= NEGLIGIBLE
  }
  // A decision with nothing left to teach is left out of later epochs, as two thirds are after the first.
  for (let epoch = 0, doubtful = decisions; epoch < epochs; epoch++) doubtful = shuffled(random, doubtful).filter(study)
  return unpackWeights(packWeights(weights))
}

export function packWeights(weights: Weights): PackedWeights {
  const packed: number[] = []
  for (let feature = 0, last = 0; feature < TABLE_SIZE; feature++) {
    const rounded = Math.round(weights[feature] * PRECISION)
    if (rounded === 0) continue
    packed.push(feature - last, rounded)
    last = feature
  }
  return packed
}

export function unpackWeights(packed: PackedWeights): Weights {
  const weights = new Float32Array(TABLE_SIZE)
  for (let at = 0, feature = 0; at + 1 < packed.length; at += 2) {
    feature += packed[at]
    weights[feature] = packed[at + 1] / PRECISION
  }
  return weights
}
