import type { SceneObject } from '../../scene/scene.ts'
import { gapBetween } from '../vectors.ts'
import { isFall, strokesOf, type Stroke } from './strokes.ts'
import type { Span, TimedAction, TrackedObject, Tracks } from './take.ts'
import { covers, distanceToBox, overlap, poseAt, spanOf } from './track.ts'

/** Metres from an object within which the gripper has hold of it, or is pushing it. */
export const GRASP_REACH = 0.015
const PUSH_REACH = 0.05
/** Metres between an object and what is under it, beyond which it is in the air. */
const AIRBORNE = 0.025
/** Seconds: the longest halt within one move by hand, or within an approach; the time a dropped thing takes to settle. */
const HALT = 0.4
const LANDING = 0.6
/** Metres. With no gripper to vouch for it, a shorter move is a nudge, or noise in the depth. */
const NUDGE = 0.025
/** Metres that a still object may seem to travel while the camera moves. */
const DRIFT = 0.1
/** The length given on the timeline to closing or opening. */
const INSTANT = 0.05

/** All that was done to one object from taking it to leaving it. It ends when the object is at rest. */
export interface Handling extends Span {
  object: TrackedObject
  /** Absent if it was only pushed. */
  held?: Span
  strokes: Stroke[]
}

export function objectsAt(objects: TrackedObject[], time: number): SceneObject[] {
  return objects.flatMap(({ track, ...looks }) => {
    const { position, yaw } = poseAt(track, time)
    return covers(spanOf(track), time) ? [{ ...looks, position, yaw }] : []
  })
}

export function isAirborne(object: SceneObject, others: SceneObject[]): boolean {
  const [x, y, z] = object.position
  const bottom = z - object.size[2] / 2
  const bears = ({ id, position, yaw = 0, size }: SceneObject): boolean =>
    id !== object.id && distanceToBox([x, y, bottom], { position, yaw }, size) < AIRBORNE
  return bottom > AIRBORNE && !others.some(bears)
}

const reachOf = ({ gripper }: Tracks, { track, size }: TrackedObject, time: number): number =>
  distanceToBox(poseAt(gripper!.track, time).position, poseAt(track, time), size)

const graspAt = (time: number): Stroke => ({ action: 'grasp', start: time - INSTANT, end: time })
const discardAt = (time: number): Stroke => ({ action: 'discard', start: time, end: time + INSTANT })

/** Groups strokes into bouts, with a new one wherever `isBreak` holds of the halt between two. */
function boutsOf(strokes: Stroke[], isBreak: (halt: Span) => boolean): (Span & { strokes: Stroke[] })[] {
  const bouts: ReturnType<typeof boutsOf> = []
  for (const stroke of strokes) {
    const last = bouts.at(-1)
    if (!last || isBreak({ start: last.end, end: stroke.start })) {
      bouts.push({ start: stroke.start, end: stroke.end, strokes: [stroke] })
    } else {
      last.end = Math.max(last.end, stroke.end)
      last.strokes.push(stroke)
    }
  }
  return bouts
}

const isLongHalt = ({ start, end }: Span): boolean => end - start > HALT

function byGripper(take: Tracks): Handling[] {
  const { track, closed } = take.gripper ?? { track: [], closed: [] }
  const grasps = closed.flatMap((held, index): Handling[] => {
    const [before, after] = [closed[index - 1]?.end ?? take.start, closed[index + 1]?.start ?? take.end]
    const gap = ({ track: its }: TrackedObject): number =>
      gapBetween(poseAt(its, held.start).position, poseAt(track, held.start).position)
    const [object] = take.objects
      .filter((one) => covers(spanOf(one.track), held.start))
      .filter((one) => reachOf(take, one, held.start) < GRASP_REACH)
      .filter((one) => reachOf(take, one, (held.start + held.end) / 2) < PUSH_REACH)
      .sort((a, b) => gap(a) - gap(b))
    if (!object) return []
    const strokes = strokesOf(track, held)
    if (held.start > take.start) {
      const approach = boutsOf(strokesOf(track, { start: before, end: held.start - INSTANT }), isLongHalt).at(-1)
      strokes.unshift(graspAt(held.start))
      if (approach) strokes.unshift({ action: 'approach', start: approach.start, end: approach.end })
    }
    if (held.end < take.end) {
      const [leaving] = boutsOf(strokesOf(track, { start: held.end + INSTANT, end: after }), isLongHalt)
      strokes.push(discardAt(held.end))
      if (leaving && leaving.start < held.end + 2 * HALT)
        strokes.push({ action: 'depart', start: leaving.start, end: leaving.end })
    }
    return [{ object, held, strokes, start: held.start, end: Math.min(after, held.end + LANDING) }]
  })
  for (let index = 1; index < grasps.length; index++) {
    // With no halt between two objects, the first half of the way leaves one and the second approaches the other.
    const [leaving, approach] = [grasps[index - 1].strokes.at(-1)!, grasps[index].strokes[0]]
    if (leaving.end > approach.start)
      leaving.end = approach.start = (Math.max(leaving.start, approach.start) + Math.min(leaving.end, approach.end)) / 2
  }
  return grasps
}

/** An object that moves or hangs in the air is in somebody's hand. */
function byTrack(take: Tracks, object: TrackedObject): Handling[] {
  const { track } = object
  const life = spanOf(track)
  const hangs = (time: number): boolean => isAirborne(objectsAt([object], time)[0], objectsAt(take.objects, time))
  const bouts = boutsOf(strokesOf(track, life), (halt) => isLongHalt(halt) && !hangs(halt.start))
  const isMeant = ({ start, strokes }: (typeof bouts)[number]): boolean =>
    strokes.some(
      ({ action, end }) =>
        action === 'rotate' || gapBetween(poseAt(track, start).position, poseAt(track, end).position) > NUDGE,
    )
  return bouts.filter(isMeant).map(({ start, end, strokes }) => {
    const [wasHeld, staysHeld] = [hangs(start), hangs(end)]
    const isCarried = wasHeld || staysHeld || strokes.some(({ action }) => action !== 'move')
    if (!isCarried) return { object, start, end, strokes }
    const held = { start: wasHeld ? life.start : start, end: staysHeld ? life.end : end }
    const last = strokes.at(-1)!
    if (!staysHeld && last.action === 'lower' && isFall(track, last)) held.end = strokes.pop()!.start
    const all = [...(wasHeld ? [] : [graspAt(start)]), ...strokes, ...(staysHeld ? [] : [discardAt(held.end)])]
    return { object, held, strokes: all, start: held.start, end: Math.max(end, held.end) }
  })
}

function isDrift({ unsteady = [] }: Tracks, motion: Handling): boolean {
  const [from, to] = [motion.start, motion.end].map((time) => poseAt(motion.object.track, time).position)
  return unsteady.some((span) => overlap(span, motion)) && gapBetween(from, to) < DRIFT
}

/** What was done to which object, in order. */
export function handlingsOf(take: Tracks): Handling[] {
  const grasps = byGripper(take)
  const motions = take.objects.flatMap((object) => byTrack(take, object)).filter((motion) => !isDrift(take, motion))
  const isPush = (motion: Handling): boolean =>
    !motion.held &&
    !grasps.some((grasp) => overlap(grasp, motion)) &&
    reachOf(take, motion.object, motion.start) < PUSH_REACH
  // When most things move at once, it is the camera or the table that moved. And what rides on a thing is not handled.
  const isOwn = (motion: Handling): boolean => {
    const together = motions.filter((other) => other.object !== motion.object && overlap(other, motion))
    if (together.length > 1 && together.length + 1 > objectsAt(take.objects, motion.start).length / 2) return false
    return !together.some((other) =>
      [motion.start, motion.end].every((time) => rides(motion.object, other.object, time)),
    )
  }
  // A robot that takes things is the demonstrator, and a hand only sets the table for it.
  const handlings = grasps.length > 0 ? [...grasps, ...motions.filter(isPush)] : motions.filter(isOwn)
  return handlings.sort((a, b) => a.start - b.start)
}

function rides(rider: TrackedObject, bearer: TrackedObject, time: number): boolean {
  const [x, y, z] = poseAt(rider.track, time).position
  const under = poseAt(bearer.track, time)
  const bottom = z - rider.size[2] / 2
  return (
    bottom > under.position[2] - bearer.size[2] / 2 && distanceToBox([x, y, bottom], under, bearer.size) < GRASP_REACH
  )
}

export function timelineOf(handlings: Handling[]): TimedAction[] {
  return handlings
    .flatMap(({ object, strokes }) => strokes.map((stroke) => ({ ...stroke, object: object.id })))
    .sort((a, b) => a.start - b.start)
}
