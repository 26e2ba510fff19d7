import type { Vec3 } from '../../scene/scene.ts'
import { colourOf, isLike, isOnePaint, isPlain } from '../parts/colour.ts'
import { partOf, type Part } from '../parts/part.ts'
import type { Surface } from '../parts/surface.ts'
import { pointAt } from '../vectors.ts'

/** The least share of a part that the hand, and what it holds, must each have. */
const SHARE = 0.2
/** The share of each that must be of one colour: a print may have the colour of skin in it too. */
const PLAIN = 0.5

/** Skin of any tone is a dull orange. */
export function isSkin([red, green, blue]: Vec3): boolean {
  const chroma = red - blue
  return chroma > 0.15 * red && chroma < 0.6 * red && green - blue > 0.15 * chroma && green - blue < 0.65 * chroma
}

/** Fingers wrap a thing with no crease that a camera can see. If this part is both, gives the thing. */
export function outOfHand(surface: Surface, { cells }: Part): Part | undefined {
  const { rgb, links } = surface
  if (!rgb) return undefined
  const skin = new Set(cells.filter((cell) => isSkin(pointAt(rgb, cell))))
  if (Math.abs(skin.size / cells.length - 0.5) > 0.5 - SHARE) return undefined

  // Nails, shadows and highlights are not skin either, but they are small.
  const rest = new Set(cells.filter((cell) => !skin.has(cell)))
  let largest: number[] = []
  for (const first of rest) {
    const patch = [first]
    rest.delete(first)
    for (const cell of patch)
      for (const next of links.subarray(4 * cell, 4 * cell + 4)) if (rest.delete(next)) patch.push(next)
    if (patch.length > largest.length) largest = patch
  }
  if (largest.length < SHARE * cells.length) return undefined
  const [hand, thing] = [skin, largest].map((some) => partOf(surface, Int32Array.from(some)))
  return isPlain(surface, hand, PLAIN) && isPlain(surface, thing, PLAIN) ? thing : undefined
}

/** Fingers are too thin to be parts of their own, but on a plain thing they show by having the arm's colour. */
export function withoutFingers(surface: Surface, part: Part, arm: Part): Part {
  const colour = colourOf(surface, arm)
  if (!colour || isOnePaint(surface, part, arm) || !isPlain(surface, part, PLAIN)) return part
  const cells = part.cells.filter((cell) => !isLike(pointAt(surface.rgb!, cell), colour))
  return cells.length > PLAIN * part.cells.length ? partOf(surface, cells) : part
}
