import * as fc from 'fast-check'
import { expect, it } from 'vitest'
import type { Scene, SceneObject, Vec3 } from './scene.ts'
import { applyMoves, clearOfNeighbours, findSupports, GRIPPER, landingAt, TABLE } from './support.ts'

const box = (id: string, position: Vec3, size: Vec3 = [0.05, 0.05, 0.05]): SceneObject => ({ id, position, size })
const sceneOf = (...objects: SceneObject[]): Scene => ({ table: [0.4, 0.4], objects })

it('finds what rests on what, through noise, and inside a bowl', () => {
  const scene = sceneOf(
    box('foot', [0.1, 0.1, 0.025]),
    box('top', [0.108, 0.095, 0.078]),
    box('beside', [0.146, 0.1, 0.026]),
    box('bowl', [0.3, 0.3, 0.03], [0.15, 0.15, 0.06]),
    box('ball', [0.3, 0.31, 0.029]),
  )
  expect([...findSupports(scene)]).toEqual([TABLE, 0, TABLE, TABLE, 3])
})

it('has no landing off the table, or where the object would topple', () => {
  const scene = sceneOf(box('moved', [0.3, 0.3, 0.025]), box('other', [0.1, 0.1, 0.025]))
  expect(landingAt(scene, 0, 0.11, 0.1)).toEqual({ position: [0.11, 0.1, expect.closeTo(0.075)], support: 1 })
  expect(landingAt(scene, 0, 0.13, 0.1)).toBeUndefined()
  expect(landingAt(scene, 0, 0.41, 0.1)).toBeUndefined()
})

it('holds an object that is taken, and lets go when it is put down', () => {
  const taken = applyMoves(sceneOf(box('a', [0.1, 0.1, 0.025])), [{ object: 'a', held: true }])
  expect([...findSupports(taken)]).toEqual([GRIPPER])
  expect([...findSupports(applyMoves(taken, [{ object: 'a', to: [0.2, 0.2, 0.025] }]))]).toEqual([TABLE])
})

it('never lands an object inside its neighbour', async () => {
  const near = fc.double({ min: 0.12, max: 0.28, noNaN: true })
  const property = fc.property(near, near, (x, y) => {
    const scene = sceneOf(box('moved', [0.35, 0.35, 0.025]), box('other', [0.2, 0.2, 0.025]))
    const landing = clearOfNeighbours(scene, 0, landingAt(scene, 0, x, y))
    if (landing?.support !== TABLE) return true
    return Math.max(Math.abs(landing.position[0] - 0.2), Math.abs(landing.position[1] - 0.2)) > 0.0499
  })
  await fc.assert(property, { seed: 1, numRuns: 500 })
})
