import { mixtureClassifier, type Mixture } from './mixture.ts'

/** Components touch if their separation is less than this. */
const TOUCHING = 2.1
/** A lighter component may hold strays, which lie between everything. It joins its nearest, and bridges no others. */
const BRIDGING_WEIGHT = 0.07

/**
 * The gap between two means, in the components' standard deviations added up. It is the average of two measures: by
 * their shadows on the line between the means, which overlap too easily, and by their reach along that line itself.
 */
function separation({ means, covariances }: Mixture, a: number, b: number): number {
  const gap = means[a].map((value, axis) => value - means[b][axis])
  const d = gap.length
  const squared = Math.hypot(...gap) ** 2
  const shadow = (of: number): number =>
    Math.sqrt(covariances[of].reduce((sum, cell, at) => sum + cell * gap[at % d] * gap[Math.floor(at / d)], 0))
  const reach = (of: number): number =>
    1 / mixtureClassifier({ weights: [1], means: [means[a]], covariances: [covariances[of]] })(means[b]).mahalanobis
  return squared && (squared / (shadow(a) + shadow(b)) + 1 / (reach(a) + reach(b))) / 2
}

/** Views of one shape make a chain of touching components. Each chain becomes one, with its mean and covariance. */
export function withChainsJoined(mixture: Mixture): Mixture {
  const { weights, means, covariances } = mixture
  let chains: number[][] = []
  for (const at of [...weights.keys()].sort((a, b) => weights[b] - weights[a])) {
    const gapTo = (chain: number[]): number => Math.min(...chain.map((other) => separation(mixture, at, other)))
    const near = chains.filter((chain) => gapTo(chain) < TOUCHING).sort((a, b) => gapTo(a) - gapTo(b))
    const touched = weights[at] > BRIDGING_WEIGHT ? near : near.slice(0, 1)
    chains = [...chains.filter((chain) => !touched.includes(chain)), [...touched.flat(), at]]
  }
  chains.sort((a, b) => Math.min(...a) - Math.min(...b))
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
