import { InputError } from '../errors.ts'
import type { Move, Scene, SceneObject, Vec3 } from '../scene/scene.ts'
import { planMotion, type Leg, type Phase } from '../simulator/motion.ts'
import { dot, gapBetween, plus, turned } from '../vision/vectors.ts'
import { angleBetween, blend, pointing, turnBetween, type Frame } from './frame.ts'
import { isInWorkspace } from './workspace.ts'

export type GripperKind = 'electric' | 'suction'

/** A leg as a real gripper follows it, in the table's frame. */
export interface Stretch {
  phase: Phase
  /** Of the tip, close together, from just after the start. None where it only closes or opens. */
  poses: Frame[]
  isHolding: boolean
}

const DOWN: Vec3 = [0, 0, -1]
/** Between poses: metres, and radians. */
const [STEP, TURN_STEP] = [0.02, 0.1]
const MOST_TILT = 0.35
/** Metres: how far the fingers reach down an object, how near they come to what it stands on, and how wide they open. */
const [FINGER_REACH, FINGER_ROOM, FINGER_SPAN] = [0.03, 0.01, 0.08]
/** Sides that differ by less than this are as good as each other to grip. */
const SAME_WIDTH = 0.01

export const pointsDown = (tip: Frame): boolean => angleBetween(tip.axes[2], DOWN) <= MOST_TILT

/** The height of the tip above the centre of an object that it holds. */
export function tipAbove({ size }: SceneObject, kind: GripperKind): number {
  const half = size[2] / 2
  return kind === 'suction' ? half : Math.max(0, half - FINGER_REACH, FINGER_ROOM - half)
}

/** The line along which to close: across the object's narrow side, by the least turn of the wrist. */
function closingLine({ size, yaw = 0 }: SceneObject, now: Vec3): Vec3 {
  const narrowest = Math.min(size[0], size[1])
  if (narrowest > FINGER_SPAN) throw new InputError('That object is too wide for the fingers. Choose a narrower one.')
  return [0, 1, 2, 3]
    .filter((quarter) => size[quarter % 2] <= Math.min(FINGER_SPAN, narrowest + SAME_WIDTH))
    .map((quarter) => turned([1, 0, 0], yaw + (quarter * Math.PI) / 2))
    .reduce((best, line) => (dot(line, now) > dot(best, now) ? line : best))
}

function posesBetween(from: Frame, to: Frame): Frame[] {
  const count = Math.ceil(Math.max(gapBetween(from.origin, to.origin) / STEP, turnBetween(from, to) / TURN_STEP) - 1e-3)
  return Array.from({ length: count }, (_, index) => {
    const part = (of: (frame: Frame) => Vec3): Vec3 => blend(of(from), of(to), (index + 1) / count)
    return pointing(
      part(({ origin }) => origin),
      part(({ axes }) => axes[2]),
      part(({ axes }) => axes[1]),
    )
  })
}

/** The simulator's motion, from where the real tip is. The hand turns while it is still above everything. */
export function routeOf(start: Scene, moves: Move[], kind: GripperKind, tip: Frame): { leg: Leg; stretch: Stretch }[] {
  if (!isInWorkspace(start.table, tip.origin) || !pointsDown(tip))
    throw new InputError('Guide the gripper by its cuff until it is over the table and points down.')
  let [scene, pose] = [start, tip]
  return moves.flatMap((move) => {
    const object = scene.objects.find(({ id }) => id === move.object)
    const above = object ? tipAbove(object, kind) : 0
    const gripper = { position: plus(pose.origin, [0, 0, -above]), holding: scene.gripper?.holding ?? null }
    return planMotion({ ...scene, gripper }, [move]).map((leg) => {
      const { phase, before, after } = leg
      const isReaching = phase === 'approach' && after.gripper.position[2] < before.gripper.position[2]
      const side = isReaching && kind === 'electric' ? closingLine(object!, pose.axes[1]) : pose.axes[1]
      const aimed = isReaching ? pointing(pose.origin, DOWN, side) : pose
      const goal = { ...aimed, origin: plus(after.gripper.position, [0, 0, above]) }
      const poses = [...posesBetween(pose, aimed), ...posesBetween(aimed, goal)]
      scene = after
      pose = goal
      return { leg, stretch: { phase, poses, isHolding: before.gripper.holding !== null } }
    })
  })
}
