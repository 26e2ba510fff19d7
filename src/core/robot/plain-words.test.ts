import { expect, it } from 'vitest'
import { inPlainWords } from './plain-words.ts'

const cubesAt = (...places: number[]) => ({
  table: [1, 1],
  objects: places.map((y, index) => ({
    id: `o${index}`,
    position: [0.1 + 0.1 * index, y, 0.025],
    size: [0.05, 0.05, 0.05],
    rgb: [0, 0, 255],
    features: { shape: 'cube' },
  })),
})

it.each([
  [[0.5], 'blue cube'],
  [[0.5, 0.1], 'left blue cube'],
  [[0.5, 0.9], 'right blue cube'],
  [[0.5, 0.1, 0.9], 'middle blue cube'],
  [[0.5, 0.51], 'blue cube (o0)'],
  [[0.5, 0.1, 0.3, 0.9], 'blue cube (o0)'],
])('calls the first of the cubes at %j the %s', (places, name) => {
  expect(inPlainWords(cubesAt(...places), { moves: [{ object: 'o0', held: true }] })).toBe(`Pick up the ${name}`)
})
