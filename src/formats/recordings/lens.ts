import { LIMITS } from '../../core/limits.ts'
import type { Intrinsics } from '../../core/vision/frame.ts'
import { millimetres, type ColourPicture, type DepthPicture } from '../pictures.ts'

export interface Lens extends Omit<Intrinsics, 'width' | 'height'> {
  /** OpenCV's k1, k2, p1, p2 and k3. */
  distortion: number[]
}

/** A depth camera and a colour camera side by side. */
export interface Rig {
  depth: Lens
  colour: Lens
  /** From the depth camera's frame to the colour camera's: rows of a matrix, and metres. */
  rotation: number[]
  translation: number[]
  /** Millimetres to add to each distance. */
  depthShift: number
}

/** In pixels. No camera has a shorter focal length. */
const LEAST_FOCAL = 1e-3

export function isPinhole({ fx, fy, cx, cy }: Omit<Lens, 'distortion'>): boolean {
  return Math.min(fx, fy) > LEAST_FOCAL && [fx, fy, cx, cy].every((value) => Math.abs(value) <= LIMITS.magnitude)
}

/** The same camera at another resolution. */
export function scaledTo(from: Intrinsics, { width, height }: Pick<Intrinsics, 'width' | 'height'>): Intrinsics {
  if (width === from.width && height === from.height) return from
  const [across, down] = [width / from.width, height / from.height]
  return {
    width,
    height,
    fx: from.fx * across,
    fy: from.fy * down,
    cx: (from.cx + 0.5) * across - 0.5,
    cy: (from.cy + 0.5) * down - 0.5,
  }
}

/** The pixel at which a lens shows the direction (x, y, 1), or -1. */
function pixelOf(
  { fx, fy, cx, cy, distortion }: Lens,
  { width, height }: ColourPicture | DepthPicture,
  x: number,
  y: number,
): number {
  const [k1 = 0, k2 = 0, p1 = 0, p2 = 0, k3 = 0] = distortion
  const r2 = x * x + y * y
  const radial = 1 + r2 * (k1 + r2 * (k2 + r2 * k3))
  const column = Math.round(fx * (x * radial + 2 * p1 * x * y + p2 * (r2 + 2 * x * x)) + cx)
  const row = Math.round(fy * (y * radial + 2 * p2 * x * y + p1 * (r2 + 2 * y * y)) + cy)
  return column >= 0 && column < width && row >= 0 && row < height ? row * width + column : -1
}

/** Undistorted depth, and the colour of each of its pixels: black where the colour camera does not see it. */
export function registered(
  rig: Rig,
  colour: ColourPicture,
  raw: DepthPicture,
): { depth: Uint16Array; rgb: Uint8Array } {
  const { rotation: r, translation: t } = rig
  const { fx, fy, cx, cy } = rig.depth
  const depth = new Uint16Array(raw.pixels.length)
  const rgb = new Uint8Array(3 * depth.length)
  for (let at = 0; at < depth.length; at++) {
    const x = ((at % raw.width) - cx) / fx
    const y = (Math.floor(at / raw.width) - cy) / fy
    const measured = raw.pixels[pixelOf(rig.depth, raw, x, y)]
    if (measured) depth[at] = millimetres(measured + rig.depthShift)
    // With no distance, the colour is that of a far point.
    const nearness = depth[at] && 1000 / depth[at]
    const ahead = r[6] * x + r[7] * y + r[8] + t[2] * nearness
    const across = (r[0] * x + r[1] * y + r[2] + t[0] * nearness) / ahead
    const seen = pixelOf(rig.colour, colour, across, (r[3] * x + r[4] * y + r[5] + t[1] * nearness) / ahead)
    for (let channel = 0; channel < 3 && seen >= 0; channel++) rgb[3 * at + channel] = colour.pixels[3 * seen + channel]
  }
  return { depth, rgb }
}
