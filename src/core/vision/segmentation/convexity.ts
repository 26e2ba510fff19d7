import { isInner, someCells, type Part } from '../parts/part.ts'
import type { Surface } from '../parts/surface.ts'
import { squaredGap } from '../vectors.ts'

/** Lines drawn between two parts. If they are one convex thing, none runs above its surface at either end. */
export const CHORDS = 48
/** The share of chords that may speak against two parts being one. */
export const DOUBT = 0.15
/** Metres, and radians, by which a point and a normal may be wrong. */
const NOISE = 0.003
const TILT = 0.06

/** The cells from which chords are drawn. */
export const endsOf = (surface: Surface, part: Part): number[] =>
  someCells(part, CHORDS).filter((cell) => isInner(surface, cell))

export const chordsBetween = (first: number[], second: number[]): [number, number][] =>
  first.length && second.length
    ? Array.from({ length: CHORDS }, (_, chord) => [first[chord % first.length], second[(7 * chord) % second.length]])
    : []

/** How far cell `b` is above the plane that touches the surface at `a`. */
export function riseOver({ xyz, normals }: Surface, a: number, b: number): number {
  let rise = 0
  for (let axis = 0; axis < 3; axis++) rise += (xyz[3 * b + axis] - xyz[3 * a + axis]) * normals[3 * a + axis]
  return rise
}

/** The share of the chords that lie in one face. Nothing if the two parts together are not convex. */
export function flushShare(surface: Surface, chords: [number, number][]): number | undefined {
  const { xyz, normals } = surface
  let flush = 0
  let dented = 0
  for (const [a, b] of chords) {
    const rise = riseOver(surface, a, b)
    const fall = riseOver(surface, b, a)
    const slack = NOISE + TILT * Math.sqrt(squaredGap(xyz, a, b))
    if (Math.max(rise, fall) > 2 * slack && ++dented > DOUBT * CHORDS) return undefined
    if (Math.min(rise, fall) > -slack && Math.max(rise, fall) < slack && squaredGap(normals, a, b) < 0.1) flush++
  }
  return flush / CHORDS
}
