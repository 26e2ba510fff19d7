import { expect, test } from 'vitest'
import { gaussian, seededRandom } from '../random.ts'
import { mixtureClassifier } from './mixture/mixture.ts'
import { clusterPoints } from './subspace.ts'

function planted(clusters: number, each: number, dimensions: number) {
  const random = seededRandom(1)
  const vector = (value: (axis: number) => number) => Array.from({ length: dimensions }, (_, axis) => value(axis))
  const means = Array.from({ length: clusters }, () => vector(() => 10 * random()))
  return {
    means,
    points: means.flatMap((mean) =>
      Array.from({ length: each }, () => vector((axis) => mean[axis] + 0.3 * gaussian(random))),
    ),
  }
}

test.each([
  [5, 20, 33],
  [12, 30, 20],
  [3, 50, 2],
])('finds %d clusters of %d points in %d dimensions', (clusters, each, dimensions) => {
  const { means, points } = planted(clusters, each, dimensions)
  const classify = mixtureClassifier(clusterPoints(points, 1, 0.2).mixture)
  expect(new Set(points.map((point) => classify(point).component)).size).toBe(clusters)
  expect(new Set(means.map((mean) => classify(mean).component)).size).toBe(clusters)
  expect(Math.max(...points.map((point) => classify(point).mahalanobis))).toBeLessThan(12)
  expect(classify(means[0].map((value, axis) => value + (axis % 2 ? 30 : -30))).mahalanobis).toBeGreaterThan(20)
})

test.each([1, 2, 40])('copes with %d points that hardly differ', (count) => {
  const points = Array.from({ length: count }, (_, at) => [at % 2, 1, 2, 3, 4, 5, 6, 7])
  const classify = mixtureClassifier(clusterPoints(points, 1, 0.02).mixture)
  for (const point of points) expect(classify(point).mahalanobis).toBeLessThan(3)
})
