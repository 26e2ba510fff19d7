import { randomInt } from 'node:crypto'
import { setTimeout } from 'node:timers/promises'
import { InputError } from '../../../core/errors.ts'
import { seededRandom } from '../../../core/random.ts'
import type { Scene } from '../../../core/scene/scene.ts'
import { landingAt } from '../../../core/scene/support.ts'
import { armOf } from '../../../core/simulator/camera/bodies.ts'
import { SimulatedCamera } from '../../../core/simulator/camera/camera.ts'
import { planMotion, stateAt, type Leg } from '../../../core/simulator/motion.ts'
import { randomScene } from '../../../core/simulator/sample.ts'
import type { TableFrame } from '../../../core/vision/table-frame.ts'
import type { SensedFrame } from '../../../formats/recordings/recording.ts'
import { MAX_SEED } from '../../seed.ts'
import type { RobotState } from '../robot-state.ts'
import { now, type FrameSource } from '../source.ts'

const PERIOD = 1 / 30
/** On a slow machine the arm slows down, so that it is not seen to jump. */
const LONGEST_STEP = 2 * PERIOD

/** Put an object down at a place on the table, or on what is there. With no place, pick it up. */
export interface Gesture {
  object: string
  at?: [number, number]
}

function parked(scene: Scene): Scene {
  const [x, y] = scene.table
  return { ...scene, gripper: { position: [x / 2, y, 0.75 * Math.max(x, y)], holding: null } }
}

/** A camera on a table whose arm does what the user shows it. */
export class Simulator implements FrameSource {
  readonly name = 'Simulator'
  readonly table: TableFrame
  readonly frames = this.#film()
  /** As it will be when the arm has done all that it was asked. */
  scene: Scene
  readonly #camera: SimulatedCamera
  readonly #random: ReturnType<typeof seededRandom>
  readonly #report: (state: RobotState) => void
  #legs: Leg[] = []
  #elapsed = 0
  #isClosed = false

  constructor(report: (state: RobotState) => void, seed = randomInt(MAX_SEED)) {
    this.#report = report
    this.#random = seededRandom(seed)
    this.scene = parked(randomScene(this.#random))
    this.#camera = new SimulatedCamera(this.scene.table, { seed })
    this.table = this.#camera.table
  }

  get isMoving(): boolean {
    return this.#legs.length > 0
  }

  /** By default, a new one. */
  setScene(scene = parked(randomScene(this.#random))): void {
    this.scene = scene
    this.#legs = []
  }

  demonstrate({ object, at }: Gesture): void {
    const index = this.scene.objects.findIndex(({ id }) => id === object)
    const to = at && index >= 0 ? landingAt(this.scene, index, ...at)?.position : undefined
    if (at && index >= 0 && !to)
      throw new InputError('It would fall from there. Put it on the table, or squarely on an object.')
    if (!this.isMoving) this.#elapsed = 0
    this.#legs.push(...planMotion(this.scene, [to ? { object, to } : { object, held: true }]))
    this.scene = this.#legs.at(-1)?.after ?? this.scene
  }

  close(): void {
    this.#isClosed = true
  }

  async *#film(): AsyncGenerator<SensedFrame> {
    for (let last = now(), due = last; !this.#isClosed;) {
      const time = now()
      this.#elapsed += Math.min(time - last, LONGEST_STEP)
      last = time
      const resting = { scene: this.scene, grip: Number(Boolean(this.scene.gripper?.holding)), progress: 1 }
      const { scene, grip, progress } = this.isMoving ? stateAt(this.#legs, this.#elapsed) : resting
      if (progress === 1) this.#legs = []
      const gripper = { position: scene.gripper!.position, closed: grip > 0.5, arm: armOf(scene, grip) }
      this.#report({ time, atTable: { table: this.table, gripper } })
      yield { ...this.#camera.render(scene, time, grip), lag: 0 }
      due = Math.max(due + PERIOD, now())
      await setTimeout(Math.max(1, 1000 * (due - now())))
    }
  }
}
