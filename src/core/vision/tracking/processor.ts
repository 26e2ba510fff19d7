import { InputError } from '../../errors.ts'
import { seededRandom } from '../../random.ts'
import type { Scene, Vec3 } from '../../scene/scene.ts'
import { detect } from '../detect.ts'
import { cloudOf, type RgbdFrame } from '../frame.ts'
import { findTable } from '../table.ts'
import type { TableFrame } from '../table-frame.ts'
import { gapBetween, minus, plus, turned } from '../vectors.ts'
import { interpret } from './cuts.ts'
import type { View } from './following/appearance.ts'
import { CameraMotion } from './following/camera-motion.ts'
import { Census } from './following/census.ts'
import type { Place } from './following/particle-filter.ts'
import type { Subject } from './following/subject.ts'
import { GRASP_REACH } from './handling.ts'
import type { GripperState, ProcessedTake, Span } from './take.ts'
import { distanceToBox, TrackRecorder } from './track.ts'

/** Seconds between detections of the whole scene, when all is at rest and when something moves. */
const CENSUS_INTERVAL = 0.4
const BUSY_INTERVAL = 3

export interface ProcessorOptions {
  /** From calibration. Without it, the table is found in the first frame. */
  table?: TableFrame
  seed?: number
}

/** A held object's place along the gripper's own axes. */
interface Hold {
  subject: Subject
  offset: Vec3
  yaw: number
}

/** Turns frames into tracks as they come. It keeps a few frames at most, however long the take. */
export class TakeProcessor {
  #firstTable?: TableFrame
  #camera?: CameraMotion
  #span?: Span
  #counted = -Infinity
  #xyz?: Float32Array
  #hold?: Hold
  #gripper?: GripperState
  readonly #census: Census
  readonly #gripperPath = new TrackRecorder()
  readonly #closed: Span[] = []
  readonly #unsteady: Span[] = []

  constructor({ table, seed = 1 }: ProcessorOptions = {}) {
    this.#firstTable = table
    this.#census = new Census(seededRandom(seed))
  }

  /** As of the last frame, for drawing on it. It differs from the take's only if the camera has moved. */
  get table(): TableFrame | undefined {
    return this.#camera?.table
  }

  /**
   * Gives the scene as it now stands. A frame that is no later than the last is passed over, as is a gripper that is nowhere. Throws `InputError`, and is
   * none the worse for it, if the frame's size has changed, or if it has no table yet and sees none.
   */
  push(frame: RgbdFrame, gripper?: GripperState): Scene {
    const { time } = frame
    if (gripper && ![...gripper.position, gripper.yaw ?? 0].every(Number.isFinite)) gripper = undefined
    this.#xyz ??= new Float32Array(3 * frame.depth.length)
    if (this.#xyz.length !== 3 * frame.depth.length)
      throw new InputError('The size of the frames changed during the take. Start a new take.')
    this.#firstTable ??= findTable(cloudOf(frame, this.#xyz))
    this.#camera ??= new CameraMotion({ frame, table: this.#firstTable })
    if (time > (this.#span?.end ?? -Infinity)) {
      const previous = this.#span?.end ?? time
      this.#span = { start: this.#span?.start ?? time, end: time }
      const view = this.#census.withClaims(this.#camera.viewOf(frame))
      if (view.isUnsteady) this.#noteUnsteady(previous, time)
      if (gripper) this.#note(gripper, time)
      this.#follow(view)
      this.#count(view, gripper)
      this.#hold ??= this.#grasp()
    }
    const present = this.#census.subjects.filter(({ isConfirmed, follower }) => isConfirmed && !follower.isLost)
    const held = present.find((subject) => subject === this.#hold?.subject)
    return {
      table: this.#firstTable.extent,
      objects: present.map(({ object }) => object),
      ...(this.#gripper && { gripper: { position: this.#gripper.position, holding: held?.object.id ?? null } }),
    }
  }

  /** All that has been seen so far. Throws `InputError` before the first usable frame. */
  result(): ProcessedTake {
    if (!this.#firstTable || !this.#span)
      throw new InputError('The take has no frame that shows a table. Record it again.')
    const subjects = [...this.#census.departed, ...this.#census.subjects].filter(({ isConfirmed }) => isConfirmed)
    const gripper = { track: [...this.#gripperPath.track], closed: this.#closed.map((span) => ({ ...span })) }
    return interpret({
      ...this.#span,
      table: this.#firstTable,
      objects: subjects.map(({ tracked }) => tracked),
      ...(this.#unsteady.length > 0 && { unsteady: this.#unsteady.map((span) => ({ ...span })) }),
      ...(this.#gripper && { gripper }),
    })
  }

  #noteUnsteady(start: number, end: number): void {
    const last = this.#unsteady.at(-1)
    if (last?.end === start) last.end = end
    else this.#unsteady.push({ start, end })
  }

  #note(gripper: GripperState, time: number): void {
    const { position, closed } = gripper
    // A wrist's angle may wrap round.
    const before = this.#gripper?.yaw ?? gripper.yaw ?? 0
    const turn = (gripper.yaw ?? before) - before
    const yaw = before + Math.atan2(Math.sin(turn), Math.cos(turn))
    this.#gripperPath.add({ time, position, yaw })
    if (closed && !this.#gripper?.closed) this.#closed.push({ start: time, end: time })
    if (!closed) this.#hold = undefined
    this.#gripper = { position: [...position], closed, yaw }
  }

  /** What lies between closed fingers is held. */
  #grasp(): Hold | undefined {
    if (!this.#gripper?.closed) return undefined
    const { position, yaw = 0 } = this.#gripper
    const [subject] = this.#census.subjects
      .filter(({ follower, object }) => distanceToBox(position, follower.pose, object.size) < GRASP_REACH)
      .sort((a, b) => gapBetween(a.object.position, position) - gapBetween(b.object.position, position))
    const pose = subject?.follower.pose
    return subject && { subject, offset: turned(minus(pose.position, position), -yaw), yaw: pose.yaw - yaw }
  }

  #carried({ offset, yaw }: Hold): Place {
    const { position, yaw: wrist = 0 } = this.#gripper!
    return { position: plus(position, turned(offset, wrist)), yaw: yaw + wrist }
  }

  #follow(view: View): void {
    const { subjects } = this.#census
    if (this.#gripper?.closed) this.#closed.at(-1)!.end = view.frame.time
    for (const subject of subjects) {
      const { follower, recorder } = subject
      const carried = this.#hold?.subject === subject ? this.#carried(this.#hold) : undefined
      follower.follow(view, carried, (place) => this.#census.isFree(subject, place))
      // What was last seen in the air has been put down behind something.
      const below = follower.isUnseen && !carried && this.#census.placeBelow(subject, view)
      if (below) follower.presume(view, below)
      if (!follower.isLost) recorder.add(follower.pose)
    }
  }

  #count(view: View, gripper?: GripperState): void {
    const { frame, table } = view
    const isBusy = this.#census.subjects.some(({ follower }) => follower.isMoving)
    if (frame.time - this.#counted < (isBusy ? BUSY_INTERVAL : CENSUS_INTERVAL)) return
    this.#counted = frame.time
    const detection = detect(cloudOf(frame, this.#xyz), { table, arm: gripper?.arm, gripper: gripper?.position })
    this.#census.take(view, detection, gripper)
    // The held object's centre may have been corrected.
    this.#hold = undefined
  }
}
