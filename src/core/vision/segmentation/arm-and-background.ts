import { planarDistance } from '../../scene/places.ts'
import type { Vec3 } from '../../scene/scene.ts'
import { colourOf, isOnePaint } from '../parts/colour.ts'
import { joined, type Part } from '../parts/part.ts'
import { CEILING, OVERHANG, type Surface } from '../parts/surface.ts'
import type { TableFrame } from '../table-frame.ts'
import { gapBetween } from '../vectors.ts'
import { findContacts, type Contacts } from './contacts.ts'
import { isSkin, outOfHand, withoutFingers } from './fingers.ts'

/** Metres. What is lower is a cloth, paper or noise. */
const LOWEST = 0.012
/** A gap under something that is no larger than this may be its unseen underside. */
const RESTING = 0.025
/** What leaves the picture, is this tall and stands this near the table's edge is a robot, a person or a wall. */
const TALL = 0.3
const MOUNT = 0.15
/** Metres across the largest object. */
const LONGEST = 0.6
/** Metres from the gripper's point within which a thing is held, and within which what hangs above is the wrist. */
const GRASP = 0.04
const WRIST = 0.15
/** Square metres. A smaller thing that hangs from an arm is a finger. */
const FINGER = 0.0008
/** Metres between the centres of two pieces of one thing in a hand. */
const HANDFUL = 0.08

const isGrey = (rgb: Vec3): boolean => Math.max(...rgb) - Math.min(...rgb) < 0.25 * Math.max(...rgb) + 10

/** A dull red is as near to skin as two shades of one paint are, so skin is told by its hue. */
function hasColourOfArm(surface: Surface, part: Part, arm: Part): boolean {
  return isOnePaint(surface, part, arm) && (isSkin(colourOf(surface, part)!) || !isSkin(colourOf(surface, arm)!))
}

/** From the nearest edge of the table. Below 0 outside it. */
const insetOf = ([x, y]: Vec3, { extent }: TableFrame): number => Math.min(x, y, extent[0] - x, extent[1] - y)

function leavesTable({ low, high, centre }: Part, table: TableFrame): boolean {
  const isOff =
    Math.min(insetOf(low, table), insetOf(high, table)) < RESTING - OVERHANG || insetOf(centre, table) < -RESTING
  return isOff || high[2] > CEILING - RESTING || planarDistance(low, high) > LONGEST
}

/** Of a part that leaves the picture. A low one is the table itself, which lenses bend most at the picture's edge. */
function isBackdrop({ centre, high }: Part, table: TableFrame): boolean {
  return high[2] < RESTING || insetOf(centre, table) < (high[2] > TALL ? MOUNT : RESTING)
}

const isOnTable = ({ low }: Part): boolean => low[2] < RESTING

/** What stands on the table, or on something that does. */
function findResting(parts: Part[], contacts: Map<Part, Contacts>): Set<Part> {
  const resting = new Set(parts.filter(isOnTable))
  for (const { low, high } of resting) {
    for (const part of parts) {
      const isOver = (axis: number): boolean =>
        part.centre[axis] > low[axis] - RESTING && part.centre[axis] < high[axis] + RESTING
      const gap = part.low[2] - high[2]
      // What leans on it or lies in it starts lower than its top. So do the folds of a sleeve, but that leaves the picture.
      const isSeated = gap < RESTING && (gap > -RESTING || !contacts.get(part)!.leavesPicture)
      if (isOver(0) && isOver(1) && isSeated) resting.add(part)
    }
  }
  return resting
}

/**
 * The things that are objects, and which of them hang in the air. An arm or the background comes in from outside the
 * table or the picture. So does whatever hangs from it, but for a last thing that looks like neither hand nor gripper.
 */
export function findObjects(
  surface: Surface,
  things: Part[],
  table: TableFrame,
  gripper?: Vec3,
): { objects: Part[]; held: Set<Part> } {
  const parts = things.filter(({ high }) => high[2] > LOWEST + surface.clearance / 2)
  const contacts = findContacts(surface, parts)
  const isInGripper = (part: Part): boolean =>
    gripper !== undefined && part.area > FINGER && gapBetween(part.centre, gripper) < GRASP
  const isWrist = ({ centre }: Part): boolean =>
    gripper !== undefined && centre[2] > gripper[2] + GRASP && planarDistance(centre, gripper) < WRIST

  const foreign = new Set(
    parts.filter((part) => leavesTable(part, table) || (contacts.get(part)!.leavesPicture && isBackdrop(part, table))),
  )
  const resting = findResting(
    parts.filter((part) => !foreign.has(part)),
    contacts,
  )
  const held = new Set<Part>()
  for (const [part, { leavesPicture, meetsArm }] of contacts) {
    if (resting.has(part)) continue
    if (isInGripper(part) || (meetsArm && !leavesPicture)) held.add(part)
    else if (leavesPicture || isWrist(part)) foreign.add(part)
  }

  const walls = new Set([...foreign].filter((part) => isOnTable(part) && part.high[2] > TALL))
  const freed: Part[] = []
  function looksHeld(part: Part, arm: Part): boolean {
    const colour = colourOf(surface, part)
    return (
      colour !== undefined &&
      !isSkin(colour) &&
      !isGrey(colour) &&
      !hasColourOfArm(surface, part, arm) &&
      part.area > FINGER
    )
  }
  function isMoreOf(arm: Part, part: Part): boolean {
    if (resting.has(part)) {
      // With the gripper known, nothing on the table is taken for the arm.
      if (gripper && isOnTable(part)) return false
      const colour = colourOf(surface, part)
      return hasColourOfArm(surface, part, arm) || (colour !== undefined && isSkin(colour) && !walls.has(arm))
    }
    const isLast = contacts
      .get(part)!
      .touching.every((next) => foreign.has(next) || resting.has(next) || next.area < part.area / 2)
    return !isLast || !looksHeld(part, arm)
  }
  for (const arm of foreign) {
    for (const part of contacts.get(arm)!.touching) {
      if (foreign.has(part) || isInGripper(part)) continue
      const thing = walls.has(arm) || gripper ? undefined : outOfHand(surface, part)
      const isInHand = thing !== undefined && looksHeld(thing, arm)
      if (isInHand) freed.push(thing)
      if (isInHand || isMoreOf(arm, part)) foreign.add(part)
      else if (!resting.has(part)) held.add(part)
      if (walls.has(arm)) walls.add(part)
    }
  }
  const isObject = (part: Part): boolean => !foreign.has(part) && (resting.has(part) || part.area > FINGER)
  const objects = parts.filter(isObject).map((part) => {
    const arm = contacts.get(part)!.touching.find((other) => foreign.has(other) && !walls.has(other))
    const bare = arm ? withoutFingers(surface, part, arm) : part
    if (held.has(part)) held.add(bare)
    return bare
  })
  // What is freed from the fingers may be only some of a thing, whose other side is a part of its own.
  const all = new Set(objects)
  for (const thing of freed) {
    const isRest = (other: Part): boolean =>
      (!isOnTable(other) || freed.includes(other)) &&
      gapBetween(other.centre, thing.centre) < HANDFUL &&
      isOnePaint(surface, other, thing)
    const rest = [...all].filter(isRest)
    const whole = joined(surface, [thing, ...rest])
    for (const part of rest) all.delete(part)
    all.add(whole)
    if (!isOnTable(whole)) held.add(whole)
  }
  return { objects: [...all], held }
}
