import type { Vec3 } from '../scene/scene.ts'

/** Where the table is, as the camera sees it. Plain JSON, and good for as long as neither of them moves. */
export interface TableFrame {
  /** The rows of the 3 x 4 matrix [R | t] that takes a point from the camera frame to the table's. */
  fromCamera: number[]
  /** In x and y, as `Scene.table`. From the near right corner, x runs away from the camera, and y to its left. */
  extent: [number, number]
}

export function toTable({ fromCamera: m }: TableFrame, [x, y, z]: Vec3): Vec3 {
  return [
    m[0] * x + m[1] * y + m[2] * z + m[3],
    m[4] * x + m[5] * y + m[6] * z + m[7],
    m[8] * x + m[9] * y + m[10] * z + m[11],
  ]
}

export function toCamera({ fromCamera: m }: TableFrame, point: Vec3): Vec3 {
  const [x, y, z] = [point[0] - m[3], point[1] - m[7], point[2] - m[11]]
  return [m[0] * x + m[4] * y + m[8] * z, m[1] * x + m[5] * y + m[9] * z, m[2] * x + m[6] * y + m[10] * z]
}
