import { seededRandom, type Random } from '../../random.ts'
import { cholesky } from './cholesky.ts'
import type { Mixture } from './mixture.ts'

const MAX_ITERATIONS = 100
const TOLERANCE = 1e-3

interface Sample {
  points: number[][]
  counts: number[]
  total: number
}

function collapse(points: number[][]): Sample {
  const groups = [...Map.groupBy(points, (point) => point.join()).values()]
  return { points: groups.map(([first]) => first), counts: groups.map(({ length }) => length), total: points.length }
}

/** k-means++ seeding; gives each point's share in each component, n x k. */
function seedShares({ points, counts }: Sample, k: number, random: Random): Float64Array {
  const nearest = new Int32Array(points.length)
  const gaps = new Float64Array(points.length).fill(Infinity)
  for (let component = 0; component < k; component++) {
    let bestGaps = gaps
    let bestCost = Infinity
    for (let trial = 0; trial < 4; trial++) {
      const masses = counts.map((count, at) => (component === 0 ? count : count * gaps[at]))
      let left = random() * masses.reduce((sum, mass) => sum + mass)
      const centre =
        points[
          Math.max(
            0,
            masses.findIndex((mass) => (left -= mass) < 0),
          )
        ]
      const tried = gaps.map((gap, at) =>
        Math.min(
          gap,
          points[at].reduce((sum, x, axis) => sum + (x - centre[axis]) ** 2, 0),
        ),
      )
      const cost = tried.reduce((sum, gap, at) => sum + gap * counts[at], 0)
      if (cost < bestCost) [bestGaps, bestCost] = [tried, cost]
    }
    bestGaps.forEach((gap, at) => {
      if (gap < gaps[at]) nearest[at] = component
    })
    gaps.set(bestGaps)
  }
  const shares = new Float64Array(points.length * k)
  nearest.forEach((component, at) => (shares[at * k + component] = counts[at]))
  return shares
}

function maximise({ points, total }: Sample, shares: Float64Array, k: number, floor: number): Mixture {
  const d = points[0].length
  const mixture: Mixture = { weights: [], means: [], covariances: [] }
  for (let component = 0; component < k; component++) {
    let mass = 1e-12
    const mean = Array<number>(d).fill(0)
    const covariance = Array<number>(d * d).fill(0)
    for (let at = 0; at < points.length; at++) mass += shares[at * k + component]
    for (let at = 0; at < points.length; at++) {
      for (let axis = 0; axis < d; axis++) mean[axis] += (shares[at * k + component] / mass) * points[at][axis]
    }
    for (let at = 0; at < points.length; at++) {
      const share = shares[at * k + component] / mass
      if (share < 1e-14) continue
      for (let row = 0; row < d; row++) {
        const scaled = share * (points[at][row] - mean[row])
        for (let column = 0; column < d; column++)
          covariance[row * d + column] += scaled * (points[at][column] - mean[column])
      }
    }
    for (let axis = 0; axis < d; axis++) covariance[axis * d + axis] += floor
    mixture.weights.push(mass / total)
    mixture.means.push(mean)
    mixture.covariances.push(covariance)
  }
  return mixture
}

/** Rewrites the shares, and gives the log-likelihood. */
function expect({ points, counts }: Sample, shares: Float64Array, mixture: Mixture): number {
  const d = points[0].length
  const k = mixture.weights.length
  const whitened = new Float64Array(d)
  mixture.means.forEach((mean, component) => {
    const lower = cholesky(mixture.covariances[component], d)
    let logScale = Math.log(mixture.weights[component]) - (d / 2) * Math.log(2 * Math.PI)
    for (let axis = 0; axis < d; axis++) logScale -= Math.log(lower[axis * d + axis])
    for (let at = 0; at < points.length; at++) {
      let squared = 0
      for (let row = 0; row < d; row++) {
        let rest = points[at][row] - mean[row]
        for (let column = 0; column < row; column++) rest -= lower[row * d + column] * whitened[column]
        whitened[row] = rest / lower[row * d + row]
        squared += whitened[row] ** 2
      }
      shares[at * k + component] = logScale - squared / 2
    }
  })
  let logLikelihood = 0
  for (let at = 0; at < points.length; at++) {
    let top = -Infinity
    let sum = 0
    for (let cell = at * k; cell < at * k + k; cell++) top = Math.max(top, shares[cell])
    for (let cell = at * k; cell < at * k + k; cell++) sum += shares[cell] = Math.exp(shares[cell] - top)
    for (let cell = at * k; cell < at * k + k; cell++) shares[cell] *= counts[at] / sum
    logLikelihood += counts[at] * (top + Math.log(sum))
  }
  return logLikelihood
}

function inOrder({ weights, means, covariances }: Mixture): Mixture {
  const order = [...weights.keys()].sort(
    (a, b) => means[a].map((x, axis) => x - means[b][axis]).find((gap) => Math.abs(gap) > 1e-9) ?? 0,
  )
  return {
    weights: order.map((at) => weights[at]),
    means: order.map((at) => means[at]),
    covariances: order.map((at) => covariances[at]),
  }
}

/** The mixture with the lowest BIC, its components in the order of their means. Needs at least one point. */
export function selectMixture(
  points: number[][],
  options: { seed: number; maxComponents?: number; varianceFloor: number },
): { mixture: Mixture; curve: { components: number; bic: number }[] } {
  const sample = collapse(points)
  const d = points[0].length
  const random = seededRandom(options.seed)
  const fits = Array.from({ length: Math.min(options.maxComponents ?? 15, sample.points.length) }, (_, index) => {
    const components = index + 1
    const shares = seedShares(sample, components, random)
    let previous = -Infinity
    for (let iteration = 1; ; iteration++) {
      const mixture = maximise(sample, shares, components, options.varianceFloor)
      const logLikelihood = expect(sample, shares, mixture)
      if (Math.abs(logLikelihood - previous) < TOLERANCE * sample.total || iteration === MAX_ITERATIONS) {
        const parameters = components * (1 + d + (d * (d + 1)) / 2) - 1
        return { mixture, components, bic: parameters * Math.log(sample.total) - 2 * logLikelihood }
      }
      previous = logLikelihood
    }
  })
  const best = fits.reduce((lowest, fit) => (fit.bic < lowest.bic ? fit : lowest))
  return { mixture: inOrder(best.mixture), curve: fits.map(({ components, bic }) => ({ components, bic })) }
}
