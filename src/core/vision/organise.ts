import type { Vec3 } from '../scene/scene.ts'
import type { PointCloud } from './frame.ts'
import { across, cross, lengthOf, median, pointAt, squaredGap, unit } from './vectors.ts'

/** Metres between neighbouring cells of the surface: fine enough for a crease, coarse enough to average noise. */
export const CELL = 0.0033
/** The tangent of the widest angle from the middle of the view. */
const FIELD = 2
const MAX_PIXELS = 1e6
const PROBES = 1000
/** The share of filled pixels whose next pixels, across and down, must be filled too. */
const DENSE = 0.88
/** Pixels grow by this factor until the picture is that dense. */
const COARSER = 1.2
/** Metres between two points that are taken to be on one surface. */
const BRIDGE = 0.02

/** For each point: the tangents of its angles right and down from the top left of the view, and its depth. Else NaN. */
interface Projection {
  seen: Float32Array
  /** The greatest of each tangent. */
  spans: [number, number]
}

function project(xyz: Float32Array, probes: Vec3[]): Projection {
  const ahead = unit([0, 1, 2].map((axis) => median(probes.map((point) => unit(point)[axis]))) as Vec3)
  // A camera's own axis keeps its pixels in rows.
  const forward: Vec3 = ahead[2] > 0.8 ? [0, 0, 1] : ahead
  const right = unit(across(Math.abs(forward[0]) < 0.9 ? [1, 0, 0] : [0, -1, 0], forward))
  const down = cross(forward, right)
  const along = (at: number, axis: Vec3): number => xyz[at] * axis[0] + xyz[at + 1] * axis[1] + xyz[at + 2] * axis[2]

  const seen = new Float32Array(xyz.length).fill(NaN)
  for (let at = 0; at < xyz.length; at += 3) {
    const depth = along(at, forward)
    const x = along(at, right) / depth
    const y = along(at, down) / depth
    if (!(depth > 0 && Math.abs(x) < FIELD && Math.abs(y) < FIELD)) continue
    seen[at] = x
    seen[at + 1] = y
    seen[at + 2] = depth
  }
  return { seen, spans: [shiftToZero(seen, 0), shiftToZero(seen, 1)] }
}

/** Makes the least value on this axis 0, and gives the greatest. */
function shiftToZero(seen: Float32Array, axis: number): number {
  let least = FIELD
  let most = -FIELD
  for (let at = axis; at < seen.length; at += 3) {
    if (seen[at] < least) least = seen[at]
    if (seen[at] > most) most = seen[at]
  }
  for (let at = axis; at < seen.length; at += 3) seen[at] -= least
  return Math.fround(Math.max(0, most - least))
}

/** Fills in each point's pixel, and gives each pixel's nearest point, or -1. */
function rasterise(seen: Float32Array, pitch: number, width: number, height: number, pixels: Int32Array): Int32Array {
  const nearest = new Int32Array(width * height).fill(-1)
  for (let at = 0; at < pixels.length; at++) {
    if (Number.isNaN(seen[3 * at])) continue
    const pixel = Math.floor(seen[3 * at + 1] / pitch) * width + Math.floor(seen[3 * at] / pitch)
    pixels[at] = pixel
    if (nearest[pixel] < 0 || seen[3 * at + 2] < seen[3 * nearest[pixel] + 2]) nearest[pixel] = at
  }
  return nearest
}

function hasHoles(nearest: Int32Array, width: number): boolean {
  let filled = 0
  let joined = 0
  for (let pixel = 0; pixel < nearest.length; pixel++) {
    if (nearest[pixel] < 0) continue
    filled++
    if (nearest[pixel + 1] >= 0 && nearest[pixel + width] >= 0) joined++
  }
  return filled > PROBES && joined < DENSE * filled
}

/** A lone empty pixel in a surface would read as an edge, so it takes the mean of the two either side of it. */
function fillHoles({ width, xyz, rgb }: PointCloud, nearest: Int32Array): void {
  for (let pixel = width; pixel < nearest.length - width; pixel++) {
    if (nearest[pixel] >= 0) continue
    const isBridged = (step: number): boolean =>
      nearest[pixel - step] >= 0 && squaredGap(xyz, pixel - step, pixel + step) < BRIDGE * BRIDGE
    const step = isBridged(1) ? 1 : isBridged(width) ? width : 0
    for (let at = 3 * pixel; step && at < 3 * pixel + 3; at++) {
      xyz[at] = (xyz[at - 3 * step] + xyz[at + 3 * step]) / 2
      if (rgb) rgb[at] = rgb[at - 3 * step]
    }
  }
}

function gathered<T extends Float32Array | Uint8Array>(from: T, points: Int32Array, to: T): T {
  for (let pixel = 0; pixel < points.length; pixel++) {
    for (let axis = 0; axis < 3 && points[pixel] >= 0; axis++) to[3 * pixel + axis] = from[3 * points[pixel] + axis]
  }
  return to
}

/** The picture that the camera took of an unorganised cloud, and each point's pixel in it, or -1. */
export function organise({ xyz, rgb }: PointCloud): { image: PointCloud; pixels: Int32Array } {
  const count = xyz.length / 3
  const step = Math.ceil(count / PROBES)
  const probes = Array.from({ length: Math.ceil(count / step) }, (_, at) => pointAt(xyz, at * step)).filter(lengthOf)
  const { seen, spans } = project(xyz, probes)
  const pixels = new Int32Array(count).fill(-1)
  const finest = Math.sqrt((spans[0] * spans[1]) / Math.min(MAX_PIXELS, 2 * count)) || 0
  for (let pitch = Math.max(CELL / median(probes.map(lengthOf)) || 1, finest, 1e-4); ; pitch *= COARSER) {
    const [width, height] = spans.map((span) => Math.floor(span / pitch) + 1)
    const nearest = rasterise(seen, pitch, width, height, pixels)
    if (hasHoles(nearest, width)) continue
    const image = {
      width,
      height,
      xyz: gathered(xyz, nearest, new Float32Array(3 * nearest.length).fill(NaN)),
      rgb: rgb && gathered(rgb, nearest, new Uint8Array(3 * nearest.length)),
    }
    fillHoles(image, nearest)
    return { image, pixels }
  }
}
