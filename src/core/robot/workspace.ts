import { InputError } from '../errors.ts'
import type { Vec3 } from '../scene/scene.ts'
import { gapBetween } from '../vision/vectors.ts'
import type { Calibration } from './calibration.ts'
import { blend, inverse, turnBetween, type Frame } from './frame.ts'
import { isWithinLimits, postureOf, swingBetween } from './kinematics.ts'

/** Metres above the table. A tip that rests on the table may read a little below it. */
const [FLOOR, CEILING] = [-0.005, 0.5]
/** The least height of the elbow and the wrist. */
const LINK_ROOM = 0.12
/** How far the tip may be from the line that was planned: metres, and radians. */
const [STRAY, TWIST] = [0.005, 0.05]
/** Radians. A joint that turns more between neighbouring poses has flipped to another solution. */
const JUMP = 0.35
const CHECKED_SHARES = [0.25, 0.5, 0.75, 1]

/** The box above the table in which the gripper's tip may move. */
export function isInWorkspace([width, depth]: [number, number], [x, y, z]: Vec3): boolean {
  return x >= 0 && x <= width && y >= 0 && y <= depth && z >= FLOOR && z <= CEILING
}

/** Throws unless turning the joints evenly from `from` to `to` takes the tip straight to `goal`, inside the workspace. */
export function checkStep(calibration: Calibration, from: number[], to: number[], goal: Frame): void {
  const base = inverse(calibration.inBase)
  const refuse = (reason: string): never => {
    throw new InputError(`${reason} Nothing moved. Guide the arm to another posture by its cuff, or move the object.`)
  }
  if (!isWithinLimits(to)) refuse('That path would take a joint past its limit.')
  const [start, end] = [from, to].map((angles) => postureOf(calibration, angles, base).tip)
  if (!(gapBetween(end.origin, goal.origin) <= STRAY && turnBetween(end, goal) <= TWIST))
    refuse("The robot's IK answer does not put the hand where it was asked to.")
  if (swingBetween(from, to) > JUMP) refuse('The arm would swing round on the way.')
  for (const share of CHECKED_SHARES) {
    const { tip, elbow, wrist } = postureOf(calibration, blend(from, to, share), base)
    if (gapBetween(tip.origin, blend(start.origin, end.origin, share)) > STRAY) refuse('The hand would leave its line.')
    if (!isInWorkspace(calibration.table.extent, tip.origin)) refuse('That path leaves the workspace above the table.')
    if (Math.min(elbow[2], wrist[2]) < LINK_ROOM) refuse('The elbow or wrist would come too near the table.')
  }
}
