import type { Vec3 } from '../../scene/scene.ts'
import { gapBetween, lengthOf, minus, plus, turned } from '../vectors.ts'
import type { Pose, Span, Track } from './take.ts'

/** A recorded track keeps this close to every pose that it was given, in metres and radians. */
const TOLERANCE = 0.001
const TURN_TOLERANCE = 0.03
/** Poses that one straight stretch may stand for, since each is checked again whenever it grows. */
const LONGEST_STRIDE = 64

/** To a tenth of a millimetre, which keeps what is stored short. */
export const rounded = (point: Vec3): Vec3 => point.map((value) => Math.round(value * 1e4) / 1e4) as Vec3
export const covers = ({ start, end }: Span, time: number): boolean => start <= time && time <= end
export const overlap = (a: Span, b: Span): boolean => a.start <= b.end && b.start <= a.end
export const spanOf = (track: Track): Span => ({ start: track[0].time, end: track.at(-1)!.time })

/** How far a point is from a box. */
export function distanceToBox(point: Vec3, { position, yaw }: Omit<Pose, 'time'>, size: Vec3): number {
  const local = turned(minus(point, position), -yaw)
  return lengthOf(local.map((value, axis) => Math.max(0, Math.abs(value) - size[axis] / 2)) as Vec3)
}

function between(a: Pose, b: Pose, time: number): Pose {
  const share = b.time > a.time ? Math.min(1, Math.max(0, (time - a.time) / (b.time - a.time))) : 0
  const position = a.position.map((from, axis) => from + share * (b.position[axis] - from)) as Vec3
  return { time, position, yaw: a.yaw + share * (b.yaw - a.yaw) }
}

/** Before its first pose and after its last, a track stands still. */
export function poseAt(track: Track, time: number): Pose {
  let [low, high] = [0, track.length - 1]
  while (high - low > 1) {
    const middle = (low + high) >> 1
    if (track[middle].time <= time) low = middle
    else high = middle
  }
  return between(track[low], track[high], time)
}

export function within(track: Track, { start, end }: Span): Track {
  return [poseAt(track, start), ...track.filter(({ time }) => time > start && time < end), poseAt(track, end)]
}

/** The track of another point of the same object, given along the object's own axes. */
export function shifted(track: Track, offset: Vec3): Track {
  return track.map((pose) => ({ ...pose, position: plus(pose.position, turned(offset, pose.yaw)) }))
}

const isSame = (a: Pose, b: Pose): boolean =>
  gapBetween(a.position, b.position) <= TOLERANCE && Math.abs(a.yaw - b.yaw) <= TURN_TOLERANCE

/** Keeps only the poses that a straight line would miss, so that a track grows with motion and not with time. */
export class TrackRecorder {
  track: Track = []
  /** The poses that the last stretch stands for. */
  #passed: Pose[] = []

  add({ time, position, yaw }: Pose): void {
    const pose = { time, position: rounded(position), yaw: Math.round(yaw * 1e3) / 1e3 }
    const { track } = this
    const [from, last] = [track.at(-2), track.at(-1)]
    if (from && last && isSame(from, last) && isSame(from, pose)) {
      track[track.length - 1] = pose
      this.#passed = []
      return
    }
    if (from && last) this.#passed.push(last)
    const isStraight = from && this.#passed.every((passed) => isSame(passed, between(from, pose, passed.time)))
    if (isStraight && !isSame(from, last!) && this.#passed.length < LONGEST_STRIDE) track.pop()
    else this.#passed = []
    track.push(pose)
  }

  /** Corrects all that has been recorded. */
  rewrite(change: (track: Track) => Track): void {
    this.track = change(this.track)
    this.#passed = change(this.#passed)
  }
}
