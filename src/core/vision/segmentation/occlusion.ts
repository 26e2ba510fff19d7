import { DisjointSets } from '../disjoint-sets.ts'
import { joined, ownersOf, type Part } from '../parts/part.ts'
import { CLEAR, type Surface } from '../parts/surface.ts'
import { lengthOf, minus, pointAt } from '../vectors.ts'
import { CHORDS, chordsBetween, DOUBT, endsOf, flushShare } from './convexity.ts'

/** Places looked at along each chord. */
const STEPS = 12
/** Metres between the centres of two parts of one object, at most. */
const FURTHEST = 0.3
/** Metres within which a point is on a surface. */
const NEAR = 0.006
/** Shares of the chords between two parts: those that must lie in a face, and those that must be hidden. */
const FLUSH = 0.12
const HIDDEN = 0.4

/** What lies between two cells in the picture: something else in front, a gap or something level with them, or nothing. */
function lookAlong(surface: Surface, owners: Int32Array, a: number, b: number): 'hidden' | 'broken' | 'direct' {
  const { grid, places, columns, widths } = surface
  const [fromX, toX] = [places[a] % columns, places[b] % columns]
  const [fromY, toY] = [(places[a] - fromX) / columns, (places[b] - toX) / columns]
  const range = lengthOf(minus(pointAt(surface.xyz, a), surface.camera))
  let [covered, level] = [0, 0]
  for (let step = 1; step < STEPS; step++) {
    const share = step / STEPS
    const cell = grid[Math.round(fromY + share * (toY - fromY)) * columns + Math.round(fromX + share * (toX - fromX))]
    if (cell === CLEAR) return 'broken'
    if (cell < 0 || owners[cell] === owners[a] || owners[cell] === owners[b]) continue
    // A cell's width is in proportion to its range, whose inverse runs evenly along a line.
    const behind = ((widths[cell] - 1 / ((1 - share) / widths[a] + share / widths[b])) / widths[a]) * range
    if (behind > 2 * NEAR) return 'broken'
    if (behind > -NEAR) level++
    else covered++
  }
  return level > covered ? 'broken' : covered > 0 ? 'hidden' : 'direct'
}

/** Whether the two could be one convex thing, with a face that goes on behind something else. */
function continues(surface: Surface, owners: Int32Array, first: number[], second: number[]): boolean {
  const chords = chordsBetween(first, second)
  if ((flushShare(surface, chords) ?? 0) < FLUSH) return false
  const sights = chords.map(([a, b]) => lookAlong(surface, owners, a, b))
  const share = (kind: string): number => sights.filter((sight) => sight === kind).length / CHORDS
  return share('hidden') > HIDDEN && share('broken') < DOUBT
}

/** Joins the parts of an object that something in front of it cuts in two. */
export function joinOccluded(surface: Surface, parts: Part[]): Part[] {
  const owners = ownersOf(surface, parts)
  const samples = parts.map((part) => endsOf(surface, part))
  const groups = new DisjointSets(parts.length)
  for (let a = 0; a < parts.length; a++) {
    for (let b = 0; b < a; b++) {
      if (lengthOf(minus(parts[a].centre, parts[b].centre)) > FURTHEST) continue
      if (continues(surface, owners, samples[a], samples[b])) groups.join(a, b)
    }
  }
  return Array.from(Map.groupBy(parts, (_, at) => groups.rootOf(at)).values(), (group) => joined(surface, group))
}
