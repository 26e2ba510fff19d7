import { isOnePaint } from './colour.ts'
import { Groups } from './groups.ts'
import { ownersOf, regrouped, type Part } from './parts.ts'
import { bulgeOf } from './pose.ts'
import type { Surface } from './surface.ts'
import { dot, lengthOf, minus, pointAt } from './vectors.ts'

/** Cells from a border at which the surface is clear of it. */
const CLEAR_OF = 3
/** The sine of the most by which each side may rise above the other's plane. */
const FOLD = 0.25
/** The same, whatever their colours. */
const RIPPLE = 0.12
/** The same, for two parts that are themselves this hollow. */
const BOWL = 0.5
const HOLLOW = -0.05
/** Cells along the shortest border that counts. */
const SHORTEST = 6

/** Joins parts of one colour that meet at a shallow fold, such as a dent or a ripple in the depth image. */
export function joinFolds(surface: Surface, parts: Part[]): Part[] {
  const { links, xyz, normals, count, grid, places, columns } = surface
  const owners = ownersOf(surface, parts)
  const walk = (cell: number, side: number): number => {
    for (let step = 0; step < CLEAR_OF; step++) cell = links[4 * cell + side]
    return cell
  }
  const riseBetween = (a: number, b: number): number => {
    const offset = minus(pointAt(xyz, b), pointAt(xyz, a))
    return Math.max(0, dot(offset, pointAt(normals, a)), -dot(offset, pointAt(normals, b))) / lengthOf(offset)
  }
  const borders = new Map<number, { length: number; rise: number }>()
  for (let cell = 0; cell < count; cell++) {
    for (let side = 0; side < 4; side += 2) {
      const other = grid[places[cell] - (side ? columns : 1)]
      if (other < 0 || owners[other] === owners[cell] || owners[cell] < 0 || owners[other] < 0) continue
      const key = Math.min(owners[cell], owners[other]) * parts.length + Math.max(owners[cell], owners[other])
      const border = borders.get(key) ?? { length: 0, rise: 0 }
      border.length++
      border.rise += links[4 * cell + side] === other ? riseBetween(walk(other, side), walk(cell, side + 1)) : 1
      borders.set(key, border)
    }
  }
  const groups = new Groups(parts.length)
  for (const [key, { length, rise }] of borders) {
    if (length < SHORTEST || rise > BOWL * length) continue
    const [a, b] = [Math.floor(key / parts.length), key % parts.length]
    const isShallow = rise < FOLD * length || Math.max(bulgeOf(surface, parts[a]), bulgeOf(surface, parts[b])) < HOLLOW
    if (rise < RIPPLE * length || (isShallow && isOnePaint(surface, parts[a], parts[b]))) groups.join(a, b)
  }
  return regrouped(surface, parts, groups)
}
