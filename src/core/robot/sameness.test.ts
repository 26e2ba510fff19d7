import { expect, it } from 'vitest'
import { isSameScene } from './sameness.ts'

const sceneOf = (length, width, yaw) => ({
  table: [0.4, 0.4],
  objects: [{ id: 'a', position: [0.2, 0.2, 0.02], size: [length, width, 0.04], yaw }],
})

it('notices a long object that was turned on its spot', () => {
  for (const yaw of [0.4, Math.PI / 2, -1])
    expect(isSameScene(sceneOf(0.1, 0.04, 0), sceneOf(0.1, 0.04, yaw))).toBe(false)
})

it('takes no other account of the same outline for a change', () => {
  expect(isSameScene(sceneOf(0.1, 0.04, 0), sceneOf(0.104, 0.038, Math.PI + 0.05))).toBe(true)
  expect(isSameScene(sceneOf(0.1, 0.04, 0), sceneOf(0.04, 0.1, Math.PI / 2))).toBe(true)
  expect(isSameScene(sceneOf(0.052, 0.047, 0), sceneOf(0.053, 0.048, 1.2))).toBe(true)
})
