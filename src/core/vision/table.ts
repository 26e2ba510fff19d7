import { InputError } from '../errors.ts'
import { randomBelow, seededRandom } from '../random.ts'
import type { Vec3 } from '../scene/scene.ts'
import { DisjointSets } from './disjoint-sets.ts'
import type { PointCloud } from './frame.ts'
import type { TableFrame } from './table-frame.ts'
import { across, cross, dot, lengthOf, median, minus, pointAt, scaled, squaredGap, unit } from './vectors.ts'

/** Points of the picture that are looked at. */
const SAMPLES = 3000
/** Planes that RANSAC tries, and the samples that vote on each. */
const TRIALS = 40
const VOTERS = 250
const MAX_PLANES = 4
/** The share of what is in view that a table must fill. */
const LEAST_SHARE = 0.02
/** Metres off a plane. */
const ON_PLANE = 0.008
/** Metres: the longest stretch of table that things may hide. */
const LONGEST_HIDDEN = 0.7
/** Metres along the shorter side of a table. */
const MIN_SIDE = 0.1
/** Metres: the height of small things on a table. */
const CLUTTER = 0.1
/** Metres: no depth camera sees a table from further than this, or from lower over it. */
const FURTHEST = 10
const LOWEST_VIEW = 0.05
/** A level surface this far above another is a table above the floor, not the top of a box. */
const TABLE_HEIGHT = 0.4

/** The normal points to the camera, which is `offset` above the plane. */
interface Plane {
  normal: Vec3
  offset: number
}

/** A coarse image of the cloud, and which of its points are valid and on no plane yet. */
interface Samples {
  columns: number
  step: number
  xyz: Float32Array
  free: number[]
}

function sampleOf({ width, height, xyz: all }: PointCloud): Samples {
  const step = Math.max(1, Math.round(Math.sqrt((width * height) / SAMPLES)))
  const [columns, rows] = [Math.ceil(width / step), Math.ceil(height / step)]
  const xyz = new Float32Array(3 * columns * rows)
  const free: number[] = []
  for (let at = 0; at < columns * rows; at++) {
    const from = 3 * step * (Math.floor(at / columns) * width + (at % columns))
    for (let axis = 0; axis < 3; axis++) xyz[3 * at + axis] = all[from + axis]
    if (!Number.isNaN(all[from + 2])) free.push(at)
  }
  return { columns, step, xyz, free }
}

function heightAbove({ normal, offset }: Plane, xyz: Float32Array, at: number): number {
  return normal[0] * xyz[3 * at] + normal[1] * xyz[3 * at + 1] + normal[2] * xyz[3 * at + 2] + offset
}

const isOn = (plane: Plane, xyz: Float32Array, at: number): boolean => Math.abs(heightAbove(plane, xyz, at)) < ON_PLANE

function planeThrough(point: Vec3, direction: Vec3): Plane {
  const normal = scaled(unit(direction), dot(direction, point) > 0 ? -1 : 1)
  return { normal, offset: -dot(normal, point) }
}

/** Least squares, by one step of inverse iteration from a normal that is nearly right. */
function refitted({ normal }: Plane, xyz: Float32Array, members: number[]): Plane {
  const sums = new Float64Array(12)
  for (const at of members) {
    for (let row = 0; row < 3; row++) {
      sums[9 + row] += xyz[3 * at + row]
      for (let column = 0; column < 3; column++) sums[3 * row + column] += xyz[3 * at + row] * xyz[3 * at + column]
    }
  }
  const mean = scaled(pointAt(sums, 3), 1 / members.length)
  const [a, b, c] = mean.map((_, row) => minus(pointAt(sums, row), scaled(mean, sums[9 + row])))
  return planeThrough(mean, [dot(cross(b, c), normal), dot(cross(c, a), normal), dot(cross(a, b), normal)])
}

/** RANSAC on triangles of nearby samples, which are likelier than distant ones to lie on one surface. */
function largestPlane({ columns, xyz, free }: Samples): Plane | undefined {
  const random = seededRandom(1)
  const voters = Array.from({ length: VOTERS }, () => free[randomBelow(random, free.length)])
  let best: Plane | undefined
  let most = 0
  for (let trial = 0; trial < TRIALS; trial++) {
    const at = voters[trial]
    const reach = (2 + randomBelow(random, 6)) * (trial % 2 ? 1 : -1)
    const [corner, beside, below] = [at, at + reach, at + reach * columns].map((index) => pointAt(xyz, index))
    const plane = planeThrough(corner, cross(minus(beside, corner), minus(below, corner)))
    let votes = 0
    for (const voter of voters) if (isOn(plane, xyz, voter)) votes++
    if (votes > most) [best, most] = [plane, votes]
  }
  for (let round = 0; round < 3 && best; round++) {
    const plane = best
    const members = (round < 2 ? voters : free).filter((at) => isOn(plane, xyz, at))
    best = refitted(plane, xyz, members)
  }
  return best
}

/**
 * Leaves out the thin lines where the plane cuts other surfaces, and patches apart from the largest. Two patches are
 * one if nothing lower shows between them: the table goes on under whatever is there.
 */
function tableTopOf({ columns, xyz }: Samples, plane: Plane, members: number[]): number[] {
  const on = new Uint8Array(xyz.length / 3)
  for (const at of members) on[at] = 1
  // On a crowded table, many of a sample's neighbours are things that stand on it.
  const isOnOrOver = (at: number): boolean =>
    on[at] > 0 || Math.abs(heightAbove(plane, xyz, at) - CLUTTER / 2) < CLUTTER / 2
  const solid = members.filter(
    (at) => isOnOrOver(at - 1) && isOnOrOver(at + 1) && isOnOrOver(at - columns) && isOnOrOver(at + columns),
  )
  for (const at of solid) on[at] = 2
  const groups = new DisjointSets(on.length)
  for (const at of solid) {
    for (let step = 1; step <= columns; step += columns - 1 || 1) {
      const first = step === 1 ? at - (at % columns) : 0
      let other = at - step
      while (other >= first && on[other] < 2 && !(heightAbove(plane, xyz, other) < -3 * ON_PLANE)) other -= step
      if (other >= first && on[other] === 2 && squaredGap(xyz, at, other) < LONGEST_HIDDEN ** 2) groups.join(other, at)
    }
  }
  const sizes = new Int32Array(on.length)
  let largest = 0
  for (const at of solid) largest = Math.max(largest, ++sizes[groups.rootOf(at)])
  return solid.filter((at) => sizes[groups.rootOf(at)] > largest / 10)
}

/** The table's last pixels along each row and column of samples, and whether the view ends there instead. */
function outlineOf(cloud: PointCloud, samples: Samples, plane: Plane, top: number[]): [Vec3, boolean][] {
  const { columns, step } = samples
  const { width, height, xyz } = cloud
  const inside = new Uint8Array(samples.xyz.length / 3)
  for (const at of top) inside[at] = 1
  const outline: [Vec3, boolean][] = []
  const walk = (at: number, right: number, down: number): void => {
    if (inside[at + right + down * columns]) return
    let x = (at % columns) * step
    let y = Math.floor(at / columns) * step
    let last = y * width + x
    for (let taken = 0; taken < 2 * step && x >= 0 && x < width && y >= 0 && y < height; taken++) {
      if (isOn(plane, xyz, y * width + x)) last = y * width + x
      x += right
      y += down
    }
    // Registration leaves a blind strip along the sides of a depth image.
    outline.push([pointAt(xyz, last), Math.min(x, width - x) < width / 12 || Math.min(y, height - y) < height / 24])
  }
  for (const at of top) {
    walk(at, 1, 0)
    walk(at, -1, 0)
    walk(at, 0, 1)
    walk(at, 0, -1)
  }
  return outline
}

function frameAround({ normal, offset }: Plane, outline: [Vec3, boolean][]): TableFrame {
  const right = unit(across(Math.abs(normal[0]) < 0.9 ? [1, 0, 0] : [0, 1, 0], normal))
  const away = cross(normal, right)
  const xs = Float64Array.from(outline, ([point]) => dot(point, right))
  const ys = Float64Array.from(outline, ([point]) => dot(point, away))

  /** The box at this turn, and how closely the table's true edges run along its sides. */
  function boxAt(turn: number): { turn: number; low: number[]; high: number[]; fit: number } {
    const [cos, sin] = [Math.cos(turn), Math.sin(turn)]
    let [left, near, end, far, fit] = [Infinity, Infinity, -Infinity, -Infinity, 0]
    for (let at = 0; at < xs.length; at++) {
      const x = cos * xs[at] + sin * ys[at]
      const y = cos * ys[at] - sin * xs[at]
      if (x < left) left = x
      if (x > end) end = x
      if (y < near) near = y
      if (y > far) far = y
    }
    for (let at = 0; at < xs.length; at++) {
      const x = cos * xs[at] + sin * ys[at]
      const y = cos * ys[at] - sin * xs[at]
      if (!outline[at][1]) fit += 1 / (Math.min(x - left, end - x, y - near, far - y) + 2 * ON_PLANE)
    }
    return { turn, low: [left, near], high: [end, far], fit }
  }

  let best = boxAt(0)
  for (const step of [Math.PI / 36, Math.PI / 288, Math.PI / 1440]) {
    const [around, steps] = [best.turn, step > 0.05 ? 9 : 4]
    for (let taken = -steps; taken <= steps; taken++) {
      const box = boxAt(around + taken * step)
      if (box.fit > best.fit) best = box
    }
  }
  const { turn, low, high } = best
  // The box was fitted rightward and away. The table's axes are a speaker's: x away, and y to the left.
  const x = minus(scaled(away, Math.cos(turn)), scaled(right, Math.sin(turn)))
  return {
    fromCamera: [...x, -low[1], ...cross(normal, x), high[0], ...normal, offset],
    extent: [high[1] - low[1], high[0] - low[0]],
  }
}

function checkRange({ xyz, free }: Samples): void {
  const range = median(free.filter((_, index) => index % 50 === 0).map((at) => lengthOf(pointAt(xyz, at))))
  if (!(range > FURTHEST)) return
  const about = Number(range.toPrecision(2))
  throw new InputError(`its points are about ${about} from the origin. Give them in metres, measured from the camera.`)
}

/** In an organised cloud. A table fills much of the view, is near, and faces up in the picture, as walls do not. */
export function findTable(cloud: PointCloud): TableFrame {
  const samples = sampleOf(cloud)
  const { xyz } = samples
  const valid = samples.free.length
  checkRange(samples)
  const found: { plane: Plane; top: number[]; score: number }[] = []
  const nearness = (members: number[]): number => members.reduce((sum, at) => sum + 1 / lengthOf(pointAt(xyz, at)), 0)
  while (found.length < MAX_PLANES && samples.free.length > valid * LEAST_SHARE) {
    const plane = largestPlane(samples)
    if (!plane) break
    const top = tableTopOf(
      samples,
      plane,
      samples.free.filter((at) => isOn(plane, xyz, at)),
    )
    // Up in the picture is -y. A plane that faces sideways is a wall, and one square to the view could be either.
    const score = nearness(top) * Math.max(0.1, 0.4 - plane.normal[1] - Math.abs(plane.normal[0]) / 2)
    found.push({ plane, top, score })
    samples.free = samples.free.filter((at) => Math.abs(heightAbove(plane, xyz, at)) > 3 * ON_PLANE)
    const high = samples.free.filter((at) => heightAbove(plane, xyz, at) > TABLE_HEIGHT)
    // Nothing that is left could score more, or be a table above this plane.
    if (score > nearness(samples.free) && high.length < valid * LEAST_SHARE) break
  }
  const wide = found.filter(({ top }) => top.length > valid * LEAST_SHARE)
  const isFloor = ({ normal, offset }: Plane): boolean =>
    wide.some(({ plane }) => dot(plane.normal, normal) > 0.98 && offset - plane.offset > TABLE_HEIGHT)
  const [best] = wide.filter(({ plane }) => !isFloor(plane)).sort((a, b) => b.score - a.score)
  if (best && best.plane.offset < LOWEST_VIEW)
    throw new InputError(
      "its origin is level with the table. Give points measured from the camera, or its place as a PCD file's VIEWPOINT.",
    )
  const table = best && frameAround(best.plane, outlineOf(cloud, samples, best.plane, best.top))
  if (table && Math.min(...table.extent) > MIN_SIDE) return table
  throw new InputError(
    'no table is in view. Aim the camera at the table top, and give points in metres from the camera.',
  )
}
