import { planarDistance } from '../../scene/places.ts'
import type { Vec3 } from '../../scene/scene.ts'
import { colourOf, isLike, isOnePaint, isPlain, toneOf } from '../parts/colour.ts'
import { facesOf } from '../parts/form.ts'
import { isInner, ownersOf, partOf, regrown, someCells, spread, type Part } from '../parts/part.ts'
import type { Surface } from '../parts/surface.ts'
import { dot, meanOf, minus, pointAt } from '../vectors.ts'

/** Metres. A thinner slice of another colour is a lid or a label. The second holds of what is wider than a small block. */
const THINNEST = 0.014
const THINNEST_IF_WIDE = 0.02
const WIDE = 0.08
/** The share of a seam along which the colour must change at once, as shading does not. */
const SHARP = 0.6
/** Metres. Cells this near a seam may have either colour. */
const MARGIN = 0.003
/** The share of the variance in colour that a seam must explain. It is low, since a stack may have several. */
const LEAST_EXPLAINED = 0.15
/** A part with this share of one colour has no other block in it. */
const ONE_COLOUR = 0.93
/** A block that has been given some of its neighbour still has this share of its own colour. */
const MOSTLY = 0.6
/** Square metres. A smaller piece may be no more than a neighbour's colour bleeding in. */
const SMALLEST = 0.00015
/** Cells on the seams of a few plain blocks, for each cell along the side of a square of their area. */
const SEAM_CELLS = 15
/** Neighbours differ in colour if they do by this share of their brightness. */
const CHANGE = 0.18
const SAMPLE = 150
/** Metres between the planes that are tried. */
const SLICE = 0.001

interface Seam {
  /** It is the plane at right angles to this direction, `at` metres along it. */
  direction: Vec3
  at: number
  explained: number
}

const isWide = ({ low, high }: Part): boolean => planarDistance(low, high) > WIDE

function differs(rgb: Uint8Array, a: number, b: number): boolean {
  let change = 0
  let level = 60
  for (let channel = 0; channel < 3; channel++) {
    change += Math.abs(rgb[3 * a + channel] - rgb[3 * b + channel])
    level += Math.max(rgb[3 * a + channel], rgb[3 * b + channel])
  }
  return change > CHANGE * level
}

/** Whether its colour changes in more places than a few plain blocks would explain. That spares looking for seams. */
function isPrinted(surface: Surface, part: Part): boolean {
  const { links, rgb } = surface
  const cells = someCells(part, SAMPLE).filter((cell) => isInner(surface, cell))
  const changesAcross = (side: number): boolean => differs(rgb!, links[side], links[side + 1])
  const changes = cells.filter((cell) => changesAcross(4 * cell) || changesAcross(4 * cell + 2))
  // Seams are lines, so their cells go with the square root of the area.
  return changes.length / cells.length > SEAM_CELLS / Math.sqrt(part.cells.length)
}

const along = ({ xyz }: Surface, cell: number, [x, y, z]: Vec3): number =>
  xyz[3 * cell] * x + xyz[3 * cell + 1] * y + xyz[3 * cell + 2] * z

/** The plane across this direction that best parts the colours, by Otsu's measure. The cells' `tones` have a mean of 0. */
function bestSeam(surface: Surface, cells: number[], tones: Vec3[], direction: Vec3, thinnest: number): Seam {
  const places = cells.map((cell) => along(surface, cell, direction))
  const [first, last] = [Math.min(...places), Math.max(...places)]
  // For each slice, the sum of its tones and their number.
  const slices = Array<number>(4 * Math.floor((last - first) / SLICE + 1)).fill(0)
  let variance = 0
  for (let at = 0; at < places.length; at++) {
    const slice = 4 * Math.floor((places[at] - first) / SLICE)
    for (let axis = 0; axis < 3; axis++) slices[slice + axis] += tones[at][axis]
    slices[slice + 3]++
    variance += dot(tones[at], tones[at]) / places.length
  }
  const best = { direction, at: 0, explained: 0 }
  const sum: Vec3 = [0, 0, 0]
  for (let slice = 0, before = 0; slice < slices.length - 4; slice += 4) {
    for (let axis = 0; axis < 3; axis++) sum[axis] += slices[slice + axis]
    before += slices[slice + 3]
    const explained = dot(sum, sum) / (before * (places.length - before) * variance)
    if (!(explained > best.explained)) continue
    best.at = first + (slice / 4 + 1) * SLICE
    best.explained = explained
  }
  // What stands on the table starts at the table, though its foot is lost in the table's noise.
  const start = direction[2] && first < THINNEST ? 0 : first
  return Math.min(best.at - start, last - best.at) < thinnest ? { ...best, explained: 0 } : best
}

function isSharp(surface: Surface, { cells }: Part, { direction, at }: Seam): boolean {
  const { links, rgb } = surface
  let [crossings, changes] = [0, 0]
  for (const cell of cells) {
    if (along(surface, cell, direction) > at) continue
    for (let side = 0; side < 4; side++) {
      const next = links[4 * cell + side]
      if (along(surface, next, direction) <= at) continue
      crossings++
      // Colour and depth seldom line up to the cell, so look one further on each side.
      if (differs(rgb!, links[4 * cell + (side ^ 1)], links[4 * next + side])) changes++
    }
  }
  return changes >= SHARP * crossings
}

/** The part's blocks, less the margins of their seams, if every one is plain. Otherwise the part itself. */
function cut(surface: Surface, part: Part): Part[] {
  if (part.area < 2 * SMALLEST || isPrinted(surface, part) || isPlain(surface, part, ONE_COLOUR)) return [part]
  const sample = someCells(part, SAMPLE)
  const tones = sample.map((cell) => toneOf(pointAt(surface.rgb!, cell)))
  const mean = meanOf(tones)
  const centred = tones.map((tone) => minus(tone, mean))
  const { yaw } = facesOf(surface, part)
  const directions: Vec3[] = [
    [0, 0, 1],
    [Math.cos(yaw), Math.sin(yaw), 0],
    [-Math.sin(yaw), Math.cos(yaw), 0],
  ]
  const seam = directions
    .map((axis) => bestSeam(surface, sample, centred, axis, isWide(part) ? THINNEST_IF_WIDE : THINNEST))
    .reduce((best, next) => (next.explained > best.explained ? next : best))
  if (seam.explained < LEAST_EXPLAINED) return [part]
  // The shadow in a seam draws the plane a little to one side of it.
  if (![0, -MARGIN, MARGIN].some((shift) => isSharp(surface, part, { ...seam, at: seam.at + shift }))) return [part]
  const pieces = [-1, 1].flatMap((sign) => {
    const cells = part.cells.filter((cell) => sign * (along(surface, cell, seam.direction) - seam.at) > MARGIN)
    return cut(surface, partOf(surface, cells))
  })
  const isBlock = (piece: Part, index: number): boolean =>
    piece.area >= SMALLEST && isPlain(surface, piece) && (index === 0 || !isOnePaint(surface, piece, pieces[index - 1]))
  return pieces.every(isBlock) ? pieces : [part]
}

/**
 * A crease is blurred over a few cells, which is much of a small block. So a small plain block takes from its small
 * neighbours what has its own colour.
 */
function settleBorders(surface: Surface, rgb: Uint8Array, parts: Part[], owners: Int32Array): void {
  const { links } = surface
  const paints = parts.map((part) => !isWide(part) && colourOf(surface, part))
  for (const [owner, paint] of paints.entries()) {
    if (!paint || !isPlain(surface, parts[owner], MOSTLY)) continue
    const queue = Array.from(parts[owner].cells)
    for (const cell of queue) {
      for (let side = 4 * cell; side < 4 * cell + 4; side++) {
        const next = links[side]
        const other = owners[next] !== owner && paints[owners[next]]
        if (!other || isLike(pointAt(rgb, next), other) || !isLike(pointAt(rgb, next), paint)) continue
        owners[next] = owner
        queue.push(next)
      }
    }
  }
}

/** Blocks set flush together make one convex shape. Only a straight change from one plain colour to another parts them. */
export function splitAtSeams(surface: Surface, parts: Part[]): Part[] {
  const { rgb } = surface
  if (!rgb) return parts
  const pieces = parts.flatMap((part) => cut(surface, part))
  const owners = ownersOf(surface, pieces)
  if (pieces.length > parts.length) spread(surface, owners)
  settleBorders(surface, rgb, pieces, owners)
  return regrown(surface, pieces, owners).filter(({ cells }) => cells.length > 0)
}
