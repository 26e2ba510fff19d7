import { Groups } from './groups.ts'
import { isInner, ownersOf, regrouped, someCells, type Part } from './parts.ts'
import { CLEAR, type Surface } from './surface.ts'
import { dot, lengthOf, minus, pointAt } from './vectors.ts'

const CHORDS = 48
const STEPS = 12
/** Metres between the centres of two parts of one object, at most. */
const FURTHEST = 0.3
/** Metres within which a point is on a surface. */
const NEAR = 0.006
/** Radians by which a normal may be wrong. */
const TILT = 0.06
/** Shares of the chords between two parts: those that must lie in a face, must be hidden, and may speak against. */
const FLUSH = 0.12
const HIDDEN = 0.4
const DOUBT = 0.15
const SAME_COLOUR = 0.4

/** How much of the colour of one sample the other has too, from 0 to 1, in 27 coarse bins. */
function sharedColour({ rgb }: Surface, samples: number[][]): number {
  if (!rgb) return 1
  const [first, second] = samples.map((cells) => {
    const bins = new Float32Array(27)
    for (const cell of cells) {
      const [red, green, blue] = pointAt(rgb, cell)
      const sum = red + green + blue + 60
      const level = (difference: number): number => (difference > 0.07 * sum ? 2 : difference < -0.07 * sum ? 0 : 1)
      bins[9 * level(red - green) + 3 * level(green - blue) + level(blue - red)] += 1 / cells.length
    }
    return bins
  })
  return first.reduce((sum, share, bin) => sum + Math.min(share, second[bin]), 0)
}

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
  const { xyz, normals } = surface
  let [flush, dented, hidden, broken] = [0, 0, 0, 0]
  const ends = (chord: number): number[] => [first[chord % first.length], second[(7 * chord) % second.length]]
  for (let chord = 0; chord < CHORDS; chord++) {
    const [a, b] = ends(chord)
    const offset = minus(pointAt(xyz, b), pointAt(xyz, a))
    const [from, to] = [pointAt(normals, a), pointAt(normals, b)]
    const [rise, fall] = [dot(offset, from), -dot(offset, to)]
    const slack = NEAR / 2 + TILT * lengthOf(offset)
    if (Math.max(rise, fall) > 2 * slack && ++dented > DOUBT * CHORDS) return false
    if (Math.max(Math.abs(rise), Math.abs(fall)) < slack && dot(from, to) > 0.95) flush++
  }
  if (flush < FLUSH * CHORDS) return false
  for (let chord = 0; chord < CHORDS; chord++) {
    const [a, b] = ends(chord)
    const sight = lookAlong(surface, owners, a, b)
    if (sight === 'hidden') hidden++
    if (sight === 'broken') broken++
  }
  return hidden > HIDDEN * CHORDS && broken < DOUBT * CHORDS && sharedColour(surface, [first, second]) > SAME_COLOUR
}

/** Joins the parts of an object that something in front of it cuts in two. */
export function joinOccluded(surface: Surface, parts: Part[]): Part[] {
  const owners = ownersOf(surface, parts)
  const samples = parts.map((part) => someCells(part, CHORDS).filter((cell) => isInner(surface, cell)))
  const groups = new Groups(parts.length)
  for (let a = 0; a < parts.length; a++) {
    for (let b = 0; b < a; b++) {
      if (lengthOf(minus(parts[a].centre, parts[b].centre)) > FURTHEST) continue
      if (samples[a].length && samples[b].length && continues(surface, owners, samples[a], samples[b]))
        groups.join(a, b)
    }
  }
  return regrouped(surface, parts, groups)
}
