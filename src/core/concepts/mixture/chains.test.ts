import { expect, it } from 'vitest'
import { withChainsJoined } from './chains.ts'

it('joins a chain of touching components, keeping its mean and variance, and leaves a distant one', () => {
  const mixture = { weights: [0.25, 0.25, 0.25, 0.25], means: [[0], [20], [6], [3]], covariances: [[1], [1], [1], [1]] }
  expect(withChainsJoined(mixture)).toEqual({ weights: [0.25, 0.75], means: [[20], [3]], covariances: [[1], [7]] })
})
