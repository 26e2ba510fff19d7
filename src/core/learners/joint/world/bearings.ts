import type { SceneObject, Vec3 } from '../../../scene/scene.ts'
import { widthOf } from '../../../scene/support.ts'

/** In widths: the bounds between level with something, half a step from it, one step, two, and further. */
const BOUNDS = [0.25, 0.8, 1.5, 2.6]
const STEPS = Array.from({ length: 2 * BOUNDS.length + 1 }, (_, index) => index - BOUNDS.length)
const ONE_STEP = 2

/** Where a point lies from an object: its steps along each axis, and which way it lies if it is near. */
export const BEARINGS = [
  ...STEPS.map((steps) => `x ${steps}`),
  ...STEPS.map((steps) => `y ${steps}`),
  ...[-1, 0, 1].flatMap((x) => [-1, 0, 1].map((y) => `beside ${x} ${y}`)),
  'apart',
]

function stepsAlong(widths: number): number {
  let steps = 0
  while (Math.abs(widths) > BOUNDS[steps]) steps++
  return widths < 0 ? -steps : steps
}

/** Three indexes of `BEARINGS`. */
export function bearingsOf(point: Vec3, from: SceneObject): number[] {
  const x = stepsAlong((point[0] - from.position[0]) / widthOf(from))
  const y = stepsAlong((point[1] - from.position[1]) / widthOf(from))
  const isBeside = Math.max(Math.abs(x), Math.abs(y)) <= ONE_STEP
  const way = isBeside ? 2 * STEPS.length + 3 * (Math.sign(x) + 1) + Math.sign(y) + 1 : BEARINGS.length - 1
  return [x + BOUNDS.length, STEPS.length + y + BOUNDS.length, way]
}
