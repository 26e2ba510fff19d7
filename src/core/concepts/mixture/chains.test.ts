import { expect, it } from 'vitest'
import { withChainsJoined } from './chains.ts'

it('joins a chain of touching components, keeping its mean and variance, and leaves a distant one', () => {
  const mixture = { weights: [0.25, 0.25, 0.25, 0.25], means: [[0], [20], [6], [3]], covariances: [[1], [1], [1], [1]] }
  expect(withChainsJoined(mixture)).toEqual({ weights: [0.75, 0.25], means: [[3], [20]], covariances: [[7], [1]] })
})

it('gives a light, wide component of strays to its nearest, and lets it bridge nothing', () => {
  const mixture = { weights: [0.05, 0.5, 0.45], means: [[6], [0], [10]], covariances: [[16], [1], [1]] }
  expect(withChainsJoined(mixture).weights).toEqual([0.5, 0.5])
  expect(withChainsJoined(mixture).means).toEqual([[expect.closeTo(9.6)], [0]])
})

it('keeps apart thin parallel components, though their shadows overlap', () => {
  const thin = [9, 0, 0, 0.01]
  const mixture = {
    weights: [0.5, 0.5],
    means: [
      [0, 0],
      [3, 1],
    ],
    covariances: [thin, thin],
  }
  expect(withChainsJoined(mixture)).toEqual(mixture)
})
