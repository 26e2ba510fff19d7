import { randomInt } from 'node:crypto'
import { setTimeout } from 'node:timers/promises'
import { InputError } from '../../../core/errors.ts'
import { seededRandom, type Random } from '../../../core/random.ts'
import type { Scene, Vec3 } from '../../../core/scene/scene.ts'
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
/** Seconds of stillness after each gesture, by which a take is cut into demonstrations. */
const REST = 1

/** Put an object down at a place on the table, or on what is there. With no place, pick it up. */
export interface Gesture {
  object: string
  at?: [number, number]
}

const VESSELS: { shape: string; size: Vec3; rgb: Vec3 }[] = [
  { shape: 'bowl', size: [0.1, 0.1, 0.045], rgb: [235, 130, 35] },
  { shape: 'mug', size: [0.065, 0.09, 0.07], rgb: [40, 85, 220] },
]
/** Metres from a vessel's centre to any other object's. */
const VESSEL_ROOM = 0.11

/** Blocks, balls and cylinders, and a bowl and a mug where there is room. The arm waits behind them. */
function setTable(random: Random): Scene {
  const { table, objects } = randomScene(random)
  for (const { shape, size, rgb } of VESSELS) {
    const spots = Array.from({ length: 50 }, () => table.map((side) => size[1] + random() * (side - 2 * size[1])))
    const spot = spots.find(([x, y]) =>
      objects.every(({ position }) => Math.hypot(position[0] - x, position[1] - y) > VESSEL_ROOM),
    )
    if (spot) objects.push({ id: shape, position: [spot[0], spot[1], size[2] / 2], size, rgb, features: { shape } })
  }
  return { table, objects, gripper: { position: [table[0], table[1] / 2, 0.6 * Math.max(...table)], holding: null } }
}

/** A camera on a table whose arm does what the user shows it. */
export class Simulator implements FrameSource {
  readonly name = 'Simulator'
  readonly table: TableFrame
  readonly frames = this.#film()
  /** As it will be when the arm has done all that it was asked. */
  scene: Scene
  readonly #camera: SimulatedCamera
  readonly #random: Random
  readonly #report: (state: RobotState) => void
  #legs: Leg[] = []
  #elapsed = 0
  #isClosed = false

  constructor(report: (state: RobotState) => void, seed = randomInt(MAX_SEED)) {
    this.#report = report
    this.#random = seededRandom(seed)
    this.scene = setTable(this.#random)
    this.#camera = new SimulatedCamera(this.scene.table, { seed })
    this.table = this.#camera.table
  }

  get isMoving(): boolean {
    return this.#legs.length > 0
  }

  /** By default, a new one. */
  setScene(scene = setTable(this.#random)): void {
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
    const last = this.#legs.at(-1)
    if (last) this.#legs.push({ ...last, before: last.after, seconds: REST })
    this.scene = last?.after ?? this.scene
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
