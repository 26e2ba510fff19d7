import { expect, it, onTestFinished } from 'vitest'
import { scratch } from '../../../test/scratch.ts'
import { Backend } from '../backend.ts'
import { simulatedArm } from '../robot/simulated-arm.ts'
import { stationOf } from '../robot/station.ts'
import { directApi } from './direct.ts'

it("stops the arm before the system's dialog takes Escape from it", async () => {
  const backend = new Backend({ projectsFolder: scratch().folder, choose: async () => `moving: ${stage.state.moving}` })
  onTestFinished(() => backend.shutDown())
  const { stage } = stationOf(backend)
  await stage.setArm(simulatedArm(0.001), stage.state.scene)
  const { id } = await stage.preview('text', async ({ objects }) => ({ targets: [objects.at(-1).id] }))
  const motion = stage.carryOut(id)
  expect(await directApi(backend).files.choose({ kind: 'file', title: 'Open' })).toBe('moving: false')
  expect(await motion).toBe('stopped')
})
