import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { join } from 'node:path'
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, it, onTestFinished, vi } from 'vitest'
import { SPEEDS } from '../../src/core/robot/pace.ts'
import { onRobotState } from '../../src/main/capture/robot-state.ts'
import { openRos1 } from '../../src/main/robot/baxter/ros1.ts'
import { openRos2 } from '../../src/main/robot/baxter/ros2.ts'
import { BLOCKS, connectArm, RED_ON_BLUE, startBaxter, watch, type Baxter } from './baxter.ts'
import { kill, startRoscore, type Roscore } from './roscore.ts'

vi.mock('node:dns/promises', () => ({ lookup: () => Promise.reject(new Error('ENOTFOUND')) }))

/** Metres that the hand may go after a stop condition, at the default speed. */
const OVERRUN = 0.012
const PATIENTLY = { timeout: 20_000 }

let roscore: Roscore
let baxter: Baxter
let arm

async function startAll() {
  roscore = await startRoscore()
  baxter = await startBaxter(roscore)
}
beforeAll(startAll)
afterAll(() => roscore.stop())
beforeEach(async () => {
  await baxter.tidy()
  arm = await connectArm(roscore.uri, baxter)
})
afterEach(() => arm.close())

const attempt = async (moves = RED_ON_BLUE, onState?) => watch(arm, await arm.look(), moves, onState).ended

async function inMidMove() {
  await arm.robot.enable(SPEEDS[0])
  const motion = watch(arm, await arm.look(), RED_ON_BLUE)
  expect(await Promise.race([motion.ended, baxter.travelled(0.02)])).toBe(undefined)
  return motion
}

async function expectNoMotion() {
  expect(await baxter.settled()).toMatchObject({ commands: 0, travel: 0 })
}

describe('before moving', () => {
  it('needs its own Enable, a calibrated gripper and a calibrated camera', async () => {
    await baxter.set({ enabled: true, calibrated: 2 })
    const scene = await arm.look()
    expect(await attempt()).toMatch(/not enabled/)
    await arm.robot.enable(SPEEDS[0])
    await expect.poll(() => arm.status.faults, PATIENTLY).toEqual([expect.stringMatching(/gripper is not calibrated/)])
    expect(await attempt()).toMatch(/gripper is not calibrated/)
    await arm.robot.calibrateGripper()
    expect(arm.status.faults).toEqual([])
    await arm.robot.calibrate({ ...baxter.calibration, tipLength: 0.12 })
    expect(await attempt()).toMatch(/not the one that the camera was calibrated with/)
    await arm.robot.calibrate(undefined)
    expect(await watch(arm, scene, RED_ON_BLUE).ended).toMatch(/camera is not calibrated/)
    await expectNoMotion()
  })

  it('refuses a changed scene, a wrong IK answer, and a path or start outside the workspace', async () => {
    await arm.robot.enable(SPEEDS[0])
    const scene = await arm.look()
    await baxter.set({ objects: [BLOCKS[0], { ...BLOCKS[1], position: [0.27, 0.17, 0.025] }] })
    expect(await watch(arm, scene, RED_ON_BLUE).ended).toMatch(/scene has changed/)
    await baxter.set({ objects: BLOCKS, ik_error: 0.02 })
    expect(await attempt()).toMatch(/IK answer/)
    const tower = { id: 'tower', position: [0.35, 0.35, 0.235], size: [0.05, 0.05, 0.47] }
    await baxter.set({ objects: [...BLOCKS, tower], ik_error: 0 })
    expect(await attempt()).toMatch(/leaves the workspace/)
    await expectNoMotion()
    await baxter.tidy({ guide: [0.5, 0.3, 0.14], enabled: true })
    await baxter.settled()
    expect(await attempt()).toMatch(/over the table/)
    await expectNoMotion()
  })

  it('refuses an arm that was nudged after planning', async () => {
    await arm.robot.enable(SPEEDS[0])
    await arm.robot.plan([{ phase: 'approach', poses: [], isHolding: false }])
    await baxter.set({ guide: [0.212, 0.3, 0.14], measure: true })
    await baxter.settled()
    await expect(arm.robot.run()).rejects.toThrow(/moved meanwhile/)
    await expectNoMotion()
  })

  it('does not open fingers that hold something, though the gripper does not know it', async () => {
    await arm.robot.enable(SPEEDS[0])
    await baxter.set({ guide: [0.12, 0.12, 0.025], wanted: 0, numb: true, measure: true })
    await expect.poll(async () => (await arm.robot.hand()).state.closed, PATIENTLY).toBe(true)
    await baxter.settled()
    expect(await attempt([{ object: 'blue', held: true }])).toMatch(/may hold something/)
    expect(await baxter.settled()).toMatchObject({ held: 'red', commands: 0 })
  })

  it('takes a Stop that comes while it plans', async () => {
    await arm.robot.enable(SPEEDS[0])
    const { ended } = watch(arm, await arm.look(), RED_ON_BLUE)
    arm.stop()
    expect(await ended).toBe('stopped')
    await expectNoMotion()
  })

  it('names a robot whose name does not resolve, and a missing ROS 2', async () => {
    const transport = await openRos1(roscore.uri, () => {})
    onTestFinished(transport.close)
    expect(await transport.explainSilence('/robot/state')).toMatch(/does not resolve here\. Add it to the hosts file/)
    vi.stubEnv('ROS_DISTRO', '')
    await expect(openRos2(() => {})).rejects.toThrow(/ROS 2 is not set up/)
    vi.stubEnv('ROS_DISTRO', 'fake')
    await expect(openRos2(() => {})).rejects.toThrow(/rclnodejs did not load/)
  })

  it('names a pressed e-stop, and resets once it is released', async () => {
    await baxter.set({ button: true })
    await expect.poll(() => arm.status.faults[0], PATIENTLY).toMatch(/e-stop is pressed/)
    await expect(arm.robot.enable(SPEEDS[0])).rejects.toThrow(/e-stop is pressed/)
    await expect(arm.robot.reset()).rejects.toThrow(/e-stop is pressed/)
    await baxter.set({ button: false })
    await expect.poll(() => arm.status.faults[0], PATIENTLY).toMatch(/Reset it/)
    await arm.robot.reset()
    expect(await baxter.set()).toMatchObject({ stopped: false, enabled: false })
  })
})

describe('in mid-move', () => {
  it.each([
    ['Stop', {}, () => arm.stop(), /^stopped$/],
    ['the software e-stop', {}, () => arm.robot.emergencyStop(), /^stopped$/],
    ['disconnecting', {}, () => arm.close(), /^stopped$|disconnected/],
    ['a closed or hung window', {}, (motion) => motion.leave(), /window was closed/],
    ['the e-stop button', { button: true }, () => {}, /e-stop/],
    ['a squeezed cuff', { cuff: true }, () => {}, /cuff is squeezed/],
    ['a collision', { collision: true }, () => {}, /met something/],
    ["the robot's error", { error: true }, () => {}, /reports an error/],
    ['being disabled', { enabled: false }, () => {}, /not enabled/],
    ['stale state', { mute: true }, () => {}, /stopped arriving/],
    ['a jammed arm', { jammed: true }, () => {}, /did not follow in time/],
  ])('%s ends the motion for good', async (_, change, act, message) => {
    const motion = await inMidMove()
    await Promise.all([baxter.set({ ...change, measure: true }), act(motion)])
    expect(await motion.ended).toMatch(message)
    const { travel, lead, modes } = await baxter.settled()
    expect(Math.max(travel, lead)).toBeLessThan(OVERRUN)
    expect(modes).toEqual([1])
    await baxter.set({
      ...Object.fromEntries(Object.entries(change).map(([name, was]) => [name, !was])),
      measure: true,
    })
    await expectNoMotion()
  })

  it.each(['end_effector/left_gripper/state', 'digital_io/left_lower_cuff/state'])(
    'ends when %s alone falls silent',
    async (topic) => {
      const motion = await inMidMove()
      await baxter.set({ silent_topic: topic, measure: true })
      expect(await motion.ended).toMatch(/stopped arriving/)
      expect((await baxter.settled()).travel).toBeLessThan(OVERRUN)
    },
  )

  it('does not pull back an arm that was pushed off its path', async () => {
    const motion = await inMidMove()
    await baxter.set({ guide: [0.3, 0.3, 0.2], measure: true })
    expect(await motion.ended).toMatch(/pushed off its path/)
    expect((await baxter.settled()).travel).toBeLessThan(OVERRUN)
  })

  it('takes back a target that the arm has not reached, on Stop', async () => {
    const motion = await inMidMove()
    await baxter.set({ jammed: true })
    await expect.poll(async () => (await baxter.set()).ahead, PATIENTLY).toBeGreaterThan(0.008)
    arm.stop()
    expect(await motion.ended).toBe('stopped')
    expect((await baxter.settled()).ahead).toBeLessThan(0.001)
  })

  it("goes little further when the robot's thread dies, says so, and can still be closed", async () => {
    await arm.close()
    const started = once(process, 'worker')
    arm = await connectArm(roscore.uri, baxter)
    const [thread] = await started
    const { ended } = await inMidMove()
    await baxter.set({ measure: true })
    await thread.terminate()
    expect(await ended).toMatch(/thread crashed/)
    expect(arm.status).toMatchObject({ isLost: true })
    expect((await baxter.settled()).travel).toBeLessThan(OVERRUN)
    await expect(arm.robot.enable(SPEEDS[0])).rejects.toThrow()
  })

  async function inAnotherProcess() {
    const input = JSON.stringify({ master: roscore.uri, calibration: baxter.calibration, scene: await baxter.see() })
    const child = spawn(process.execPath, [join(import.meta.dirname, 'lone-driver.ts'), input], { detached: true })
    onTestFinished(() => kill(child))
    await baxter.travelled(0.02)
    await baxter.set({ measure: true })
    return child
  }

  it('goes little further when this process is killed', async () => {
    await kill(await inAnotherProcess())
    expect((await baxter.settled()).travel).toBeLessThan(OVERRUN)
  })

  it('sends no old pose when this machine wakes from sleep', async () => {
    const child = await inAnotherProcess()
    child.kill('SIGSTOP')
    expect((await baxter.settled()).travel).toBeLessThan(OVERRUN)
    await baxter.set({ guide: [0.3, 0.3, 0.2], measure: true })
    child.kill('SIGCONT')
    expect(String(await once(child.stdout, 'data'))).toMatch(/paused|stopped arriving|was lost/)
    await expectNoMotion()
  })
})

describe('after moving', () => {
  beforeEach(async () => {
    await baxter.set({ guide: [0.12, 0.12, 0.1] })
    await baxter.settled()
    await arm.robot.enable(SPEEDS[2])
  })

  it('calls a missed grasp a failure, though the gripper only says that it does not know', async () => {
    await baxter.set({ slippery: true })
    expect(await attempt()).toMatch(/grasp missed/)
  })

  it('calls a slipped object a failure', async () => {
    expect(await attempt(RED_ON_BLUE, ({ phase }) => phase === 'carry' && baxter.set({ slippery: true }))).toMatch(
      /slipped/,
    )
  })

  it('calls it a failure when the object is not seen at its goal', async () => {
    const takeBack = ({ phase }) => phase === 'depart' && baxter.set({ objects: BLOCKS })
    expect(await attempt(RED_ON_BLUE, takeBack)).toMatch(/not seen where it should be/)
  })
})

it("works the gripper by the cuff's buttons, and reports states by this machine's clock", async () => {
  const states = []
  onRobotState((state) => states.push({ ...state, lateness: Date.now() / 1000 - state.time }))
  await arm.robot.enable(SPEEDS[0])
  await baxter.set({ cuff: true, guide: [0.12, 0.12, 0.025] })
  await baxter.settled()
  await baxter.set({ dash: true })
  await expect
    .poll(() => states.findLast(({ atTable }) => atTable)?.atTable.gripper, PATIENTLY)
    .toMatchObject({
      closed: true,
      position: [0.12, 0.12, 0.025].map((metres) => expect.closeTo(metres, 3)),
    })
  await expect.poll(async () => (await baxter.set()).held, PATIENTLY).toBe('red')
  await baxter.set({ dash: false, round: true })
  await expect.poll(() => baxter.set(), PATIENTLY).toMatchObject({ held: null, commands: 0 })
  await baxter.set({ round: false })
  expect(Math.abs(arm.status.clockOffset - 1000)).toBeLessThan(1)
  for (const part of ['joints', 'endpoint', 'fingers'])
    expect(Math.abs(states.findLast((state) => state[part]).lateness)).toBeLessThan(5)
  expect(new Set(states.flatMap(({ joints }) => joints?.name ?? []))).toContain('l_gripper_l_finger_joint')
})

describe('a lost link', () => {
  async function expectNothingOnReconnecting() {
    await baxter.tidy({ enabled: true })
    await arm.close()
    arm = await connectArm(roscore.uri, baxter)
    expect(arm.status.speed).toBe(undefined)
    await expectNoMotion()
  }

  it('to the robot is named, and nothing moves when it is back', async () => {
    const motion = await inMidMove()
    await baxter.stop()
    expect(await motion.ended).toMatch(/check (the robot|that it is running)/i)
    await expect.poll(() => arm.status, PATIENTLY).toMatchObject({ isLost: true, speed: undefined })
    baxter = await startBaxter(roscore)
    await expect(arm.robot.enable(SPEEDS[0])).rejects.toThrow(/link to the robot was lost/)
    await expectNothingOnReconnecting()
  })

  it('to the master is named, and nothing moves when it is back', async () => {
    const motion = await inMidMove()
    await baxter.set({ measure: true })
    roscore.killMaster()
    expect(await motion.ended).toMatch(/master has gone/)
    expect((await baxter.settled()).travel).toBeLessThan(OVERRUN)
    await roscore.stop()
    await startAll()
    await expectNothingOnReconnecting()
  })

  it('is told from a robot that cannot connect back, and from no robot', async () => {
    await arm.close()
    await baxter.stop()
    baxter = await startBaxter(roscore, 'left', 'deaf')
    const other = { ...baxter, calibration: { limb: 'right' } }
    const refusal = connectArm(roscore.uri, other).catch((error) => error.message)
    arm = await connectArm(roscore.uri, baxter)
    await expect(arm.robot.enable(SPEEDS[0])).rejects.toThrow(/cannot connect back/)
    expect(await refusal).toMatch(/Nothing arrives on .*right.* Nothing publishes it/)
  })
})
