import type { Vec3 } from '../scene/scene.ts'
import type { PointCloud } from './frame.ts'
import { across, cross, dot, lengthOf, median, pointAt, unit } from './vectors.ts'

/** Metres between neighbouring cells of the surface: fine enough for a crease, coarse enough to average noise. */
export const CELL = 0.0033
/** The tangent of the widest angle from the middle of the view. */
const FIELD = 2
const MAX_PIXELS = 1e6
const PROBES = 1000
/** The share of filled pixels whose next pixels, across and down, are filled too. */
const DENSE = 0.88

/** The picture that the camera took of an unorganised cloud, and each point's pixel in it, or -1. */
export function organise({ xyz, rgb }: PointCloud): { image: PointCloud; pixels: Int32Array } {
  const count = xyz.length / 3
  const step = Math.ceil(count / PROBES)
  const probes = Array.from({ length: Math.ceil(count / step) }, (_, at) => pointAt(xyz, at * step)).filter(lengthOf)
  const ahead = unit([0, 1, 2].map((axis) => median(probes.map((point) => unit(point)[axis]))) as Vec3)
  // A camera's own axis keeps its pixels in rows.
  const forward: Vec3 = ahead[2] > 0.8 ? [0, 0, 1] : ahead
  const right = unit(across(Math.abs(forward[0]) < 0.9 ? [1, 0, 0] : [0, -1, 0], forward))
  const down = cross(forward, right)

  const seen = new Float32Array(3 * count).fill(NaN)
  let [left, top, end, bottom] = [FIELD, FIELD, -FIELD, -FIELD]
  for (let at = 0; at < count; at++) {
    const point = pointAt(xyz, at)
    const depth = dot(point, forward)
    const x = dot(point, right) / depth
    const y = dot(point, down) / depth
    if (!(depth > 0 && Math.abs(x) < FIELD && Math.abs(y) < FIELD)) continue
    seen[3 * at] = x
    seen[3 * at + 1] = y
    seen[3 * at + 2] = depth
    left = Math.min(left, x)
    end = Math.max(end, x)
    top = Math.min(top, y)
    bottom = Math.max(bottom, y)
  }

  const pixels = new Int32Array(count).fill(-1)
  const finest = Math.sqrt(((end - left) * (bottom - top)) / Math.min(MAX_PIXELS, 2 * count)) || 0
  for (let pitch = Math.max(CELL / median(probes.map(lengthOf)) || 1, finest, 1e-4); ; pitch *= 1.2) {
    const [width, height] = [end - left, bottom - top].map((span) => Math.max(1, Math.floor(span / pitch) + 1))
    const nearest = new Int32Array(width * height).fill(-1)
    for (let at = 0; at < count; at++) {
      if (Number.isNaN(seen[3 * at])) continue
      const pixel = Math.floor((seen[3 * at + 1] - top) / pitch) * width + Math.floor((seen[3 * at] - left) / pitch)
      pixels[at] = pixel
      if (nearest[pixel] < 0 || seen[3 * at + 2] < seen[3 * nearest[pixel] + 2]) nearest[pixel] = at
    }
    let [filled, joined] = [0, 0]
    for (let pixel = 0; pixel < nearest.length; pixel++) {
      if (nearest[pixel] < 0) continue
      filled++
      if (nearest[pixel + 1] >= 0 && nearest[pixel + width] >= 0) joined++
    }
    if (joined < DENSE * filled && filled > PROBES) continue
    const image = {
      width,
      height,
      xyz: new Float32Array(3 * nearest.length).fill(NaN),
      rgb: rgb && new Uint8Array(3 * nearest.length),
    }
    for (let pixel = 0; pixel < nearest.length; pixel++) {
      for (let axis = 0; axis < 3 && nearest[pixel] >= 0; axis++) {
        image.xyz[3 * pixel + axis] = xyz[3 * nearest[pixel] + axis]
        if (rgb) image.rgb![3 * pixel + axis] = rgb[3 * nearest[pixel] + axis]
      }
    }
    return { image, pixels }
  }
}
