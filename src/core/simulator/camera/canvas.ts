import type { Vec3 } from '../../scene/scene.ts'
import type { Intrinsics } from '../../vision/frame.ts'
import { toCamera, type TableFrame } from '../../vision/table-frame.ts'
import { dot, scaled } from '../../vision/vectors.ts'
import type { Body } from './bodies.ts'
import { Ray } from './solids.ts'

/** Towards the lamp, in the table frame, and the share of the light that comes from all around. */
const LAMP: Vec3 = [-0.4, 0.3, 0.866]
const AMBIENT = 0.72
/** An object's foot lies in the crevice between it and its support: so much darker, fading over so many metres. */
const SHADOW = 0.55
const SHADOW_HEIGHT = 0.004

/** A perfect picture: a depth buffer into which bodies are ray-cast. */
export class Canvas {
  /** Metres along the camera's z. */
  readonly depth: Float32Array
  readonly rgb: Uint8Array
  /** 0, or the label of the body seen. */
  readonly labels: Uint16Array
  readonly #intrinsics: Intrinsics
  readonly #table: TableFrame

  constructor(intrinsics: Intrinsics, table: TableFrame) {
    const pixels = intrinsics.width * intrinsics.height
    this.depth = new Float32Array(pixels).fill(Infinity)
    this.rgb = new Uint8Array(3 * pixels)
    this.labels = new Uint16Array(pixels)
    this.#intrinsics = intrinsics
    this.#table = table
  }

  copy(other: Canvas): void {
    this.depth.set(other.depth)
    this.rgb.set(other.rgb)
    this.labels.set(other.labels)
  }

  draw(body: Body, label = 0): void {
    const { width, fx, fy, cx, cy } = this.#intrinsics
    const { depth, rgb, labels } = this
    const m = this.#table.fromCamera
    const duals = body.axes.map((axis) => scaled(axis, 1 / dot(axis, axis)))
    const local = (vector: number[]): number[] => duals.map((dual) => dot(dual, vector as Vec3))
    const [right, down, ahead] = [0, 1, 2].map((column) => local([m[column], m[4 + column], m[8 + column]]))
    const lamp = local(LAMP)
    const scale = duals.map((dual) => dot(dual, dual))
    const ray = new Ray()
    ;[ray.x, ray.y, ray.z] = local(body.centre.map((value, axis) => m[4 * axis + 3] - value))
    const [left, top, lastColumn, lastRow] = this.#bounds(body)
    for (let row = top; row <= lastRow; row++) {
      const v = (row - cy) / fy
      for (let column = left, at = row * width + left; column <= lastColumn; column++, at++) {
        const u = (column - cx) / fx
        ray.dx = u * right[0] + v * down[0] + ahead[0]
        ray.dy = u * right[1] + v * down[1] + ahead[1]
        ray.dz = u * right[2] + v * down[2] + ahead[2]
        const t = body.solid(ray, depth[at])
        if (t >= depth[at] || t <= 0) continue
        const { nx, ny, nz } = ray
        const facing = nx * ray.dx + ny * ray.dy + nz * ray.dz < 0 ? 1 : -1
        const length = Math.sqrt(nx * nx * scale[0] + ny * ny * scale[1] + nz * nz * scale[2])
        const lit = Math.max(0, (facing * (nx * lamp[0] + ny * lamp[1] + nz * lamp[2])) / length)
        const height = (ray.z + t * ray.dz + 1) * body.axes[2][2]
        const shadow = label > 0 && height < 3 * SHADOW_HEIGHT ? SHADOW * Math.exp(-((height / SHADOW_HEIGHT) ** 2)) : 0
        const light = (AMBIENT + (1 - AMBIENT) * lit) * (1 - shadow)
        depth[at] = t
        labels[at] = label
        for (let channel = 0; channel < 3; channel++) rgb[3 * at + channel] = body.rgb[channel] * light
      }
    }
  }

  /** The first column and row, and the last, that the body can cover. */
  #bounds({ centre, axes }: Body): number[] {
    const { width, height, fx, fy, cx, cy } = this.#intrinsics
    const corners = Array.from({ length: 8 }, (_, corner) => {
      const sign = (axis: number): number => ((corner >> axis) & 1 ? 1 : -1)
      const point = centre.map((value, at) => axes.reduce((sum, axis, index) => sum + sign(index) * axis[at], value))
      return toCamera(this.#table, point as Vec3)
    })
    if (corners.some(([, , z]) => z <= 0)) return [0, 0, width - 1, height - 1]
    const columns = corners.map(([x, , z]) => (fx * x) / z + cx)
    const rows = corners.map(([, y, z]) => (fy * y) / z + cy)
    return [
      Math.max(0, Math.ceil(Math.min(...columns))),
      Math.max(0, Math.ceil(Math.min(...rows))),
      Math.min(width - 1, Math.floor(Math.max(...columns))),
      Math.min(height - 1, Math.floor(Math.max(...rows))),
    ]
  }
}
