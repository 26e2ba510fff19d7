import type { Random } from '../../../random.ts'
import type { SceneObject, Vec3 } from '../../../scene/scene.ts'
import { landingAt, widthOf } from '../../../scene/support.ts'
import type { Detection } from '../../detection.ts'
import { gapBetween } from '../../vectors.ts'
import { GRASP_REACH, isAirborne } from '../handling.ts'
import type { GripperState, Pose } from '../take.ts'
import { distanceToBox } from '../track.ts'
import { pointIn, type View } from './appearance.ts'
import { GLIMPSED, REFUTED } from './follower.ts'
import type { Place } from './particle-filter.ts'
import { sightingsOf, type Sighting } from './sightings.ts'
import { Subject } from './subject.ts'

/** A subject is part of a detection if this many of its points fall there. */
const VOTES = 5
/** Frames kept for asking how long a newly found object has been there. */
const REMEMBERED = 8
/** Seconds for which an object that has left the table is looked for. */
const PATIENCE = 120
const MOST_SUBJECTS = 200
/** Metres. An object that has gone less far since the last detection keeps its claim on its pixels. */
const MOVED = 0.005

/** Which objects there are. It squares each detection of the whole scene with the tracks. */
export class Census {
  /** Those being followed, or looked for. */
  subjects: Subject[] = []
  readonly departed: Subject[] = []
  readonly #random: Random
  readonly #past: View[] = []
  #count = 0
  #owners = new Uint16Array()
  #counted = new Map<Subject, Pose>()

  constructor(random: Random) {
    this.#random = random
  }

  /** The view, with the pixels marked that belong to objects at rest, so that no look-alike is credited with them. */
  withClaims(view: View): View {
    const last = this.#past.at(-1)
    if (last?.table !== view.table) return view
    const isStill = new Uint8Array(this.#count + 1)
    for (const [{ number, follower }, { position }] of this.#counted)
      isStill[number] = Number(gapBetween(follower.pose.position, position) < MOVED)
    return { ...view, claims: { owners: this.#owners, depth: last.frame.depth, isStill } }
  }

  /** Whether the subject may have gone there: no look-alike is there now, nor, if that is a leap, was there already. */
  isFree(subject: Subject, place: Place): boolean {
    const reach = widthOf(subject.object) / 2
    const isAway = ({ position }: Place): boolean => gapBetween(position, place.position) > reach
    const isRival = ({ follower, object }: Subject): boolean =>
      follower !== subject.follower && !follower.isLost && !isAway(follower.pose) && subject.hasColourOf(object)
    if (this.subjects.some(isRival)) return false
    const { pose, appearance } = subject.follower
    const isLeap = isAway(pose) && isAway(this.#counted.get(subject) ?? pose)
    return !isLeap || appearance.fitAt(this.#past.at(-1)!, place) < GLIMPSED
  }

  /** The place under a subject that hangs in the air, on which it would come to rest. */
  placeBelow(subject: Subject, { table }: View): Place | undefined {
    const { object } = subject
    const lower = this.subjects.filter(
      ({ follower }) => !follower.isLost && follower.pose.position[2] < object.position[2],
    )
    const scene = { table: table.extent, objects: [object, ...lower.map((other) => other.object)] }
    const position = landingAt(scene, 0, object.position[0], object.position[1])?.position
    return position && object.position[2] - position[2] > 2 * MOVED
      ? { position, yaw: subject.follower.pose.yaw }
      : undefined
  }

  /** Matches each detection to the subjects whose points fall on it, and enters those that match none. */
  take(view: View, detection: Detection, gripper?: GripperState): void {
    const sightings = sightingsOf(detection, view)
    const votes = new Map(this.subjects.map((subject) => [subject, votesOf(subject, view, detection)]))
    const unseen = new Set(this.subjects.filter((subject) => Math.max(0, ...votes.get(subject)!) < VOTES))
    const owners = new Uint16Array(detection.labels.length)
    const seen = new Set<Subject>()
    sightings.forEach((sighting, index) => {
      const known = [...votes].filter(([, counts]) => counts[index] >= VOTES).map(([subject]) => subject)
      if (known.length === 0 && isStanding(sighting, detection, gripper))
        known.push(...this.#enter(view, sighting, unseen))
      else if (known.length === 1) {
        const isWhole = votes.get(known[0])!.every((count, other) => other === index || count < VOTES)
        if (isWhole && known[0].isBetter(sighting)) known[0].adopt(view, sighting)
      }
      for (const subject of known) {
        subject.isConfirmed ||= votes.has(subject)
        seen.add(subject)
      }
      if (known.length > 0) for (const pixel of sighting.pixels) owners[pixel] = ownerOf(view, pixel, known).number
    })
    const isGone = ({ recorder }: Subject): boolean => view.frame.time - recorder.track.at(-1)!.time > PATIENCE
    this.departed.push(...this.subjects.filter(isGone))
    this.subjects = this.subjects.filter((subject) => (subject.isConfirmed || seen.has(subject)) && !isGone(subject))
    this.#owners = owners
    this.#counted = new Map([...seen].map((subject) => [subject, subject.follower.pose]))
    this.#remember(view)
  }

  /** A detection on which no track lies is an object that has changed its looks, or a new one. */
  #enter(view: View, sighting: Sighting, unseen: Set<Subject>): Subject[] {
    const gap = ({ object }: Subject): number => gapBetween(object.position, sighting.object.position)
    const [old] = [...unseen]
      .filter((subject) => subject.hasColourOf(sighting.object))
      .filter((subject) =>
        subject.follower.isLost
          ? isSizeOf(subject.object, sighting.object)
          : gap(subject) < 0.75 * widthOf(subject.object),
      )
      .sort((a, b) => gap(a) - gap(b))
    if (old) {
      unseen.delete(old)
      if (old.follower.isLost || old.isBetter(sighting)) old.adopt(view, sighting)
      return [old]
    }
    const holds = (subject: Subject): boolean =>
      !subject.follower.isLost &&
      subject.hasColourOf(sighting.object) &&
      distanceToBox(sighting.object.position, subject.follower.pose, subject.object.size) === 0
    // A new side of a known object may be detected apart from the rest.
    if (this.subjects.some(holds) || this.subjects.length >= MOST_SUBJECTS) return []
    const subject = new Subject(++this.#count, view, sighting, this.#random)
    const { appearance, pose } = subject.follower
    // It has been there since the last frame that showed its place without it.
    const since = this.#past[this.#past.findLastIndex((past) => appearance.fitAt(past, pose) < REFUTED) + 1]
    if (since) subject.recorder.add({ ...pose, time: since.frame.time })
    subject.recorder.add(pose)
    subject.isConfirmed = this.#past.length === 0 && !appearance.isFaint
    this.subjects.push(subject)
    return [subject]
  }

  /** The first frame, and the latest few. Sources may reuse their buffers. */
  #remember({ frame, table }: View): void {
    this.#past.push({ frame: { ...frame, depth: frame.depth.slice(), rgb: Uint8Array.from(frame.rgb) }, table })
    if (this.#past.length > REMEMBERED) this.#past.splice(1, 1)
  }
}

/** For each detection, how many of the subject's points are seen in it. */
function votesOf({ follower }: Subject, view: View, { scene, labels }: Detection): number[] {
  const counts = scene.objects.map(() => 0)
  if (follower.isLost) return counts
  follower.appearance.fitAt(view, follower.pose)
  for (const pixel of follower.appearance.found) if (labels[pixel] > 0) counts[labels[pixel] - 1]++
  return counts
}

/** What floats in plain view, and is not in the gripper, is part of an arm. */
function isStanding({ object, pixels, hidden }: Sighting, { scene }: Detection, gripper?: GripperState): boolean {
  if (pixels.length === 0) return false
  const { position, yaw = 0, size } = object
  if (!gripper || !isAirborne(object, scene.objects) || hidden > 0.1) return true
  return gripper.closed && distanceToBox(gripper.position, { position, yaw }, size) < GRASP_REACH
}

function isSizeOf(one: SceneObject, other: SceneObject): boolean {
  const [a, b] = [one, other].map(({ size }) => size.toSorted((x, y) => x - y) as Vec3)
  return gapBetween(a, b) < 0.4 * widthOf(one)
}

function ownerOf(view: View, pixel: number, subjects: Subject[]): Subject {
  if (subjects.length === 1) return subjects[0]
  const point = pointIn(view, pixel)
  const gap = ({ follower }: Subject): number => gapBetween(point, follower.pose.position)
  return subjects.reduce((best, subject) => (gap(subject) < gap(best) ? subject : best))
}
