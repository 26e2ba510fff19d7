import { DisjointSets } from '../disjoint-sets.ts'
import { isOnePaint, isPlain } from '../parts/colour.ts'
import { bulgeOf } from '../parts/form.ts'
import { joined, ownersOf, type Part } from '../parts/part.ts'
import type { Surface } from '../parts/surface.ts'
import { squaredGap } from '../vectors.ts'
import { chordsBetween, endsOf, flushShare, riseOver } from './convexity.ts'

/** Cells from a border at which the surface is clear of it. */
const CLEAR_OF = 3
/** The sine of the most by which each side may rise above the other's plane: in a convex whole, and in a bowl. */
const FOLD = 0.25
const BOWL = 0.5
/** The same for the lip of a lid, which has at most this share of the area. */
const LIP = 0.7
const LID = 0.3
/** A part that bulges less than this is the inside of something. */
const HOLLOW = -0.05
/** Cells along the shortest border that counts. */
const SHORTEST = 6

function isFold(surface: Surface, a: Part, b: Part, rise: number): boolean {
  if (rise < BOWL && isOnePaint(surface, a, b)) {
    if (Math.max(bulgeOf(surface, a), bulgeOf(surface, b)) < HOLLOW) return true
    if (rise < FOLD && isPlain(surface, a) && isPlain(surface, b)) return true
  }
  if (rise > (Math.min(a.area, b.area) < LID * Math.max(a.area, b.area) ? LIP : FOLD)) return false
  return flushShare(surface, chordsBetween(endsOf(surface, a), endsOf(surface, b))) !== undefined
}

/** Joins parts that meet at a shallow fold, such as a dent or a ripple in the depth image, if `mayJoin` allows. */
export function joinFolds(surface: Surface, parts: Part[], mayJoin?: typeof isOnePaint): Part[] {
  const { links, xyz, count, grid, places, columns } = surface
  const owners = ownersOf(surface, parts)
  const walk = (cell: number, side: number): number => {
    for (let step = 0; step < CLEAR_OF; step++) cell = links[4 * cell + side]
    return cell
  }
  const riseBetween = (a: number, b: number): number =>
    Math.max(0, riseOver(surface, a, b), riseOver(surface, b, a)) / Math.sqrt(squaredGap(xyz, a, b))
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
  const groups = new DisjointSets(parts.length)
  const grown = [...parts]
  for (const [key, { length, rise }] of [...borders].sort(([, a], [, b]) => b.length - a.length)) {
    const [a, b] = [Math.floor(key / parts.length), key % parts.length].map((at) => groups.rootOf(at))
    if (a === b || length < SHORTEST || mayJoin?.(surface, grown[a], grown[b]) === false) continue
    if (!isFold(surface, grown[a], grown[b], rise / length)) continue
    groups.join(a, b)
    grown[a] = joined(surface, [grown[a], grown[b]])
  }
  return grown.filter((_, at) => groups.rootOf(at) === at)
}
