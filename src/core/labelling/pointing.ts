import type { SceneObject } from '../scene/scene.ts'
import type { Intrinsics } from '../vision/frame.ts'
import { toCamera, type TableFrame } from '../vision/table-frame.ts'

/** How a sentence about circled objects starts. The writer finishes it. */
export const POINTING_PROMPT = 'Please pick up the '

export const isUnfinished = (text: string): boolean => ['', POINTING_PROMPT.trim()].includes(text.trim())

/** In the pixels of a picture of the table. */
export function circleRound(
  { position, size }: SceneObject,
  table: TableFrame,
  { fx, fy, cx, cy }: Intrinsics,
): { cx: number; cy: number; r: number } {
  const [x, y, z] = toCamera(table, position)
  return { cx: (fx * x) / z + cx, cy: (fy * y) / z + cy, r: (fx * Math.hypot(...size)) / 2 / Math.abs(z) }
}
