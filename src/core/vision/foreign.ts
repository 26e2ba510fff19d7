import { planarDistance } from '../scene/places.ts'
import type { Vec3 } from '../scene/scene.ts'
import { colourOf, isOnePaint } from './colour.ts'
import { findContacts } from './contacts.ts'
import type { Part } from './parts.ts'
import { CEILING, OVERHANG, type Surface } from './surface.ts'
import type { TableFrame } from './table-frame.ts'
import { lengthOf, minus } from './vectors.ts'

/** Metres. What is lower is a cloth, paper or noise. */
const LOWEST = 0.012
/** A gap under something that is no larger than this may be its unseen underside. */
const RESTING = 0.025
/** What leaves the picture and is taller than this is a robot, a person or a wall. */
const TALL = 0.3
const LONGEST = 0.6
/** Of the fingers from the gripper's point, and of the wrist. */
const GRASP = 0.04
const WRIST = 0.15
/** Square metres. A smaller thing that hangs from an arm is a finger. */
const FINGER = 0.0008

/** Skin of any tone is a dull orange. */
function isSkin([red, green, blue]: Vec3): boolean {
  const chroma = red - blue
  return chroma > 0.15 * red && chroma < 0.6 * red && green - blue > 0.15 * chroma && green - blue < 0.65 * chroma
}

const isGrey = (rgb: Vec3): boolean => Math.max(...rgb) - Math.min(...rgb) < 0.25 * Math.max(...rgb) + 10

function leavesTable({ low, high, centre }: Part, { extent }: TableFrame): boolean {
  const limit = OVERHANG - RESTING
  const isOff = (axis: number): boolean =>
    Math.min(low[axis], extent[axis] - high[axis]) < -limit ||
    Math.min(centre[axis], extent[axis] - centre[axis]) < -RESTING
  return isOff(0) || isOff(1) || high[2] > CEILING - RESTING || planarDistance(low, high) > LONGEST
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
  const touching = (part: Part): Part[] => contacts.get(part)!.touching
  const isOnTable = ({ low }: Part): boolean => low[2] < RESTING
  const isInGripper = (part: Part): boolean =>
    gripper !== undefined && part.area > FINGER && lengthOf(minus(part.centre, gripper)) < GRASP
  const isWrist = ({ centre }: Part): boolean =>
    gripper !== undefined && centre[2] > gripper[2] + GRASP && planarDistance(centre, gripper) < WRIST

  const resting = new Set(parts.filter((part) => isOnTable(part) && !leavesTable(part, table)))
  for (const below of resting) {
    for (const part of parts) {
      const isOver = [0, 1].every(
        (axis) => part.centre[axis] > below.low[axis] - RESTING && part.centre[axis] < below.high[axis] + RESTING,
      )
      if (isOver && part.low[2] < below.high[2] + RESTING && !leavesTable(part, table)) resting.add(part)
    }
  }

  const foreign = new Set(
    parts.filter((part) => {
      const { leavesPicture } = contacts.get(part)!
      if (leavesTable(part, table) || (leavesPicture && part.high[2] > TALL)) return true
      return !resting.has(part) && (leavesPicture || isWrist(part))
    }),
  )
  const held = new Set(
    parts.filter((part) => !resting.has(part) && (isInGripper(part) || contacts.get(part)!.meetsArm)),
  )
  const walls = new Set([...foreign].filter((part) => isOnTable(part) && lengthOf(minus(part.high, part.low)) > TALL))
  for (const arm of foreign) {
    for (const part of touching(arm)) {
      if (foreign.has(part) || isInGripper(part)) continue
      const own = colourOf(surface, part)
      const isLikeArm = (own && isSkin(own) && !walls.has(arm)) || isOnePaint(surface, part, arm)
      if (resting.has(part)) {
        if (isLikeArm && !(gripper && isOnTable(part))) foreign.add(part)
        continue
      }
      const isLast = touching(part).every((next) => foreign.has(next) || resting.has(next) || next.area < part.area / 2)
      if (own && !isLikeArm && !isGrey(own) && isLast && part.area > FINGER) held.add(part)
      else foreign.add(part)
    }
  }
  return { objects: parts.filter((part) => !foreign.has(part) && (resting.has(part) || part.area > FINGER)), held }
}
