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

export function mix(first: number, second: number): number {
  const mixed = Math.imul(first ^ (first >>> 15), 0x21f0aaad) + second
  return Math.imul(mixed ^ (mixed >>> 16), 0x735a2d97)
}

/** The hash of a named fact with up to three values. Joining them as text first would cost most of the parser's time. */
export function fact(name: string, first = '', second = '', third = ''): number {
  return mix(mix(mix(hashOf(name), hashOf(first)), hashOf(second)), hashOf(third))
}

/** Adds a feature for each pair of a part of a choice and a fact of its context, both hashed. */
export function cross(parts: number[], contexts: number[], features: number[] = []): number[] {
  for (const part of parts) {
    for (const context of contexts) features.push(mix(part, context) >>> (32 - TABLE_BITS))
  }
  return features
}

export const featuresNamed = (names: string[]): number[] => cross(names.map(hashOf), [0])

export const weightsNamed = (weights: Record<string, number>): [feature: number, weight: number][] =>
  Object.entries(weights).map(([name, weight]) => [featuresNamed([name])[0], weight])

export interface Choice {
  features: ArrayLike<number>
  /** The values of the first few features. The rest are 1. */
  values?: number[]
}

/** The choice alone, in the least memory, to keep for training. */
export const compacted = ({ features, values }: Choice): Choice => ({ features: new Int32Array(features), values })

/** Choices of which the one at index `right` was made. */
export interface Decision {
  choices: Choice[]
  right: number
}

export type Weights = Float32Array
/** Pairs of the gap since the last weight that is not 0, and that weight times PRECISION. */
export type PackedWeights = number[]

export function scoreOf({ features, values }: Choice, weights: Weights): number {
  let score = 0
  let at = 0
  if (values) for (; at < values.length; at++) score += weights[features[at]] * values[at]
  for (; at < features.length; at++) score += weights[features[at]]
  return score
}

function logSoftmax(scores: number[]): number[] {
  const most = scores.reduce((a, b) => Math.max(a, b), -Infinity)
  const total = most + Math.log(scores.reduce((sum, score) => sum + Math.exp(score - most), 0))
  return scores.map((score) => score - total)
}

export const logProbabilities = (choices: Choice[], weights: Weights): number[] =>
  logSoftmax(choices.map((choice) => scoreOf(choice, weights)))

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
  const random = seededRandom(seed)
  for (let epoch = 0; epoch < epochs; epoch++) {
    for (const { choices, right } of shuffled(random, decisions)) {
      logProbabilities(choices, weights).forEach((logProbability, index) => {
        const error = Number(index === right) - Math.exp(logProbability)
        if (Math.abs(error) < NEGLIGIBLE) return
        const { features, values = [] } = choices[index]
        for (let at = 0; at < features.length; at++) {
          const gradient = at < values.length ? error * values[at] : error
          squares[features[at]] += gradient * gradient
          weights[features[at]] += (rate * gradient) / Math.sqrt(squares[features[at]])
        }
      })
    }
  }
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
