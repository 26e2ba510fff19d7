import { seededRandom } from '../../random.ts'
import { emRound } from './kernel.ts'
import type { Mixture } from './mixture.ts'
import { collapseRepeats } from './sample.ts'
import { findStarts } from './starts.ts'

const MAX_ROUNDS = 100
/** EM stops when a round changes the log-likelihood of the average point by less than this. */
const TOLERANCE = 1e-3
/** Means that differ by less on an axis are ordered by the next axis. */
const SAME = 1e-9

/** Without its empty components, and in the order of their means. */
function tidied({ weights, means, covariances }: Mixture): Mixture {
  const order = [...weights.keys()]
    .filter((at) => weights[at] > 0)
    .sort((a, b) => means[a].map((x, axis) => x - means[b][axis]).find((gap) => Math.abs(gap) > SAME) ?? 0)
  return {
    weights: order.map((at) => weights[at]),
    means: order.map((at) => means[at]),
    covariances: order.map((at) => covariances[at]),
  }
}

/**
 * Fits a mixture of each size, and gives the one with the lowest BIC. Needs at least one point.
 * `varianceFloor`, which must be positive, is added to the diagonal of every covariance.
 * A covariance with a diagonal entry over `varianceCeiling` is scaled down to it.
 */
export function selectMixture(
  points: number[][],
  options: { seed: number; maxComponents?: number; varianceFloor: number; varianceCeiling?: number },
): { mixture: Mixture; curve: { components: number; bic: number }[] } {
  const { seed, maxComponents = 15, varianceFloor, varianceCeiling = Infinity } = options
  const sample = collapseRepeats(points)
  const { d } = sample
  const { starts, order } = findStarts(sample, maxComponents, seededRandom(seed))
  const runRound = emRound(sample, order, starts.length, varianceFloor)
  const improve = (mixture: Mixture): number => {
    const logLikelihood = runRound(mixture)
    mixture.covariances = mixture.covariances.map((covariance) => {
      let widest = 0
      for (let axis = 0; axis < d; axis++) widest = Math.max(widest, covariance[axis * (d + 1)])
      return widest > varianceCeiling ? covariance.map((cell) => (cell * varianceCeiling) / widest) : covariance
    })
    return logLikelihood
  }
  const tight = Array.from({ length: d * d }, (_, cell) => (cell % (d + 1) === 0 ? varianceFloor : 0))

  let best: { mixture: Mixture; bic: number } | undefined
  const curve = starts.map((means) => {
    // From tight components, the first round gives each point to its nearest mean.
    const mixture: Mixture = {
      weights: means.map(() => 1 / means.length),
      means: means.map((mean) => [...mean]),
      covariances: means.map(() => [...tight]),
    }
    const parameters = (means.length * (d + 1) * (d + 2)) / 2 - 1
    const bicOf = (logLikelihood: number): number => parameters * Math.log(points.length) - 2 * logLikelihood
    let logLikelihood = improve(mixture)
    for (let left = MAX_ROUNDS - 1; left >= 0; left--) {
      const reached = improve(mixture)
      const gain = Math.abs(reached - logLikelihood)
      logLikelihood = reached
      // Gains dwindle, so a fit that could not win by gaining as much in every round left is given up.
      const isHopeless = best !== undefined && bicOf(logLikelihood + left * gain) > best.bic
      if (isHopeless || !(gain >= TOLERANCE * points.length)) break
    }
    const bic = bicOf(logLikelihood)
    if (!best || bic < best.bic) best = { mixture, bic }
    return { components: means.length, bic }
  })
  return { mixture: tidied(best!.mixture), curve }
}
