import type { Vec3 } from '../scene/scene.ts'
import { across, cross, dot, minus, plus, scaled, unit } from '../vision/vectors.ts'

/** A rigid pose: its origin and its x, y and z axes, as its parent frame sees them. */
export interface Frame {
  origin: Vec3
  axes: [Vec3, Vec3, Vec3]
}

const rotated = ({ axes: [x, y, z] }: Frame, by: Vec3): Vec3 =>
  plus(plus(scaled(x, by[0]), scaled(y, by[1])), scaled(z, by[2]))

/** A point of the frame, as its parent sees it. */
export const outOf = (frame: Frame, point: Vec3): Vec3 => plus(frame.origin, rotated(frame, point))

/** A point of the parent, as the frame sees it. */
export const into = ({ origin, axes }: Frame, point: Vec3): Vec3 =>
  axes.map((axis) => dot(axis, minus(point, origin))) as Vec3

export function compose(parent: Frame, child: Frame): Frame {
  return { origin: outOf(parent, child.origin), axes: child.axes.map((axis) => rotated(parent, axis)) as Frame['axes'] }
}

export function inverse(frame: Frame): Frame {
  const axes = [0, 1, 2].map((index) => frame.axes.map((axis) => axis[index])) as Frame['axes']
  return { origin: into(frame, [0, 0, 0]), axes }
}

/** As a URDF gives a joint: roll, then pitch, then yaw, about fixed axes. */
export function frameAt(origin: Vec3, angles: Vec3): Frame {
  const [[cr, cp, cy], [sr, sp, sy]] = [angles.map(Math.cos), angles.map(Math.sin)]
  return {
    origin,
    axes: [
      [cy * cp, sy * cp, -sp],
      [cy * sp * sr - sy * cr, sy * sp * sr + cy * cr, cp * sr],
      [cy * sp * cr + sy * sr, sy * sp * cr - cy * sr, cp * cr],
    ],
  }
}

/** The frame with this z axis, whose y axis is as near to `side` as can be. */
export function pointing(origin: Vec3, ahead: Vec3, side: Vec3): Frame {
  const z = unit(ahead)
  const y = unit(across(side, z))
  return { origin, axes: [cross(y, z), y, z] }
}

export const blend = <Values extends number[]>(from: Values, to: Values, share: number): Values =>
  from.map((value, index) => value + share * (to[index] - value)) as Values

export const angleBetween = (a: Vec3, b: Vec3): number => Math.acos(Math.max(-1, Math.min(1, dot(a, b))))

/** Radians: the most that any axis turns. */
export const turnBetween = (a: Frame, b: Frame): number =>
  Math.max(...a.axes.map((axis, index) => angleBetween(axis, b.axes[index])))

/** x, y, z, w. */
export function quaternionOf({ axes: [x, y, z] }: Frame): number[] {
  // Each row is the quaternion times one of its own parts. The row of the largest part is the accurate one.
  const rows = [
    [1 + x[0] - y[1] - z[2], x[1] + y[0], z[0] + x[2], y[2] - z[1]],
    [x[1] + y[0], 1 - x[0] + y[1] - z[2], y[2] + z[1], z[0] - x[2]],
    [z[0] + x[2], y[2] + z[1], 1 - x[0] - y[1] + z[2], x[1] - y[0]],
    [y[2] - z[1], z[0] - x[2], x[1] - y[0], 1 + x[0] + y[1] + z[2]],
  ]
  const diagonal = rows.map((row, index) => row[index])
  const best = rows[diagonal.indexOf(Math.max(...diagonal))]
  return best.map((part) => part / Math.hypot(...best))
}
