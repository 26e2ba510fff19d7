import type { Vec3 } from '../scene/scene.ts'
import { isInner, ownersOf, partOf, partsOf, someCells, spread, type Part } from './parts.ts'
import { yawOfFaces } from './pose.ts'
import type { Surface } from './surface.ts'

/** Metres. A thinner slice of another colour is a lid or a label. */
const THINNEST = 0.02
const BIN = 0.002
/** Cells this near a seam go to the side whose colour they have. */
const MARGIN = 0.006
/** The share of the way round a part that a seam must run. */
const SEAM = 0.7
/** A part with changes of colour at a larger share of its cells is printed, and they mean nothing. */
const PRINTED = 0.06
/** Of the brightness. */
const CHANGE = 0.18

function differs(rgb: Uint8Array, a: number, b: number): boolean {
  let [change, level] = [0, 60]
  for (let channel = 0; channel < 3; channel++) {
    change += Math.abs(rgb[3 * a + channel] - rgb[3 * b + channel])
    level += Math.max(rgb[3 * a + channel], rgb[3 * b + channel])
  }
  return change > CHANGE * level
}

/** Whether the colour changes across the cell, from side to side (0) or from top to bottom (2). */
const changesAt = ({ links, rgb }: Surface, cell: number, side: number): boolean =>
  differs(rgb!, links[4 * cell + side], links[4 * cell + side + 1])

const along = (values: Float32Array, cell: number, [x, y, z]: Vec3): number =>
  values[3 * cell] * x + values[3 * cell + 1] * y + values[3 * cell + 2] * z

/** Where a plane across this direction best follows a change of colour, and over what share of its length. */
function bestSeam(surface: Surface, cells: number[], direction: Vec3): { direction: Vec3; at: number; share: number } {
  const { xyz, normals, links } = surface
  let [low, high] = [Infinity, -Infinity]
  for (const cell of cells) {
    low = Math.min(low, along(xyz, cell, direction))
    high = Math.max(high, along(xyz, cell, direction))
  }
  const bins = Math.ceil((high - low) / BIN)
  const [crossings, changes] = [new Int32Array(bins), new Int32Array(bins)]
  for (const cell of cells) {
    if (Math.abs(along(normals, cell, direction)) > 0.5 || !isInner(surface, cell)) continue
    for (let side = 0; side < 4; side += 2) {
      const from = (along(xyz, links[4 * cell + side], direction) - low) / BIN
      const to = (along(xyz, links[4 * cell + side + 1], direction) - low) / BIN
      const change = Number(changesAt(surface, cell, side))
      for (let bin = Math.ceil(Math.min(from, to)); bin < Math.max(from, to); bin++) {
        crossings[bin]++
        changes[bin] += change
      }
    }
  }
  const best = { direction, at: 0, share: 0 }
  for (let bin = THINNEST / BIN; bin < bins - THINNEST / BIN; bin++) {
    const share = changes[bin] / (crossings[bin] + 2)
    if (share > best.share) [best.at, best.share] = [low + bin * BIN, share]
  }
  return best
}

/** The share of the part's cells at which the colour changes on a flat surface. */
function busyness(surface: Surface, part: Part): number {
  const { normals, links } = surface
  const cells = someCells(part, 400)
  let busy = 0
  for (const cell of cells) {
    for (let side = 0; side < 4; side += 2) {
      const [a, b] = [links[4 * cell + side], links[4 * cell + side + 1]]
      if (!changesAt(surface, cell, side) || !isInner(surface, a) || !isInner(surface, b)) continue
      if (along(normals, a, [normals[3 * b], normals[3 * b + 1], normals[3 * b + 2]]) > 0.96) busy += 0.5
    }
  }
  return busy / cells.length
}

function cut(surface: Surface, part: Part): Part[] {
  const busy = busyness(surface, part)
  if (busy === 0 || busy > 2 * PRINTED) return [part]
  const yaw = yawOfFaces(surface, part)
  const directions: Vec3[] = [
    [0, 0, 1],
    [Math.cos(yaw), Math.sin(yaw), 0],
    [-Math.sin(yaw), Math.cos(yaw), 0],
  ]
  const { direction, at, share } = directions
    .map((axis) => bestSeam(surface, part.cells, axis))
    .reduce((best, seam) => (seam.share > best.share ? seam : best))
  if (share < SEAM) return [part]
  const pieces = [-1, 1].flatMap((sign) => {
    const cells = part.cells.filter((cell) => sign * (along(surface.xyz, cell, direction) - at) > MARGIN)
    return cut(surface, partOf(surface, cells))
  })
  return pieces.every((piece) => busyness(surface, piece) < PRINTED / 2) ? pieces : [part]
}

/** Blocks set flush together make one convex shape. Only a straight change from one plain colour to another parts them. */
export function splitAtSeams(surface: Surface, parts: Part[]): Part[] {
  const { rgb } = surface
  const pieces = rgb ? parts.flatMap((part) => cut(surface, part)) : parts
  if (pieces.length === parts.length) return parts
  const owners = ownersOf(surface, pieces)
  spread(surface, owners, (from, to) => !differs(rgb!, from, to))
  spread(surface, owners)
  return partsOf(surface, owners)
}
