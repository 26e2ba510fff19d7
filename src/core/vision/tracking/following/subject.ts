import type { Random } from '../../../random.ts'
import type { SceneObject } from '../../../scene/scene.ts'
import { gapBetween, minus, turned } from '../../vectors.ts'
import type { Pose, TrackedObject } from '../take.ts'
import { shifted, TrackRecorder } from '../track.ts'
import { Appearance, type View } from './appearance.ts'
import { Follower } from './follower.ts'
import { likeness } from './palette.ts'
import type { Sighting } from './sightings.ts'

/** Sizes, in metres, and shares of an outline that differ by more than noise. */
const RESIZED = 0.012
const CLEARER = 0.08
/** A fit below this, in plain view, means that the object now shows another side. */
const STALE = 0.4
/** Below this, the old sighting may have been of two things, so that a smaller one is the better. */
const DOUBTFUL = 0.7
/** A sighting this many times longer has taken in an arm or a neighbour, unless this share of the old outline was hidden. */
const SWOLLEN = 1.7
const CUT_OFF = 0.2
const QUARTER = Math.PI / 2

const poseOf = ({ position, yaw = 0 }: SceneObject, time: number): Pose => ({ time, position, yaw })

/** An object that is being tracked, as it was best seen. */
export class Subject {
  /** From 1, in the order in which they were found. */
  readonly number: number
  readonly follower: Follower
  readonly recorder = new TrackRecorder()
  /** Until it is seen again it may be a passing hand, or noise. */
  isConfirmed = false
  #seen: Omit<Sighting, 'pixels'>

  constructor(number: number, view: View, { pixels, ...seen }: Sighting, random: Random) {
    const pose = poseOf(seen.object, view.frame.time)
    this.number = number
    this.follower = new Follower(new Appearance(view, pixels, pose, number), pose, random)
    this.#seen = seen
  }

  get object(): SceneObject {
    const { position, yaw } = this.follower.pose
    return { ...this.#seen.object, id: `o${this.number - 1}`, position, yaw }
  }

  get tracked(): TrackedObject {
    const { position: _position, yaw: _yaw, ...looks } = this.object
    return { ...looks, track: [...this.recorder.track] }
  }

  hasColourOf({ rgb }: SceneObject): boolean {
    const own = this.#seen.object.rgb
    return !own || !rgb || likeness(...minus(own, rgb)) > 0
  }

  /** Whether a sighting of this object tells more about it than the one that is kept. */
  isBetter({ object, hidden, area }: Sighting): boolean {
    const isSwollen =
      Math.max(...object.size) > SWOLLEN * Math.max(...this.#seen.object.size) && this.#seen.hidden < CUT_OFF
    if (this.follower.isMoving || isSwollen || !this.hasColourOf(object)) return false
    const gain = this.#seen.hidden - hidden
    const { fit } = this.follower
    if (gain < -CLEARER) return false
    const isResized = gapBetween(object.size, this.#seen.object.size) > RESIZED
    return fit < STALE || (area > this.#seen.area ? isResized || gain > CLEARER : isResized && fit < DOUBTFUL)
  }

  adopt(view: View, { pixels, ...seen }: Sighting): void {
    const old = this.follower.pose
    const pose = poseOf(seen.object, old.time)
    // A detection's yaw is known only to a quarter turn.
    const quarters = Math.round((old.yaw - pose.yaw) / QUARTER)
    const [x, y, z] = seen.object.size
    pose.yaw += quarters * QUARTER
    this.#seen = { ...seen, object: { ...seen.object, size: quarters % 2 ? [y, x, z] : [x, y, z] } }
    // If the track was right, or the object has never left its place, the new centre is a correction to all of it and not a move.
    const { fit, hasMoved, isLost } = this.follower
    if (fit >= STALE || !(hasMoved || isLost)) {
      const offset = turned(minus(pose.position, old.position), -old.yaw)
      this.recorder.rewrite((track) =>
        shifted(track, offset).map((at) => ({ ...at, yaw: at.yaw + pose.yaw - old.yaw })),
      )
    }
    this.follower.refresh(new Appearance(view, pixels, pose, this.number), pose)
  }
}
