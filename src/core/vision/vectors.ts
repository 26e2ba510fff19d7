import type { Vec3 } from '../scene/scene.ts'

export const dot = (a: Vec3, b: Vec3): number => a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
export const minus = (a: Vec3, b: Vec3): Vec3 => [a[0] - b[0], a[1] - b[1], a[2] - b[2]]
export const scaled = (a: Vec3, factor: number): Vec3 => [a[0] * factor, a[1] * factor, a[2] * factor]
export const lengthOf = (a: Vec3): number => Math.sqrt(dot(a, a))
export const gapBetween = (a: Vec3, b: Vec3): number => lengthOf(minus(a, b))
export const plus = (a: Vec3, b: Vec3): Vec3 => [a[0] + b[0], a[1] + b[1], a[2] + b[2]]
export const unit = (a: Vec3): Vec3 => scaled(a, 1 / lengthOf(a))

export function cross(a: Vec3, b: Vec3): Vec3 {
  return [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]]
}

export function meanOf(points: Vec3[], weights = points.map(() => 1)): Vec3 {
  const total = weights.reduce((sum, weight) => sum + weight)
  return points.map((point, at) => scaled(point, weights[at] / total)).reduce(plus)
}

/** About z, by `yaw` radians. */
export function turned([x, y, z]: Vec3, yaw: number): Vec3 {
  return [x * Math.cos(yaw) - y * Math.sin(yaw), x * Math.sin(yaw) + y * Math.cos(yaw), z]
}

/** The part of `a` at right angles to the unit vector `normal`. */
export const across = (a: Vec3, normal: Vec3): Vec3 => minus(a, scaled(normal, dot(a, normal)))

/** From an array of three numbers for each point. */
export const pointAt = (xyz: ArrayLike<number>, at: number): Vec3 => [xyz[3 * at], xyz[3 * at + 1], xyz[3 * at + 2]]

export function squaredGap(xyz: Float32Array, a: number, b: number): number {
  const x = xyz[3 * a] - xyz[3 * b]
  const y = xyz[3 * a + 1] - xyz[3 * b + 1]
  const z = xyz[3 * a + 2] - xyz[3 * b + 2]
  return x * x + y * y + z * z
}

export function median(values: ArrayLike<number>): number {
  return new Float32Array(values).sort()[values.length >> 1]
}
