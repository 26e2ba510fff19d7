import { fromHsvCone, toHsvCone } from '../../concepts/spaces/colour.ts'
import type { Vec3 } from '../../scene/scene.ts'
import { lengthOf, median, pointAt } from '../vectors.ts'
import { isInner, someCells, type Part } from './part.ts'
import type { Surface } from './surface.ts'

const SAMPLE = 100
/** Added to a colour's length, since the hue of a dark one is mostly noise. */
const DARK = 30
/** Light changes a paint's brightness by less than this factor, and its direction in RGB by less than these radians. */
const SHADE = 1.5
const TINT = 0.09
/** The share of a plain thing that has its usual colour. The rest is shadow, highlight and outline. */
const PLAIN = 0.8

/** The median in the HSV cone, which highlights, print and what bleeds in at the outline do not move. */
export function medianColour(colours: Vec3[]): Vec3 {
  const points = colours.map(toHsvCone)
  return fromHsvCone([0, 1, 2].map((axis) => median(points.map((point) => point[axis]))))
}

/** Whether two colours could be one paint in more and less light. */
export function isLike(a: Vec3, b: Vec3): boolean {
  const first = lengthOf(a) + DARK
  const second = lengthOf(b) + DARK
  let tint = 0
  for (let channel = 0; channel < 3; channel++) tint += (a[channel] / first - b[channel] / second) ** 2
  return Math.max(first, second) < SHADE * Math.min(first, second) && tint < TINT * TINT
}

/** A point for a colour, such that the bounds of `isLike` in tint and in shade are about equally far from it. */
export function toneOf(colour: Vec3): Vec3 {
  const length = lengthOf(colour) + DARK
  const shade = (TINT * Math.log(length)) / Math.log(SHADE) / Math.sqrt(3)
  return [colour[0] / length + shade, colour[1] / length + shade, colour[2] / length + shade]
}

/** From a sample of its cells, inside the outline where there is an inside. */
function paintOf(surface: Surface, part: Part): Part['paint'] {
  const { rgb } = surface
  if (!rgb || part.paint) return part.paint
  const cells = someCells(part, SAMPLE)
  const inner = cells.filter((cell) => isInner(surface, cell))
  const colours = (inner.length > 0 ? inner : cells).map((cell) => pointAt(rgb, cell))
  const colour = medianColour(colours)
  return (part.paint = { colour, share: colours.filter((one) => isLike(one, colour)).length / colours.length })
}

export const colourOf = (surface: Surface, part: Part): Vec3 | undefined => paintOf(surface, part)?.colour

/** Whether two parts are seen to have the same colour. */
export function isOnePaint(surface: Surface, a: Part, b: Part): boolean {
  const [first, second] = [colourOf(surface, a), colourOf(surface, b)]
  return first !== undefined && second !== undefined && isLike(first, second)
}

/** Whether this share of it is seen to be of one colour. */
export const isPlain = (surface: Surface, part: Part, share = PLAIN): boolean =>
  (paintOf(surface, part)?.share ?? 0) > share
