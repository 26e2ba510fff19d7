import type { BirpcReturn } from 'birpc'
import { setTimeout } from 'node:timers/promises'
import { Worker } from 'node:worker_threads'
import { InputError } from '../../core/errors.ts'
import { routeOf, tipAbove, type GripperKind } from '../../core/robot/route.ts'
import { isSameScene, isSeenIn } from '../../core/robot/sameness.ts'
import type { Move, Scene, SceneObject, Vec3 } from '../../core/scene/scene.ts'
import { withGripper, type MotionState } from '../../core/simulator/motion.ts'
import type { GripperState } from '../../core/vision/tracking/take.ts'
import { gapBetween, plus } from '../../core/vision/vectors.ts'
import type { Arm } from './arm.ts'
import type { DriverStatus } from './baxter/driver.ts'
import { entryFile, joinPeer } from './peer.ts'
import type { RobotCalls, RobotEvents } from './robot-thread.ts'

/** Metres from where a held object's centre should be, within which what the camera sees is that object. */
const IN_HAND = 0.035
const CLOSING_MS = 3000

/** What a camera sees from now on, in the calibrated table's frame. */
export type See = (gripper: GripperState) => Promise<Scene>

interface Run {
  isStopped: boolean
  show?: RobotEvents['progress']
}

/** The main thread's side of a Baxter: it looks before and after each motion, and the robot's thread does the rest. */
export class RealArm implements Arm {
  readonly isReal = true
  readonly robot: BirpcReturn<RobotCalls, RobotEvents>
  status?: DriverStatus
  readonly #thread = new Worker(entryFile('robot-thread'))
  readonly #see: See
  #run?: Run
  /** Fingers hide what they hold, so it is remembered. */
  #grasped?: SceneObject

  constructor(see: See, onStatus: () => void) {
    this.#see = see
    const status = (next: DriverStatus): void => {
      this.status = next
      onStatus()
    }
    const events: RobotEvents = { status, progress: (stretch, tip) => this.#run?.show?.(stretch, tip) }
    this.robot = joinPeer(events, this.#thread, (message) => this.#thread.postMessage(message))
    let cause = 'it ended'
    this.#thread.on('error', (error) => (cause = (error as Error).message))
    this.#thread.on('exit', () => {
      if (this.robot.$closed) return
      const message = `The robot's thread crashed (${cause}), so the arm stopped. Disconnect, and connect again.`
      this.robot.$close(new InputError(message))
      status({ clockOffset: 0, isLost: true, faults: [message] })
    })
  }

  async look(): Promise<Scene> {
    const { tip, state, isGripping } = await this.robot.hand()
    const { table, objects } = await this.#see(state)
    if (!isGripping && !this.#run) this.#grasped = undefined
    const centreOf = (object: SceneObject): Vec3 => plus(tip.origin, [0, 0, -tipAbove(object, this.#kind)])
    const seen = objects.find((object) => gapBetween(object.position, centreOf(object)) < IN_HAND)
    const held = isGripping && (this.#grasped ?? seen)
    if (!held) return { table, objects, gripper: { position: tip.origin, holding: null } }
    const inHand = { ...held, id: 'held', position: centreOf(held) }
    const gripper = { position: inHand.position, holding: inHand.id }
    return { table, objects: [...objects.filter((object) => object !== seen), inHand], gripper }
  }

  async perform(scene: Scene, moves: Move[], onState: (state: MotionState) => void): ReturnType<Arm['perform']> {
    if (this.#run) throw new InputError('The arm is still moving. Wait for it, or stop it first.')
    const run: Run = (this.#run = { isStopped: false })
    this.attend()
    try {
      const route = routeOf(scene, moves, this.#kind, (await this.robot.hand()).tip)
      if (route.length === 0) return { scene, stopped: false }
      await this.robot.plan(route.map(({ stretch }) => stretch))
      if (run.isStopped) return { scene, stopped: true }
      if (!isSameScene(scene, await this.look()))
        throw new InputError('The scene has changed since that command was read, so nothing moved. Give it again.')
      if (run.isStopped) return { scene, stopped: true }

      let shown = scene
      run.show = (index, tip) => {
        const { phase, before, after } = route[index].leg
        const { holding } = before.gripper
        const object = before.objects.find(({ id }) => id === (holding ?? after.gripper.holding))
        this.#grasped = object
        const moved = withGripper(before, plus(tip, [0, 0, object ? -tipAbove(object, this.#kind) : 0]), holding)
        shown = moved
        onState({ scene: moved, phase, grip: Number(holding !== null), progress: index / route.length })
      }
      if ((await this.robot.run()) === 'stopped') return { scene: shown, stopped: true }
      return { scene: await this.#confirm(route.at(-1)!.leg.after, moves), stopped: false }
    } finally {
      this.#run = undefined
    }
  }

  attend(): void {
    this.robot.attend().catch(() => {})
  }

  stop(): void {
    if (this.#run) this.#run.isStopped = true
    // A thread that has ended sends no commands.
    this.robot.stop().catch(() => {})
  }

  async close(): Promise<void> {
    this.stop()
    // A thread that has hung sends no commands either, and must not keep the project open.
    await Promise.race([this.robot.close().catch(() => {}), setTimeout(CLOSING_MS, undefined, { ref: false })])
    this.robot.$close(new InputError('The robot was disconnected.'))
    await this.#thread.terminate()
  }

  get #kind(): GripperKind {
    return this.status?.gripper ?? 'electric'
  }

  /** The scene that was planned, if the camera and the gripper bear it out. */
  async #confirm(expected: Scene, moves: Move[]): Promise<Scene> {
    const seen = await this.look()
    const moved = expected.objects.filter(({ id }) => moves.some(({ object }) => object === id))
    if (moved.every((object) => isSeenIn(seen, object))) return expected
    throw new InputError('The arm made the move, but the object is not seen where it should be. Check the table.')
  }
}
