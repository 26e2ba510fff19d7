import { afterAll, beforeAll, beforeEach, describe, expect, it } from 'vitest'
import { gapBetween } from '../../src/core/vision/vectors.ts'
import { simulatedArm } from '../../src/main/robot/simulated-arm.ts'
import { BLOCKS, connectArm, RED_ON_BLUE, startBaxter, watch } from './baxter.ts'
import { startRoscore } from './roscore.ts'

async function simulated() {
  let scene
  return {
    arm: simulatedArm(),
    reset: () => (scene = { table: [0.4, 0.4], objects: BLOCKS }),
    look: async () => scene,
    onState: (state) => (scene = state.scene),
    truth: async () => ({ objects: scene.objects, held: scene.gripper?.holding ?? null }),
    close() {},
  }
}

async function real(ros: number, limb: string, suction: boolean) {
  const roscore = await startRoscore()
  const baxter = await startBaxter(roscore, limb)
  await baxter.tidy({ suction })
  const arm = await connectArm(roscore.uri, baxter, ros)
  return {
    arm,
    async reset() {
      await baxter.tidy({ suction, enabled: true })
      await baxter.settled()
      await arm.robot.enable(0.15)
    },
    look: () => arm.look(),
    onState() {},
    truth: baxter.settled,
    close: () => arm.close().then(roscore.stop),
  }
}

describe.each([
  ['the simulator', simulated],
  ['ROS 1, left arm, electric gripper', () => real(1, 'left', false)],
  ['ROS 2, right arm, suction', () => real(2, 'right', true)],
])('%s', (_, start) => {
  let rig
  beforeAll(async () => void (rig = await start()))
  beforeEach(async () => void (await rig.reset()))
  afterAll(() => rig.close())

  async function expectRedOnBlue() {
    const { objects, held } = await rig.truth()
    expect(held).toBe(null)
    expect(gapBetween(objects[0].position, RED_ON_BLUE[0].to)).toBeLessThan(0.005)
    expect(gapBetween(objects[1].position, BLOCKS[1].position)).toBeLessThan(1e-6)
  }

  it('puts the right object in the right place', async () => {
    const phases = new Set()
    const { ended } = watch(
      rig.arm,
      await rig.look(),
      RED_ON_BLUE,
      (state) => (phases.add(state.phase), rig.onState(state)),
    )
    expect(await ended).toBe('done')
    await expectRedOnBlue()
    expect([...phases]).toEqual(expect.arrayContaining(['approach', 'grasp', 'carry', 'release']))
  })

  it('keeps its grip when stopped, stays there, and can be sent on', async () => {
    const stopInCarry = (state) => (rig.onState(state), state.phase === 'carry' && rig.arm.stop())
    expect(await watch(rig.arm, await rig.look(), RED_ON_BLUE, stopInCarry).ended).toBe('stopped')
    const [first, second] = [await rig.truth(), await rig.truth()]
    expect([first.held, second.objects]).toEqual(['red', first.objects])
    const scene = await rig.look()
    const onward = [{ ...RED_ON_BLUE[0], object: scene.gripper.holding }]
    expect(await watch(rig.arm, scene, onward, rig.onState).ended).toBe('done')
    await expectRedOnBlue()
  })

  it('refuses an impossible move before it moves', async () => {
    const { ended } = watch(rig.arm, await rig.look(), [{ object: 'red', to: [0.6, 0.1, 0.025] }], expect.unreachable)
    expect(await ended).toMatch(/would fall/)
  })
})
