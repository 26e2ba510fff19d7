import type { Scene, SceneObject, Vec3 } from '../../scene/scene.ts'
import type { Capsule } from '../../vision/detection.ts'
import { BALL, CUBE, CYLINDER, SOLIDS, type Solid } from './solids.ts'

/** A solid, placed in the table frame. `axes` are its own x, y and z, each as long as half of its extent. */
export interface Body {
  solid: Solid
  centre: Vec3
  axes: Vec3[]
  rgb: Vec3
}

const PLAIN: Vec3 = [150, 150, 150]
const TABLE_TOP: Vec3 = [176, 146, 110]
const TABLE_THICKNESS = 0.03
/** In metres, like the rest of the arm. */
const FINGER_RADIUS = 0.004
const FINGER_TRAVEL = 0.008
const USUAL_SIZE: Vec3 = [0.05, 0.05, 0.05]

export function bodyOf({ position, size, yaw = 0, rgb = PLAIN, features }: SceneObject): Body {
  const [x, y, z] = size.map((extent) => extent / 2)
  const [cos, sin] = [Math.cos(yaw), Math.sin(yaw)]
  const axes: Vec3[] = [
    [x * cos, x * sin, 0],
    [-y * sin, y * cos, 0],
    [0, 0, z],
  ]
  return { solid: SOLIDS.get(features?.shape) ?? CUBE, centre: position, axes, rgb }
}

export function tableBody([x, y]: Scene['table']): Body {
  return bodyOf({
    id: '',
    position: [x / 2, y / 2, -TABLE_THICKNESS / 2],
    size: [x, y, TABLE_THICKNESS],
    rgb: TABLE_TOP,
  })
}

/** Two fingers, a palm, a wrist and a forearm that reaches in from the far side. `grip` is 1 when closed. */
export function armOf({ table, objects, gripper }: Scene, grip = Number(Boolean(gripper?.holding))): Capsule[] {
  if (!gripper) return []
  const [x, y, z] = gripper.position
  const between = objects.find(({ position, size }) => Math.hypot(position[0] - x, position[1] - y) < size[1] / 4)
  const [, width, height] = between?.size ?? USUAL_SIZE
  const spread = width / 2 + FINGER_RADIUS + (1 - grip) * FINGER_TRAVEL
  const palm = z + height / 2 + 0.035
  const elbow: Vec3 = [x, y, palm + 0.16]
  return [
    ...[y + spread, y - spread].map((side): Capsule => ({
      from: [x, side, z],
      to: [x, side, palm],
      radius: FINGER_RADIUS,
    })),
    { from: [x, y + spread, palm], to: [x, y - spread, palm], radius: 0.012 },
    { from: [x, y, palm + 0.02], to: elbow, radius: 0.022 },
    { from: elbow, to: [table[0] + 0.25, table[1] / 2, 0.5], radius: 0.03 },
  ]
}

export function capsuleBodies({ from, to, radius }: Capsule, rgb: Vec3): Body[] {
  const along = to.map((value, axis) => (value - from[axis]) / 2) as Vec3
  const heading = Math.atan2(along[1], along[0])
  const tilt = Math.atan2(Math.hypot(along[0], along[1]), along[2])
  const [cos, sin] = [radius * Math.cos(heading), radius * Math.sin(heading)]
  const across: Vec3[] = [
    [cos * Math.cos(tilt), sin * Math.cos(tilt), -radius * Math.sin(tilt)],
    [-sin, cos, 0],
  ]
  const end = (position: Vec3): Body => ({
    ...bodyOf({ id: '', position, size: [2 * radius, 2 * radius, 2 * radius], rgb }),
    solid: BALL,
  })
  const centre = from.map((value, axis) => value + along[axis]) as Vec3
  return [{ solid: CYLINDER, centre, axes: [...across, along], rgb }, end(from), end(to)]
}
