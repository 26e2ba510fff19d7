import type { SceneObject, Vec3 } from './scene.ts'
import { widthOf } from './support.ts'

/** Where one object stands relative to a landmark. */
export interface Offset {
  /** A unit vector: level if the two stand apart, straight up or down if one is over the other. */
  direction: Vec3
  /** In widths along the longer axis, so that all eight touching neighbours are at 1. */
  distance: number
}

const jointWidth = (object: SceneObject, landmark: SceneObject): number => (widthOf(object) + widthOf(landmark)) / 2

/** The offset that `object` has from `landmark` when its centre is at `position`. */
export function offsetFrom(landmark: SceneObject, object: SceneObject, position: Vec3 = object.position): Offset {
  const dx = position[0] - landmark.position[0]
  const dy = position[1] - landmark.position[1]
  const distance = Math.max(Math.abs(dx), Math.abs(dy)) / jointWidth(object, landmark)
  if (distance < 0.5) {
    const dz = position[2] - landmark.position[2]
    return { direction: [0, 0, dz < 0 ? -1 : 1], distance: (2 * Math.abs(dz)) / (object.size[2] + landmark.size[2]) }
  }
  const length = Math.sqrt(dx * dx + dy * dy)
  return { direction: [dx / length, dy / length, 0], distance }
}

export function isLevel(direction: number[]): boolean {
  return Math.abs(direction[2]) < 0.5
}

/** The point on the table at which `object` has this offset from `landmark`. `direction` need not have length 1. */
export function spotAtOffset(
  landmark: SceneObject,
  object: SceneObject,
  direction: number[],
  distance: number,
): [number, number] {
  const [x, y] = landmark.position
  if (!isLevel(direction)) return [x, y]
  const scale = (distance * jointWidth(object, landmark)) / Math.max(Math.abs(direction[0]), Math.abs(direction[1]))
  return [x + scale * direction[0], y + scale * direction[1]]
}
