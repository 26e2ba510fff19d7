import type { Mixture } from './mixture.ts'

/** Components touch if the gap between their means is less than this many of their standard deviations, added up. */
const TOUCHING = 1.8
/** Lighter components hold strays, which lie between everything. */
const LEAST_WEIGHT = 0.04

function touch({ weights, means, covariances }: Mixture, a: number, b: number): boolean {
  const gap = means[a].map((value, axis) => value - means[b][axis])
  const length = Math.hypot(...gap)
  const deviationAlongGap = (covariance: number[]): number => {
    const d = gap.length
    return (
      Math.sqrt(covariance.reduce((sum, cell, at) => sum + cell * gap[at % d] * gap[Math.floor(at / d)], 0)) / length
    )
  }
  const spread = deviationAlongGap(covariances[a]) + deviationAlongGap(covariances[b])
  return Math.min(weights[a], weights[b]) > LEAST_WEIGHT && length < TOUCHING * spread
}

/** Views of one shape make a chain of touching components. Each chain becomes one, with its mean and covariance. */
export function withChainsJoined(mixture: Mixture): Mixture {
  const { weights, means, covariances } = mixture
  let chains: number[][] = []
  for (const at of weights.keys()) {
    const touched = chains.filter((chain) => chain.some((other) => touch(mixture, at, other)))
    chains = [...chains.filter((chain) => !touched.includes(chain)), [...touched.flat(), at]]
  }
  const d = means[0].length
  const joined = chains.map((chain) => {
    const weight = chain.reduce((sum, at) => sum + weights[at], 0)
    const average = (of: (at: number) => number): number =>
      chain.reduce((sum, at) => sum + weights[at] * of(at), 0) / weight
    const mean = means[0].map((_, axis) => average((at) => means[at][axis]))
    const shift = (at: number, axis: number): number => means[at][axis] - mean[axis]
    const covariance = covariances[0].map((_, cell) =>
      average((at) => covariances[at][cell] + shift(at, cell % d) * shift(at, Math.floor(cell / d))),
    )
    return { weight, mean, covariance }
  })
  return {
    weights: joined.map(({ weight }) => weight),
    means: joined.map(({ mean }) => mean),
    covariances: joined.map(({ covariance }) => covariance),
  }
}
