import { cholesky } from '../../../concepts/mixture/cholesky.ts'
import type { Vec3 } from '../../../scene/scene.ts'
import type { RgbdFrame } from '../../frame.ts'
import { toCamera, type TableFrame } from '../../table-frame.ts'
import { cross, dot, lengthOf, minus, plus, pointAt, scaled, unit } from '../../vectors.ts'
import { pixelOf, pointIn, slackAt, type View } from './appearance.ts'

/** Landmarks along a row of the picture, and the millimetres beyond which depth is too rough for one. */
const COLUMNS = 64
const FURTHEST = 3000
/** One landmark in so many is enough to tell whether a pose is right. */
const CHECKED = 5
/** The share of the landmarks that a new pose must win back before a camera that stood still is taken to have moved. */
const JOLT = 0.2
/** Seconds after which a camera that has moved is taken to stand still again, unless it gains this share. */
const UNSTEADY = 0.5
const DRIFT = 0.02
/** Landmarks are chosen afresh when a camera on the move sees less than this share of them. */
const OVERLAP = 0.6
/** For each round of alignment, the metres beyond which a mismatch counts for little. */
const SCALES = [0.2, 0.2, 0.1, 0.1, 0.05, 0.05, 0.03, 0.03, 0.02, 0.01, 0.01, 0.005, 0.005]
/** Keeps the camera from sliding where nothing but planes is in view. */
const DAMPING = 0.01

interface Landmark {
  point: Vec3
  normal: Vec3
}

function landmarksIn(view: View): Landmark[] {
  const { depth, intrinsics } = view.frame
  const { width, height } = intrinsics
  const step = Math.ceil(width / COLUMNS)
  const reach = Math.ceil(step / 3)
  const landmarks: Landmark[] = []
  for (let row = reach; row < height - reach; row += step) {
    for (let column = reach; column < width - reach; column += step) {
      const pixels = [0, -reach, reach, -reach * width, reach * width].map((shift) => row * width + column + shift)
      if (pixels.some((pixel) => depth[pixel] === 0 || depth[pixel] > FURTHEST)) continue
      const [point, left, right, up, down] = pixels.map((pixel) => pointIn(view, pixel))
      const bend = lengthOf(minus(plus(plus(left, right), plus(up, down)), scaled(point, 4)))
      if (bend < 2 * slackAt(depth[pixels[0]] / 1000))
        landmarks.push({ point, normal: unit(cross(minus(right, left), minus(down, up))) })
    }
  }
  return landmarks
}

function solved(matrix: Float64Array, right: number[]): number[] {
  const size = right.length
  const lower = cholesky(matrix, size)
  const x = [...right]
  for (let row = 0; row < size; row++) {
    for (let at = 0; at < row; at++) x[row] -= lower[row * size + at] * x[at]
    x[row] /= lower[row * size + row]
  }
  for (let row = size - 1; row >= 0; row--) {
    for (let at = row + 1; at < size; at++) x[row] -= lower[at * size + row] * x[at]
    x[row] /= lower[row * size + row]
  }
  return x
}

/** One round of point-to-plane ICP. */
function aligned(view: View, landmarks: Landmark[], scale: number): TableFrame {
  const matrix = Float64Array.from({ length: 36 }, (_, at) => (at % 7 === 0 ? DAMPING : 0))
  const right = [0, 0, 0, 0, 0, 0]
  for (const { point, normal } of landmarks) {
    const pixel = pixelOf(view, point)
    if (pixel < 0) continue
    const seen = pointIn(view, pixel)
    const miss = minus(point, seen)
    const slope = cross(seen, normal).concat(normal)
    const weight = 1 / (1 + dot(miss, miss) / (4 * scale * scale)) ** 2
    for (let row = 0; row < 6; row++) {
      right[row] += weight * slope[row] * dot(miss, normal)
      for (let column = 0; column <= row; column++) matrix[6 * row + column] += weight * slope[row] * slope[column]
    }
  }
  const twist = solved(matrix, right)
  const half = scaled(pointAt(twist, 0), 0.5)
  // Cayley's form keeps the turn a true rotation.
  const turn = (vector: Vec3): Vec3 =>
    plus(vector, scaled(cross(half, plus(vector, cross(half, vector))), 2 / (1 + dot(half, half))))
  const m = view.table.fromCamera
  const columns = [0, 1, 2, 3].map((column) => turn([m[column], m[4 + column], m[8 + column]]))
  columns[3] = plus(columns[3], pointAt(twist, 1))
  return { ...view.table, fromCamera: m.map((_, at) => columns[at % 4][at >> 2]) }
}

/** Keeps the table frame fixed to the table when the camera is knocked or carried. */
export class CameraMotion {
  table: TableFrame
  #landmarks: Landmark[]
  #usualShare = 1
  #movedAt = -Infinity

  constructor(view: View) {
    this.table = view.table
    this.#landmarks = landmarksIn(view)
  }

  viewOf(frame: RgbdFrame): View {
    return { frame, table: this.#update(frame), isUnsteady: this.#isUnsteady(frame) }
  }

  #isUnsteady({ time }: RgbdFrame): boolean {
    return time - this.#movedAt < UNSTEADY
  }

  #update(frame: RgbdFrame): TableFrame {
    const isUnsteady = this.#isUnsteady(frame)
    const share = this.#shareFound({ frame, table: this.table })
    this.#usualShare = Math.max(this.#usualShare, share)
    if (!isUnsteady && share > this.#usualShare - JOLT) return this.table
    const table = SCALES.reduce((guess, scale) => aligned({ frame, table: guess }, this.#landmarks, scale), this.table)
    const better = this.#shareFound({ frame, table })
    this.#usualShare = Math.max(share, better)
    if (better < share + (isUnsteady ? DRIFT : JOLT)) return this.table
    this.#movedAt = frame.time
    if (better < OVERLAP) [this.#landmarks, this.#usualShare] = [landmarksIn({ frame, table }), 1]
    return (this.table = table)
  }

  #shareFound(view: View): number {
    let found = 0
    for (let at = 0; at < this.#landmarks.length; at += CHECKED) {
      const { point } = this.#landmarks[at]
      const pixel = pixelOf(view, point)
      const depth = toCamera(view.table, point)[2]
      if (pixel >= 0 && Math.abs(view.frame.depth[pixel] / 1000 - depth) < slackAt(depth)) found++
    }
    return (CHECKED * found) / (this.#landmarks.length || 1)
  }
}
