import type { SceneObject, Vec3 } from '../../core/scene/scene.ts'
import type { Intrinsics } from '../../core/vision/frame.ts'
import { toCamera, toTable, type TableFrame } from '../../core/vision/table-frame.ts'
import { plus, turned } from '../../core/vision/tracking/track.ts'

export type Pixel = [number, number]

/** How the table appears in a picture. */
export interface Projection {
  table: TableFrame
  intrinsics: Intrinsics
}

export function pixelOf({ table, intrinsics: { fx, fy, cx, cy } }: Projection, point: Vec3): Pixel {
  const [x, y, z] = toCamera(table, point)
  const ahead = Math.max(z, 0.01)
  return [(fx * x) / ahead + cx, (fy * y) / ahead + cy]
}

/** The place at this height that a pixel shows. */
export function placeAt(
  { table, intrinsics: { fx, fy, cx, cy } }: Projection,
  [column, row]: Pixel,
  height: number,
): Pixel {
  const [eye, ahead] = [toTable(table, [0, 0, 0]), toTable(table, [(column - cx) / fx, (row - cy) / fy, 1])]
  const reach = (height - eye[2]) / Math.min(ahead[2] - eye[2], -1e-3)
  return [eye[0] + reach * (ahead[0] - eye[0]), eye[1] + reach * (ahead[1] - eye[1])]
}

/** The twelve edges of an object's box. */
export function edgesOf({ position, size, yaw = 0 }: Pick<SceneObject, 'position' | 'size' | 'yaw'>): [Vec3, Vec3][] {
  const corner = (bits: number): Vec3 =>
    plus(position, turned(size.map((extent, axis) => (bits & (1 << axis) ? extent : -extent) / 2) as Vec3, yaw))
  return [0, 1, 2, 3, 4, 5, 6, 7].flatMap((bits) =>
    [1, 2, 4].filter((bit) => !(bits & bit)).map((bit): [Vec3, Vec3] => [corner(bits), corner(bits | bit)]),
  )
}

export function pathOf(projection: Projection, edges: [Vec3, Vec3][]): string {
  const at = (point: Vec3): string =>
    pixelOf(projection, point)
      .map((value) => value.toFixed(1))
      .join(' ')
  return edges.map(([from, to]) => `M${at(from)}L${at(to)}`).join('')
}
