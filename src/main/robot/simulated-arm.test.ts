import { expect, it } from 'vitest'
import { simulatedArm } from './simulated-arm.ts'

const scene = { table: [1, 1], objects: [{ id: 'a', position: [0.1, 0.1, 0.05], size: [0.1, 0.1, 0.1] }] }
const moves = [{ object: 'a', to: [0.9, 0.9, 0.05] }]

it('reports states up to the scene that it leaves', async () => {
  const states = []
  const result = await simulatedArm(20).perform(scene, moves, (state) => states.push(state))
  expect(result).toEqual({ scene: states.at(-1).scene, stopped: false })
  expect(result.scene.objects[0].position).toEqual(moves[0].to)
})

it('keeps its grip when stopped, and can be sent on from there', async () => {
  const arm = simulatedArm(2)
  let last
  const { scene: paused, stopped } = await arm.perform(scene, moves, (state) => {
    last = state
    if (state.scene.gripper.holding) arm.stop()
  })
  expect([stopped, paused.gripper.holding, paused]).toEqual([true, 'a', last.scene])
  const resumed = await simulatedArm(Infinity).perform(paused, moves, () => {})
  expect(resumed.scene.objects[0].position).toEqual(moves[0].to)
})

it('refuses an impossible move, or a second motion, before it moves', async () => {
  const arm = simulatedArm(Infinity)
  await expect(arm.perform(scene, [{ object: 'b', held: true }], expect.unreachable)).rejects.toThrow('no object')
  const first = arm.perform(scene, moves, () => {})
  await expect(arm.perform(scene, moves, expect.unreachable)).rejects.toThrow('still moving')
  expect((await first).stopped).toBe(false)
})
