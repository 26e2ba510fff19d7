import { fromHsvCone, toHsvCone } from '../concepts/spaces/colour.ts'
import type { Vec3 } from '../scene/scene.ts'
import { isInner, someCells, type Part } from './parts.ts'
import type { Surface } from './surface.ts'
import { lengthOf, median, minus, pointAt, scaled } from './vectors.ts'

const SAMPLE = 100
/** Added to a colour's length, since the hue of a dark one is mostly noise. */
const DARK = 30
const SHADE = 1.5
const TINT = 0.12

/** The median in the HSV cone, which highlights, print and what bleeds in at the outline do not move. */
function medianColour(colours: Vec3[]): Vec3 {
  const points = colours.map(toHsvCone)
  return fromHsvCone([0, 1, 2].map((axis) => median(points.map((point) => point[axis]))))
}

/** Whether two colours could be one paint in more and less light. */
export function isLike(a: Vec3, b: Vec3): boolean {
  const [first, second] = [lengthOf(a) + DARK, lengthOf(b) + DARK]
  return (
    Math.max(first, second) < SHADE * Math.min(first, second) &&
    lengthOf(minus(scaled(a, 1 / first), scaled(b, 1 / second))) < TINT
  )
}

export function colourOf(surface: Surface, part: Part): Vec3 | undefined {
  const { rgb } = surface
  const cells = someCells(part, SAMPLE)
  const inner = cells.filter((cell) => isInner(surface, cell))
  return rgb && medianColour((inner.length > 0 ? inner : cells).map((cell) => pointAt(rgb, cell)))
}
