import { dot, lengthOf, minus, pointAt } from '../vectors.ts'
import { isInner, someCells, type Part } from './part.ts'
import type { Surface } from './surface.ts'

const SAMPLE = 300
/** The normals of a round thing miss its axis by less than this share of its radius. */
const ROUND = 0.25
/** A part whose `squareness` is above this has flat sides. */
export const SQUARE = 0.5
/** Metres. A wider curve is a plane with a ripple in it. */
const MAX_RADIUS = 0.2

/** The turn about z, within 45 degrees either way, that squares the part's upright faces with the axes, and how square they are, from 0 to 1. */
export function facesOf({ normals }: Surface, part: Part): { yaw: number; squareness: number } {
  let [cos, sin, most] = [0, 0, 0]
  for (const cell of someCells(part, SAMPLE)) {
    // The fourth power of x + iy is the same for all four sides of a box.
    const real = normals[3 * cell] ** 2 - normals[3 * cell + 1] ** 2
    const imaginary = 2 * normals[3 * cell] * normals[3 * cell + 1]
    cos += real * real - imaginary * imaginary
    sin += 2 * real * imaginary
    most += real * real + imaginary * imaginary
  }
  return { yaw: Math.atan2(sin, cos) / 4, squareness: Math.hypot(cos, sin) / most }
}

/** Of a ball, or of a can, mug or bowl that stands upright. */
export interface Axis {
  x: number
  y: number
  /** At its widest. */
  radius: number
  /** Whether the part is the inside of the wall. */
  isHollow: boolean
}

export function distanceFrom(axis: Pick<Axis, 'x' | 'y'>, xyz: Float32Array, cell: number): number {
  return Math.sqrt((xyz[3 * cell] - axis.x) ** 2 + (xyz[3 * cell + 1] - axis.y) ** 2)
}

/** The upright line that all the normals pass through, if there is one. */
export function axisOf(surface: Surface, part: Part): Axis | undefined {
  if (facesOf(surface, part).squareness > SQUARE) return undefined
  const { xyz, normals } = surface
  const sample = someCells(part, SAMPLE)
  let cells = sample.filter((cell) => isInner(surface, cell) && Math.abs(normals[3 * cell + 2]) < 0.9)
  if (cells.length < Math.max(20, sample.length / 8)) return undefined
  const axis = { x: 0, y: 0 }
  const miss = (cell: number): number =>
    normals[3 * cell] * (xyz[3 * cell + 1] - axis.y) - normals[3 * cell + 1] * (xyz[3 * cell] - axis.x)
  const steep = cells
  // The second fit leaves out what the first suits least, such as a handle.
  for (let fit = 0; fit < 2; fit++) {
    let [xx, xy, yy, xm, ym] = [0, 0, 0, 0, 0]
    for (const cell of cells) {
      const [x, y, moment] = [-normals[3 * cell + 1], normals[3 * cell], miss(cell)]
      xx += x * x
      xy += x * y
      yy += y * y
      xm += x * moment
      ym += y * moment
    }
    const determinant = xx * yy - xy * xy
    if (determinant < 0.04 * (xx + yy) ** 2) return undefined
    axis.x += (yy * xm - xy * ym) / determinant
    axis.y += (xx * ym - xy * xm) / determinant
    const limit = (2 * steep.reduce((sum, cell) => sum + Math.abs(miss(cell)), 0)) / steep.length
    cells = steep.filter((cell) => Math.abs(miss(cell)) <= limit)
  }
  let [misses, outward, reach] = [0, 0, 0]
  for (const cell of cells) {
    const along = normals[3 * cell] * (xyz[3 * cell] - axis.x) + normals[3 * cell + 1] * (xyz[3 * cell + 1] - axis.y)
    misses += Math.abs(miss(cell))
    reach += Math.abs(along)
    outward += along
  }
  const radius = new Float32Array(cells.map((cell) => distanceFrom(axis, xyz, cell))).sort()[
    Math.floor(0.95 * cells.length)
  ]
  return misses < ROUND * reach && radius < MAX_RADIUS ? { ...axis, radius, isHollow: outward < 0 } : undefined
}

/** About 0.5 for a ball or a block, 0 for a plane, and below 0 for a hollow. */
export function bulgeOf({ xyz, normals }: Surface, part: Part): number {
  let [outward, reach] = [0, 0]
  for (const cell of someCells(part, SAMPLE / 4)) {
    const offset = minus(pointAt(xyz, cell), part.centre)
    outward += dot(offset, pointAt(normals, cell))
    reach += lengthOf(offset)
  }
  return outward / reach
}
