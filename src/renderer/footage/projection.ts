import { circleRound } from '../../core/labelling/pointing.ts'
import type { Scene, SceneObject, Vec3 } from '../../core/scene/scene.ts'
import type { Intrinsics } from '../../core/vision/frame.ts'
import { toCamera, toTable, type TableFrame } from '../../core/vision/table-frame.ts'
import { plus, turned } from '../../core/vision/vectors.ts'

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

/** Of the objects whose circles hold the pixel, the one whose middle is nearest. */
export function objectAt({ table, intrinsics }: Projection, scene: Scene, [x, y]: Pixel): SceneObject | undefined {
  const hits = scene.objects.flatMap((object) => {
    const { cx, cy, r } = circleRound(object, table, intrinsics)
    const gap = Math.hypot(cx - x, cy - y)
    return gap < r ? { object, gap } : []
  })
  return hits.sort((a, b) => a.gap - b.gap)[0]?.object
}

/** Metres above the table, and beyond its edges, that a close-up keeps in view. */
const [HEADROOM, SURROUND] = [0.16, 0.02]

/** The part of a picture that holds the table and what stands on it. With no table, all of it. */
export function cropRound(
  table: TableFrame | undefined,
  intrinsics: Intrinsics,
): Record<'left' | 'top' | 'width' | 'height', number> {
  const whole = { left: 0, top: 0, width: intrinsics.width, height: intrinsics.height }
  if (!table) return whole
  const [x, y] = table.extent
  const corners = edgesOf({
    position: [x / 2, y / 2, HEADROOM / 2],
    size: [x + 2 * SURROUND, y + 2 * SURROUND, HEADROOM],
  })
    .flat()
    .map((corner) => pixelOf({ table, intrinsics }, corner))
  const [[left, width], [top, height]] = [whole.width, whole.height].map((side, axis) => {
    const places = corners.map((corner) => Math.min(side, Math.max(0, corner[axis])))
    return [Math.min(...places), Math.max(...places) - Math.min(...places)]
  })
  return width > 0 && height > 0 ? { left, top, width, height } : whole
}
