import { isOnePaint } from '../parts/colour.ts'
import { axisOf, bulgeOf, distanceFrom, type Axis } from '../parts/form.ts'
import { joined, someCells, type Part } from '../parts/part.ts'
import type { Surface } from '../parts/surface.ts'

/** Metres by which the two sides of a wall, or of a rim, may seem to differ. */
const SLACK = 0.015
/** What bulges more than this inside a vessel is its content. */
const BULGE = 0.15
/** How far the outside may go on below what shows of the inside. */
const FOOT = 0.07
/** The most that a handle juts out, in metres, and shows, in square metres. */
const HANDLE_REACH = 0.05
const HANDLE_AREA = 0.0012

/** The little of a flared bowl's outside that shows under its rim. It is in shadow, so its colour tells nothing. */
function isOutside({ normals }: Surface, inside: Part, other: Part, cells: number[]): boolean {
  const upward = cells.reduce((sum, cell) => sum + normals[3 * cell + 2], 0)
  return upward < 0 && other.high[2] > inside.low[2] && other.low[2] > inside.low[2] - FOOT
}

/** Whether `other` is more of the same round thing, rather than what it holds or stands on. */
function belongs(surface: Surface, wall: Part, axis: Axis, other: Part): boolean {
  const gap = Math.hypot(other.centre[0] - axis.x, other.centre[1] - axis.y)
  if (
    other.high[2] > wall.high[2] + SLACK ||
    other.high[2] < wall.low[2] - (axis.isHollow ? SLACK : 0) ||
    gap > axis.radius + HANDLE_REACH
  )
    return false
  const cells = someCells(other, 60)
  const distances = cells.map((cell) => distanceFrom(axis, surface.xyz, cell)).sort((a, b) => a - b)
  const [middle, far] = [0.5, 0.9].map((share) => distances[Math.floor(share * cells.length)])
  if (far > axis.radius + SLACK) {
    const hangs = other.low[2] > wall.low[2] + SLACK / 2 && distances[0] < axis.radius + 2 * SLACK
    const isWallToo = distances.filter((distance) => distance < axis.radius + SLACK / 3).length > cells.length / 3
    if (isWallToo && far < axis.radius + HANDLE_REACH && isOnePaint(surface, wall, other)) return true
    return hangs && other.area < HANDLE_AREA && far < axis.radius + HANDLE_REACH
  }
  if (other.high[2] > wall.high[2] - SLACK && middle > 0.7 * axis.radius) return true
  if (axis.isHollow && isOutside(surface, wall, other, cells)) return true
  return other.centre[2] > wall.low[2] - (axis.isHollow ? SLACK : 0) && bulgeOf(surface, other) < BULGE
}

/** A mug or bowl is not convex: its outside, inside, floor and handle are parts of their own, round one axis. */
export function joinVessels(surface: Surface, parts: Part[]): Part[] {
  const left = new Set(parts.toSorted((a, b) => b.area - a.area))
  // A set's loop also visits what is added to it, so a vessel that has grown is fitted again.
  for (const wall of left) {
    const axis = left.size > 1 ? axisOf(surface, wall) : undefined
    const rest = axis ? [...left].filter((other) => other !== wall && belongs(surface, wall, axis, other)) : []
    if (rest.length === 0) continue
    for (const part of [wall, ...rest]) left.delete(part)
    left.add(joined(surface, [wall, ...rest]))
  }
  return [...left]
}
