import * as fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { gaussian, seededRandom } from '../../random.ts'
import { emRound } from './kernel.ts'
import { mixtureClassifier, type Mixture } from './mixture.ts'
import { collapseRepeats } from './sample.ts'
import { selectMixture } from './select.ts'

const OPTIONS = { seed: 1, varianceFloor: 1e-4 }
const sum = (values: number[]) => values.reduce((total, value) => total + value, 0)
const near = (values: number[], digits: number) => values.map((value) => expect.closeTo(value, digits))

function blobs(seed: number, centres: number[][], each: number, spread: number) {
  const random = seededRandom(seed)
  return centres.flatMap((centre) =>
    Array.from({ length: each }, () => centre.map((x) => x + spread * gaussian(random))),
  )
}

/** By Gaussian elimination, which shares nothing with the Cholesky factors under test. */
function naiveDensity(point: number[], mean: number[], covariance: number[]) {
  const d = point.length
  const rows = point.map((x, row) => [...covariance.slice(row * d, row * d + d), x - mean[row]])
  for (let pivot = 0; pivot < d; pivot++) {
    for (let row = 0; row < d; row++) {
      const factor = row === pivot ? 0 : rows[row][pivot] / rows[pivot][pivot]
      rows[row] = rows[row].map((value, column) => value - factor * rows[pivot][column])
    }
  }
  const squared = sum(rows.map((row, at) => ((point[at] - mean[at]) * row[d]) / row[at]))
  return Math.exp(-squared / 2) / Math.sqrt(rows.reduce((product, row, at) => product * 2 * Math.PI * row[at], 1))
}

const naiveMasses = (point: number[], { weights, means, covariances }: Mixture) =>
  weights.map((weight, at) => weight * naiveDensity(point, means[at], covariances[at]))

function naiveRound(points: number[][], mixture: Mixture, floor: number) {
  const masses = points.map((point) => naiveMasses(point, mixture))
  const next: Mixture = { weights: [], means: [], covariances: [] }
  mixture.weights.forEach((_, component) => {
    const shares = masses.map((row) => row[component] / sum(row))
    const average = (of: (point: number[]) => number) =>
      sum(points.map((point, at) => shares[at] * of(point))) / sum(shares)
    const mean = points[0].map((_, axis) => average((point) => point[axis]))
    next.weights.push(sum(shares) / points.length)
    next.means.push(mean)
    next.covariances.push(
      mean.flatMap((a, i) =>
        mean.map((b, j) => average((point) => (point[i] - a) * (point[j] - b)) + (i === j ? floor : 0)),
      ),
    )
  })
  return { next, logLikelihood: sum(masses.map((row) => Math.log(sum(row)))) }
}

const overlapping = fc
  .record({
    seed: fc.nat(),
    d: fc.integer({ min: 1, max: 6 }),
    k: fc.integer({ min: 1, max: 5 }),
    each: fc.integer({ min: 3, max: 20 }),
  })
  .map(({ seed, d, k, each }) => {
    const means = blobs(seed, [Array(d).fill(0)], k, 2)
    const tilted = Array.from({ length: d * d }, (_, cell) => (cell % (d + 1) === 0 ? 1 : 0.3))
    const weights = means.map((_, at) => (2 * (at + 1)) / (k * (k + 1)))
    const points = blobs(seed + 1, means, each, 1)
    return {
      points: [...points, ...points.slice(0, 3)],
      mixture: { weights, means, covariances: means.map(() => [...tilted]) },
    }
  })

describe('a round of EM', () => {
  it('agrees with the textbook formulas', async () => {
    await fc.assert(
      fc.property(overlapping, ({ points, mixture }) => {
        const { next, logLikelihood } = naiveRound(points, mixture, 0.01)
        const sample = collapseRepeats(points)
        const ours = structuredClone(mixture)
        expect(sample.counts).toHaveLength(points.length - 3)
        expect(emRound(sample, [...sample.counts.keys()], 5, 0.01)(ours)).toBeCloseTo(logLikelihood, 5)
        expect(Object.values(ours).flat(2)).toEqual(near(Object.values(next).flat(2), 5))
      }),
      { seed: 1 },
    )
  })
})

describe('mixtureClassifier', () => {
  it('picks the most probable component', async () => {
    await fc.assert(
      fc.property(overlapping, ({ points, mixture }) => {
        const classify = mixtureClassifier(mixture)
        const likeliest = points.map((point) => naiveMasses(point, mixture)).map((row) => row.indexOf(Math.max(...row)))
        expect(points.map((point) => classify(point).component)).toEqual(likeliest)
      }),
      { seed: 1 },
    )
  })

  it('measures distance in standard deviations', () => {
    const classify = mixtureClassifier({ weights: [1], means: [[1, 1]], covariances: [[4, 0, 0, 0.25]] })
    expect(classify([7, 3]).mahalanobis).toBeCloseTo(5)
  })
})

describe('selectMixture', () => {
  it('recovers planted weights, means and covariances, in the order of the means', () => {
    const tilted = blobs(1, [[0, 0]], 3000, 1).map(([a, b]) => [8 + a, 0.8 * a + 0.6 * b])
    const { mixture, curve } = selectMixture([...tilted, ...blobs(2, [[0, 3]], 1000, 0.5)], OPTIONS)
    expect(mixture.weights).toEqual(near([0.25, 0.75], 2))
    expect(mixture.means.flat()).toEqual(near([0, 3, 8, 0], 1))
    expect(mixture.covariances.flat()).toEqual(near([0.25, 0, 0, 0.25, 1, 0.8, 0.8, 1], 0.8))
    expect(curve.map(({ components }) => components)).toEqual(Array.from({ length: 15 }, (_, at) => at + 1))
  })

  it('finds how many clusters were planted, whatever the seed', async () => {
    await fc.assert(
      fc.property(fc.nat(), fc.integer({ min: 1, max: 12 }), (seed, k) => {
        const centres = Array.from({ length: k }, (_, at) => [at % 3, Math.floor(at / 3), at % 2])
        const options = { seed, varianceFloor: 0.03 ** 2 }
        expect(selectMixture(blobs(seed, centres, 80, 0.1), options).mixture.weights).toHaveLength(k)
      }),
      { seed: 1, numRuns: 40 },
    )
  })

  it('reports BIC as the penalty less twice the log-likelihood', () => {
    const points = blobs(
      3,
      [
        [0, 0],
        [9, 9],
      ],
      100,
      1,
    )
    const { mixture, curve } = selectMixture(points, { ...OPTIONS, maxComponents: 2 })
    expect(curve[1].bic).toBeCloseTo(11 * Math.log(200) - 2 * naiveRound(points, mixture, 0).logLikelihood, 3)
  })

  it('gives each repeated value a component, however rare', () => {
    const { mixture, curve } = selectMixture([...Array(5000).fill([1, 0]), ...Array(3).fill([0, 1])], OPTIONS)
    expect(mixture.means).toEqual([
      [0, 1],
      [1, 0],
    ])
    expect(mixture.weights).toEqual([3 / 5003, 5000 / 5003])
    expect(curve).toHaveLength(2)
  })

  it('takes a single point', () => {
    expect(selectMixture([[2, 3]], OPTIONS).mixture).toEqual({
      weights: [1],
      means: [[2, 3]],
      covariances: [[1e-4, 0, 0, 1e-4]],
    })
  })

  it('stays finite on flat, repeated, tiny and far-off data', async () => {
    const grid = fc.array(fc.tuple(fc.nat(4), fc.nat(2)), { minLength: 1, maxLength: 60 })
    await fc.assert(
      fc.property(grid, fc.constantFrom(1e-200, 1e-3, 1, 1e9), fc.constantFrom(0, 1e9), (cells, scale, offset) => {
        const points = cells.map(([x, y]) => [x, 3 * x, y].map((value) => offset + scale * value))
        const { mixture, curve } = selectMixture(points, OPTIONS)
        const distances = points.map(mixtureClassifier(mixture)).map(({ mahalanobis }) => mahalanobis)
        const numbers = [...Object.values(mixture).flat(2), ...curve.map(({ bic }) => bic), ...distances]
        expect(numbers.every(Number.isFinite)).toBe(true)
        expect(sum(mixture.weights)).toBeCloseTo(1, 9)
      }),
      { seed: 1, numRuns: 300 },
    )
  })

  it('gives the same result again, whatever was fitted in between', () => {
    const points = blobs(
      4,
      [
        [0, 0],
        [2, 1],
      ],
      101,
      1,
    )
    const first = selectMixture(points, OPTIONS)
    selectMixture(blobs(5, [Array(20).fill(0)], 999, 1), OPTIONS)
    expect(selectMixture(points, OPTIONS)).toEqual(first)
  })
})
