import { expect, it } from 'vitest'
import { demonstration } from '../../test/scratch.ts'
import { simulatedArm } from './robot/simulated-arm.ts'
import { Stage } from './stage.ts'

const { scene } = demonstration('1')
const moveTo = (x) => ({ moves: [{ object: 'o0', to: [x, 0.3, 0.025] }] })

async function previewing(reading, speed = Infinity) {
  const states = []
  const stage = new Stage(simulatedArm(speed), scene, (state) => states.push(state))
  const { id } = await stage.preview('text', async () => reading)
  return { stage, id, states }
}

it('moves nothing on reading, and carries a preview out once', async () => {
  const { stage, id, states } = await previewing(moveTo(0.3))
  expect(states).toEqual([])
  expect(await stage.carryOut(id)).toBe('done')
  expect(stage.state).toMatchObject({ moving: false, scene: { objects: [{ position: [0.3, 0.3, 0.025] }] } })
  await expect(stage.carryOut(id)).rejects.toThrow(/scene has changed/)
})

it('carries out a chosen alternative, and picks up a single target', async () => {
  const { stage, id } = await previewing({ ...moveTo(0.3), alternatives: [{ targets: ['o0'] }] })
  await stage.carryOut(id, 0)
  expect(stage.state.scene.gripper.holding).toBe('o0')
})

it('refuses a preview whose scene was replaced while it was being read', async () => {
  const { stage } = await previewing({})
  const { id } = await stage.preview('text', async () => (await stage.setScene(scene), moveTo(0.3)))
  await expect(stage.carryOut(id)).rejects.toThrow(/scene has changed/)
})

it.each([
  [{ problem: 'Nothing here is red.' }, /Nothing here is red/],
  [{ targets: ['o0', 'o1'] }, /holds only one/],
  [{ words: [] }, /no move/],
  [{ moves: [{ object: 'absent', held: true }] }, /absent/],
])('explains, and stays still, on %j', async (reading, message) => {
  const { stage, id } = await previewing(reading)
  await expect(stage.carryOut(id)).rejects.toThrow(message)
  expect(stage.state).toMatchObject({ scene, moving: false })
})

it('takes one motion at a time, and stops when asked', async () => {
  const { stage, id } = await previewing(moveTo(0.3), 0.01)
  const motion = stage.carryOut(id)
  await expect(stage.carryOut(id)).rejects.toThrow(/still moving/)
  await stage.stop()
  expect(stage.state.moving).toBe(false)
  expect(await motion).toBe('stopped')
})

it('stops the arm before it changes the scene', async () => {
  const { stage, id } = await previewing(moveTo(0.3), 0.01)
  const motion = stage.carryOut(id)
  await stage.setScene({ table: [1, 1], objects: [] })
  expect(await motion).toBe('stopped')
  expect(stage.state.scene.objects).toEqual([])
})

it('moves a real arm only on a confirmed preview of what its own camera saw', async () => {
  const { stage, id: simulated } = await previewing(moveTo(0.3))
  let heartbeats = 0
  const real = { ...simulatedArm(Infinity), isReal: true, look: async () => scene, attend: () => heartbeats++ }
  await stage.setArm(real, { table: [1, 1], objects: [] })
  await expect(stage.carryOut(simulated, undefined, true)).rejects.toThrow(/scene has changed/)
  await expect(stage.setScene(scene)).rejects.toThrow(/what the camera sees/)
  const { id, scene: seen } = await stage.preview('text', async () => moveTo(0.3))
  expect(seen).toEqual(scene)
  await expect(stage.carryOut(id)).rejects.toThrow(/confirm/)
  const motion = stage.carryOut(id, undefined, true)
  for (const watcher of [simulated, id]) stage.attend(watcher)
  expect([await motion, heartbeats]).toEqual(['done', 1])
})
