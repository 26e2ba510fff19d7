import type { Vec3 } from '../../../scene/scene.ts'
import type { RgbdFrame } from '../../frame.ts'
import { toCamera, toTable, type TableFrame } from '../../table-frame.ts'
import { gapBetween, meanOf, minus, plus, pointAt, turned } from '../../vectors.ts'
import type { Pose } from '../take.ts'
import { likeness, Palette } from './palette.ts'

const POINTS = 96
const GOLDEN_RATIO = (Math.sqrt(5) - 1) / 2
/** Metres by which two depths of one surface may differ, close to the camera. */
const DEPTH_SLACK = 0.006
/** Metres. Any lower, and the table would pass for the object. */
const LOWEST = 0.003
/** The likeness of a colour that belongs elsewhere on the object, as fine print will not line up. */
const MISPLACED = 0.7
/** Square metres. */
const FAINT_AREA = 0.0006
/** The cost of finding a surface in the right place that is something else. */
const IMPOSTOR = 0.5
/** Points that must change colour to show that the object has left its place. */
const REPAINTED = 3
/** The same for brightness, and the change in the sum of the channels that is more than noise. */
const RESHADED = 8
const SHADE = 45

/** A frame, and which of its pixels belonged to objects that have not moved since. */
export interface View {
  frame: RgbdFrame
  table: TableFrame
  /** The camera is on the move. */
  isUnsteady?: boolean
  claims?: { owners: Uint16Array; depth: Uint16Array; isStill: Uint8Array }
}

export function pointIn({ frame: { intrinsics, depth }, table }: View, pixel: number): Vec3 {
  const { width, fx, fy, cx, cy } = intrinsics
  const z = depth[pixel] / 1000
  return toTable(table, [(((pixel % width) - cx) / fx) * z, ((Math.floor(pixel / width) - cy) / fy) * z, z])
}

/** The pixel that shows the point's place, or -1 if none has a depth. */
export function pixelOf({ frame, table }: View, point: Vec3): number {
  const { width, height, fx, fy, cx, cy } = frame.intrinsics
  const [x, y, z] = toCamera(table, point)
  const column = Math.round((fx * x) / z + cx)
  const pixel = Math.round((fy * y) / z + cy) * width + column
  return z > 0 && column >= 0 && column < width && pixel < width * height && frame.depth[pixel] > 0 ? pixel : -1
}

/** The metres within which two depths agree. */
export const slackAt = (depth: number): number => DEPTH_SLACK * (1 + depth * depth)

/** In square metres, facing the camera. */
export function areaOf({ frame: { intrinsics, depth } }: View, pixels: number[]): number {
  return pixels.reduce((sum, pixel) => sum + (depth[pixel] / 1000) ** 2, 0) / (intrinsics.fx * intrinsics.fy)
}

/** Points spread over an object's visible surface, each (x, y, z, r, g, b), along its own axes from its centre. */
export class Appearance {
  readonly points = new Float32Array(6 * POINTS)
  /** After `fit`, the pixel in which each point was found, or -1. */
  readonly found = new Int32Array(POINTS)
  readonly palette = new Palette()
  /** Of the points: their mean, their greatest distance from it, and the area that they stand for. */
  readonly middle: Vec3
  readonly radius: number
  readonly area: number
  /** Its number in a view's claims. */
  readonly #owner: number

  constructor(view: View, pixels: number[], { position, yaw }: Omit<Pose, 'time'>, owner: number) {
    this.#owner = owner
    for (let point = 0; point < POINTS; point++) {
      const pixel = pixels[Math.floor(((point + ((point * GOLDEN_RATIO) % 1)) / POINTS) * pixels.length)]
      this.points.set(turned(minus(pointIn(view, pixel), position), -yaw), 6 * point)
      this.points.set(view.frame.rgb.subarray(3 * pixel, 3 * pixel + 3), 6 * point + 3)
      this.palette.add(view.frame.rgb, pixel)
    }
    const places = Array.from({ length: POINTS }, (_, point) => pointAt(this.points, 2 * point))
    this.middle = meanOf(places)
    this.radius = Math.max(...places.map((place) => gapBetween(place, this.middle)))
    this.area = areaOf(view, pixels)
  }

  /** So little of it was seen that it could be mistaken for many things. */
  get isFaint(): boolean {
    return this.area < FAINT_AREA
  }

  /** Whether the pixel still shows another object, where that was last seen at rest. */
  isTaken({ frame, claims }: View, pixel: number): boolean {
    if (!claims) return false
    const owner = claims.owners[pixel]
    if (owner === this.#owner || claims.isStill[owner] === 0) return false
    return Math.abs(frame.depth[pixel] - claims.depth[pixel]) < 1000 * DEPTH_SLACK
  }

  /** How the colours at a place differ from the object's, leaving out what is hidden. */
  changeAt(view: View, { position, yaw }: Omit<Pose, 'time'>): 'none' | 'shade' | 'paint' {
    const { depth, rgb } = view.frame
    let [reshaded, repainted, lit] = [0, 0, 0]
    for (let index = 0; index < POINTS; index++) {
      const point = plus(position, turned(pointAt(this.points, 2 * index), yaw))
      const pixel = pixelOf(view, point)
      const expected = toCamera(view.table, point)[2]
      if (pixel < 0 || depth[pixel] / 1000 < expected - slackAt(expected)) continue
      const [red, green, blue] = minus(pointAt(rgb, pixel), pointAt(this.points, 2 * index + 1))
      if (likeness(red, green, blue) === 0) repainted++
      if (Math.abs(red + green + blue) > SHADE) reshaded++
      lit += rgb[3 * pixel]
    }
    // A camera with no colour gives a black picture, which vouches for nothing.
    if (repainted >= REPAINTED || lit === 0) return 'paint'
    return reshaded >= RESHADED ? 'shade' : 'none'
  }

  fitAt(view: View, { position, yaw }: Omit<Pose, 'time'>): number {
    return this.fit(view, position[0], position[1], position[2], yaw, 1)
  }

  /**
   * The evidence for a pose, as a mean over the points: 1 for one that is seen in its place and colour, 0 for one that
   * is hidden, and -1 for one that the camera sees through. `blur` widens the agreement asked of depths.
   */
  fit(view: View, x: number, y: number, z: number, yaw: number, blur: number): number {
    const { points, found } = this
    const { depth, rgb, intrinsics } = view.frame
    const { width, height, fx, fy, cx, cy } = intrinsics
    const m = view.table.fromCamera
    const cos = Math.cos(yaw)
    const sin = Math.sin(yaw)
    const [xx, xy, xz] = [m[0] * cos + m[4] * sin, m[4] * cos - m[0] * sin, m[8]]
    const [yx, yy, yz] = [m[1] * cos + m[5] * sin, m[5] * cos - m[1] * sin, m[9]]
    const [zx, zy, zz] = [m[2] * cos + m[6] * sin, m[6] * cos - m[2] * sin, m[10]]
    const right = m[0] * (x - m[3]) + m[4] * (y - m[7]) + m[8] * (z - m[11])
    const down = m[1] * (x - m[3]) + m[5] * (y - m[7]) + m[9] * (z - m[11])
    const ahead = m[2] * (x - m[3]) + m[6] * (y - m[7]) + m[10] * (z - m[11])
    const sharpness = 1 / (blur * slackAt(ahead))
    let sum = 0
    for (let point = 0, at = 0; point < POINTS; point++, at += 6) {
      found[point] = -1
      const px = points[at]
      const py = points[at + 1]
      const pz = points[at + 2]
      const expected = ahead + zx * px + zy * py + zz * pz
      const scale = 1 / expected
      const column = (right + xx * px + xy * py + xz * pz) * fx * scale + cx + 0.5
      const row = (down + yx * px + yy * py + yz * pz) * fy * scale + cy + 0.5
      if (z + pz < LOWEST || !(column >= 0 && column < width && row >= 0 && row < height)) continue
      const pixel = (row | 0) * width + (column | 0)
      const beyond = (depth[pixel] * 0.001 - expected) * sharpness
      if (beyond <= -1) continue
      if (beyond >= 1) {
        sum -= beyond < 2 ? beyond - 1 : 1
        continue
      }
      let alike = 0
      // `m[11]` is the camera's height. A flat thing of the table's colour would otherwise fit anywhere on it.
      const isTable = m[11] + (z + pz - m[11]) * depth[pixel] * 0.001 * scale < LOWEST
      if (!isTable && !this.isTaken(view, pixel)) {
        const seen = 3 * pixel
        alike = likeness(rgb[seen] - points[at + 3], rgb[seen + 1] - points[at + 4], rgb[seen + 2] - points[at + 5])
        if (alike < MISPLACED && this.palette.weightOf(rgb, pixel) > 0) alike = MISPLACED
      }
      if (alike > 0) found[point] = pixel
      sum += (1 - beyond * beyond) * ((1 + IMPOSTOR) * alike - IMPOSTOR)
    }
    return sum / POINTS
  }
}
