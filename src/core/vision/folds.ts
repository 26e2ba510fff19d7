import { colourOf, isLike } from './colour.ts'
import { Groups } from './groups.ts'
import { ownersOf, regrouped, type Part } from './parts.ts'
import type { Surface } from './surface.ts'
import { dot, lengthOf, minus, pointAt } from './vectors.ts'

/** Cells from a border at which the surface is clear of it. */
const CLEAR_OF = 3
/** The sine of the most by which each side may rise above the other's plane. */
const FOLD = 0.3
/** Cells along the shortest border that counts. */
const SHORTEST = 6

/** Joins parts of one colour that meet at a shallow fold, such as a dent or a ripple in the depth image. */
export function joinFolds(surface: Surface, parts: Part[]): Part[] {
  const { links, xyz, normals, count } = surface
  const owners = ownersOf(surface, parts)
  const walk = (cell: number, side: number): number => {
    for (let step = 0; step < CLEAR_OF; step++) cell = links[4 * cell + side]
    return cell
  }
  const borders = new Map<number, { length: number; rise: number }>()
  for (let cell = 0; cell < count; cell++) {
    for (let side = 0; side < 4; side += 2) {
      const other = links[4 * cell + side]
      if (owners[other] === owners[cell] || owners[cell] < 0) continue
      const [a, b] = [walk(other, side), walk(cell, side + 1)]
      const offset = minus(pointAt(xyz, b), pointAt(xyz, a))
      const key = Math.min(owners[cell], owners[other]) * parts.length + Math.max(owners[cell], owners[other])
      const border = borders.get(key) ?? { length: 0, rise: 0 }
      border.length++
      border.rise += Math.max(0, dot(offset, pointAt(normals, a)), -dot(offset, pointAt(normals, b))) / lengthOf(offset)
      borders.set(key, border)
    }
  }
  const groups = new Groups(parts.length)
  for (const [key, { length, rise }] of borders) {
    if (length < SHORTEST || rise > FOLD * length) continue
    const pair = [Math.floor(key / parts.length), key % parts.length]
    const [first, second] = pair.map((at) => colourOf(surface, parts[at]))
    if (first && second && isLike(first, second)) groups.join(pair[0], pair[1])
  }
  return regrouped(surface, parts, groups)
}
