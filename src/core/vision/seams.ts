import type { Vec3 } from '../scene/scene.ts'
import { isPlain } from './colour.ts'
import { isInner, ownersOf, partOf, regrown, someCells, spread, type Part } from './parts.ts'
import { facesOf } from './pose.ts'
import type { Surface } from './surface.ts'

/** Metres. A thinner slice of another colour is a lid or a label. */
const THINNEST = 0.02
const BIN = 0.002
/** Cells this near a seam go to the side whose colour they have. */
const MARGIN = 0.006
/** The share of the way round a part that a seam must run. */
const SEAM = 0.7
/** A part with this share of one colour has no other block in it. */
const ONE_COLOUR = 0.93
const SEAM_CELLS = 10
const SAMPLE = 500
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

const along = (values: Float32Array, cell: number, direction: Vec3): number =>
  values[3 * cell] * direction[0] + values[3 * cell + 1] * direction[1] + values[3 * cell + 2] * direction[2]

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
    if (Math.abs(along(normals, cell, direction)) > 0.7 || !isInner(surface, cell)) continue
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

/** Whether its colour changes in more places than a few plain blocks would explain. */
function isPrinted(surface: Surface, part: Part): boolean {
  const cells = someCells(part, 150).filter((cell) => isInner(surface, cell))
  const changes = cells.filter((cell) => changesAt(surface, cell, 0) || changesAt(surface, cell, 2))
  // Seams are lines, so their cells go with the square root of the area.
  return changes.length / cells.length > SEAM_CELLS / Math.sqrt(part.cells.length)
}

function cut(surface: Surface, part: Part): Part[] {
  if (isPrinted(surface, part) || isPlain(surface, part, ONE_COLOUR)) return [part]
  const sample = someCells(part, SAMPLE)
  const yaw = facesOf(surface, part).yaw
  const directions: Vec3[] = [
    [0, 0, 1],
    [Math.cos(yaw), Math.sin(yaw), 0],
    [-Math.sin(yaw), Math.cos(yaw), 0],
  ]
  const { direction, at, share } = directions
    .map((axis) => bestSeam(surface, sample, axis))
    .reduce((best, seam) => (seam.share > best.share ? seam : best))
  if (share < SEAM) return [part]
  const pieces = [-1, 1].flatMap((sign) => {
    const cells = part.cells.filter((cell) => sign * (along(surface.xyz, cell, direction) - at) > MARGIN)
    return cut(surface, partOf(surface, cells))
  })
  return pieces.every((piece) => isPlain(surface, piece)) ? pieces : [part]
}

/** Blocks set flush together make one convex shape. Only a straight change from one plain colour to another parts them. */
export function splitAtSeams(surface: Surface, parts: Part[]): Part[] {
  const { rgb } = surface
  const pieces = rgb ? parts.flatMap((part) => cut(surface, part)) : parts
  if (pieces.length === parts.length) return parts
  const owners = ownersOf(surface, pieces)
  spread(surface, owners, (from, to) => !differs(rgb!, from, to))
  spread(surface, owners)
  return regrown(surface, pieces, owners)
}
