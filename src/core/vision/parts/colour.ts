import { fromHsvCone, toHsvCone } from '../../concepts/spaces/colour.ts'
import type { Vec3 } from '../../scene/scene.ts'
import { isInner, someCells, type Part } from './part.ts'
import type { Surface } from './surface.ts'
import { lengthOf, median, minus, pointAt, scaled } from '../vectors.ts'

const SAMPLE = 100
/** Added to a colour's length, since the hue of a dark one is mostly noise. */
const DARK = 30
const SHADE = 1.5
const PLAIN = 0.8
const TINT = 0.09

/** The median in the HSV cone, which highlights, print and what bleeds in at the outline do not move. */
export function medianColour(colours: Vec3[]): Vec3 {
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

/** A point for a colour, such that the bounds of `isLike` in tint and in shade are about equally far from it. */
export function toneOf(colour: Vec3): Vec3 {
  const length = lengthOf(colour) + DARK
  const shade = (TINT * Math.log(length)) / Math.log(SHADE) / Math.sqrt(3)
  return [colour[0] / length + shade, colour[1] / length + shade, colour[2] / length + shade]
}

/** A sample, from inside the outline where there is an inside. */
function coloursOf(surface: Surface, rgb: Uint8Array, part: Part): Vec3[] {
  const cells = someCells(part, SAMPLE)
  const inner = cells.filter((cell) => isInner(surface, cell))
  return (inner.length > 0 ? inner : cells).map((cell) => pointAt(rgb, cell))
}

export function colourOf(surface: Surface, part: Part): Vec3 | undefined {
  return surface.rgb && (part.colour ??= medianColour(coloursOf(surface, surface.rgb, part)))
}

/** Whether two parts are seen to have the same colour. */
export function isOnePaint(surface: Surface, a: Part, b: Part): boolean {
  const [first, second] = [colourOf(surface, a), colourOf(surface, b)]
  return first !== undefined && second !== undefined && isLike(first, second)
}

/** Whether this share of it is seen to be of one colour. */
export function isPlain(surface: Surface, part: Part, share = PLAIN): boolean {
  if (!surface.rgb) return false
  const colours = coloursOf(surface, surface.rgb, part)
  const usual = colourOf(surface, part)!
  return colours.filter((colour) => isLike(colour, usual)).length > share * colours.length
}
