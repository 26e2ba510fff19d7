import type { Vec3 } from '../../scene/scene.ts'
import type { Capsule } from '../detection.ts'
import type { PointCloud } from '../frame.ts'
import { CELL } from '../organise.ts'
import { toTable, type TableFrame } from '../table-frame.ts'
import { gapBetween, lengthOf, median, pointAt, squaredGap, unit } from '../vectors.ts'

/** What a place in the grid shows, where it is not a cell. */
export const UNSEEN = -1
/** The table, or anything outside the space above it. */
export const CLEAR = -2
export const ARM = -3

/** The space that objects may take up: this far past the table's edge, and this far above it. */
export const OVERHANG = 0.1
export const CEILING = 0.6
/** Neighbours further apart than this many cell widths are on different surfaces. */
const JUMP = 5
/** Metres by which noise puts the arm's own points outside its links. */
const ARM_MARGIN = 0.005
/** Passes of smoothing before normals are taken. */
const BLURS = 2
/** A point is above the table if it is higher than this, and this many times the table's median error more. */
const CLEARANCE = 0.002
const NOISE_MARGIN = 3
/** Places of UNSEEN round the grid, so that looking at neighbours needs no test. */
export const BORDER = 4

/** What stands above the table, as a picture whose cells are about CELL wide. */
export interface Surface {
  /** Pixels along the side of a cell. */
  stride: number
  /** Of the grid, with its border. */
  columns: number
  /** For each place, a cell, or one of the marks above. */
  grid: Int32Array
  count: number
  /** For each cell, its place in the grid, and its width in metres. */
  places: Int32Array
  widths: Float32Array
  /** Three numbers for each cell, in the table frame. */
  xyz: Float32Array
  normals: Float32Array
  rgb?: Uint8Array
  /** Four for each cell: its neighbour on the same surface to the left, right, top and bottom, or else itself. */
  links: Int32Array
  camera: Vec3
  /** No point of the table is higher than this. */
  clearance: number
}

/** On the table: the angle between pixels, their range, and how far they stray from the plane. */
function probe({ width, xyz }: PointCloud, table: TableFrame): { pitch: number; range: number; noise: number } {
  const [pitches, ranges, heights]: number[][] = [[], [], []]
  const count = xyz.length / 3
  for (let index = 0; index < 400; index++) {
    const at = Math.floor(((index * 0.618034) % 1) * count)
    const [point, next] = [pointAt(xyz, at), pointAt(xyz, at + 4)]
    const [range, nextRange] = [lengthOf(point), lengthOf(next)]
    if (!(range + nextRange > 0) || (at % width) + 4 >= width) continue
    const height = Math.abs(toTable(table, point)[2])
    if (height > 0.02) continue
    pitches.push(gapBetween(unit(point), unit(next)) / 4)
    ranges.push(range)
    heights.push(height)
  }
  return { pitch: median(pitches) || 1, range: median(ranges) || 1, noise: median(heights) || 0 }
}

function isInside({ from, to, radius }: Capsule, x: number, y: number, z: number): boolean {
  const [ax, ay, az] = [to[0] - from[0], to[1] - from[1], to[2] - from[2]]
  const [px, py, pz] = [x - from[0], y - from[1], z - from[2]]
  const along = Math.max(0, Math.min(1, (px * ax + py * ay + pz * az) / (ax * ax + ay * ay + az * az) || 0))
  return (px - along * ax) ** 2 + (py - along * ay) ** 2 + (pz - along * az) ** 2 < (radius + ARM_MARGIN) ** 2
}

/** The pixel from which the cell at this place takes its square. */
export function pixelAt(
  { columns, stride }: Pick<Surface, 'columns' | 'stride'>,
  width: number,
  place: number,
): number {
  return stride * ((((place / columns) | 0) - BORDER) * width + (place % columns) - BORDER)
}

/** Each cell's value becomes a blend of its own and its linked neighbours', so that nothing blurs across a jump. */
function blur(values: Float32Array, links: Int32Array, spare: Float32Array): void {
  for (const [from, to, side] of [[values, spare, 0] as const, [spare, values, 2] as const]) {
    for (let at = 0, link = side; at < from.length; at += 3, link += 4) {
      const before = 3 * links[link]
      const after = 3 * links[link + 1]
      to[at] = (from[before] + from[at] + from[after]) * (1 / 3)
      to[at + 1] = (from[before + 1] + from[at + 1] + from[after + 1]) * (1 / 3)
      to[at + 2] = (from[before + 2] + from[at + 2] + from[after + 2]) * (1 / 3)
    }
  }
}

function link({ count, places, grid, columns, xyz, widths, links }: Surface): void {
  for (let cell = 0; cell < count; cell++) {
    for (let side = 0; side < 4; side += 2) {
      links[4 * cell + side] = links[4 * cell + side + 1] = cell
      const earlier = grid[places[cell] - (side ? columns : 1)]
      if (earlier < 0 || squaredGap(xyz, cell, earlier) > (JUMP * widths[cell]) ** 2) continue
      links[4 * cell + side] = earlier
      links[4 * earlier + side + 1] = cell
    }
  }
}

/** Towards the camera. Zero where a cell has no neighbour across, or none down. */
function findNormals({ count, xyz, links, normals, camera }: Surface): void {
  const smooth = xyz.slice()
  for (let pass = 0; pass < BLURS; pass++) blur(smooth, links, normals)
  for (let cell = 0; cell < count; cell++) {
    const left = 3 * links[4 * cell]
    const right = 3 * links[4 * cell + 1]
    const up = 3 * links[4 * cell + 2]
    const down = 3 * links[4 * cell + 3]
    const ax = smooth[right] - smooth[left]
    const ay = smooth[right + 1] - smooth[left + 1]
    const az = smooth[right + 2] - smooth[left + 2]
    const bx = smooth[down] - smooth[up]
    const by = smooth[down + 1] - smooth[up + 1]
    const bz = smooth[down + 2] - smooth[up + 2]
    const x = ay * bz - az * by
    const y = az * bx - ax * bz
    const z = ax * by - ay * bx
    const at = 3 * cell
    const facing = x * (camera[0] - xyz[at]) + y * (camera[1] - xyz[at + 1]) + z * (camera[2] - xyz[at + 2])
    const scale = (facing < 0 ? -1 : 1) / (Math.sqrt(x * x + y * y + z * z) + 1e-20)
    normals[at] = x * scale
    normals[at + 1] = y * scale
    normals[at + 2] = z * scale
  }
}

/** Marks every place of the grid, and gives the places of the cells. */
function markPlaces(
  cloud: PointCloud,
  table: TableFrame,
  arm: Capsule[],
  grid: Int32Array,
  { stride, columns, clearance }: Pick<Surface, 'stride' | 'columns' | 'clearance'>,
): Int32Array {
  const { width, height, xyz } = cloud
  const [xx, xy, xz, x0, yx, yy, yz, y0, zx, zy, zz, z0] = table.fromCamera
  const [endX, endY] = table.extent.map((side) => side + OVERHANG)
  const places: number[] = []
  for (let row = 0; (row + 1) * stride <= height; row++) {
    const first = (row + BORDER) * columns + BORDER
    const last = first + columns - 2 * BORDER
    for (let place = first, at = 3 * row * stride * width; place < last; place++, at += 3 * stride) {
      const z = zx * xyz[at] + zy * xyz[at + 1] + zz * xyz[at + 2] + z0
      if (!(z > clearance)) {
        if (z <= clearance) grid[place] = CLEAR
        continue
      }
      const x = xx * xyz[at] + xy * xyz[at + 1] + xz * xyz[at + 2] + x0
      const y = yx * xyz[at] + yy * xyz[at + 1] + yz * xyz[at + 2] + y0
      let mark = x < -OVERHANG || y < -OVERHANG || x > endX || y > endY || z > CEILING ? CLEAR : 0
      for (let part = 0; part < arm.length && !mark; part++) if (isInside(arm[part], x, y, z)) mark = ARM
      grid[place] = mark || places.push(place) - 1
    }
  }
  return new Int32Array(places)
}

/** Each cell is the mean of those of its pixels that are on the surface of the first. */
function fillCells({ width, xyz, rgb }: PointCloud, table: TableFrame, pitch: number, surface: Surface): void {
  const { stride, count, places } = surface
  const m = table.fromCamera
  for (let cell = 0; cell < count; cell++) {
    const first = pixelAt(surface, width, places[cell])
    const size = stride * pitch * Math.sqrt(xyz[3 * first] ** 2 + xyz[3 * first + 1] ** 2 + xyz[3 * first + 2] ** 2)
    const reach = (JUMP * size) ** 2
    let x = 0
    let y = 0
    let z = 0
    let pixels = 0
    for (let start = first; start < first + stride * width; start += width) {
      for (let pixel = start; pixel < start + stride; pixel++) {
        if (!(squaredGap(xyz, first, pixel) <= reach)) continue
        x += xyz[3 * pixel]
        y += xyz[3 * pixel + 1]
        z += xyz[3 * pixel + 2]
        pixels++
      }
    }
    surface.widths[cell] = size
    for (let axis = 0; axis < 3; axis++) {
      surface.xyz[3 * cell + axis] =
        (m[4 * axis] * x + m[4 * axis + 1] * y + m[4 * axis + 2] * z) / pixels + m[4 * axis + 3]
      if (rgb) surface.rgb![3 * cell + axis] = rgb[3 * first + axis]
    }
  }
}

export function surfaceOf(cloud: PointCloud, table: TableFrame, arm: Capsule[]): Surface {
  const { pitch, range, noise } = probe(cloud, table)
  const stride = Math.max(1, Math.round(CELL / (pitch * range)))
  const [columns, rows] = [cloud.width, cloud.height].map((side) => Math.floor(side / stride) + 2 * BORDER)
  const layout = { stride, columns, clearance: CLEARANCE + NOISE_MARGIN * noise }
  const grid = new Int32Array(columns * rows).fill(UNSEEN)
  const places = markPlaces(cloud, table, arm, grid, layout)
  const count = places.length
  const surface: Surface = {
    ...layout,
    grid,
    count,
    places,
    widths: new Float32Array(count),
    xyz: new Float32Array(3 * count),
    normals: new Float32Array(3 * count),
    rgb: cloud.rgb && new Uint8Array(3 * count),
    links: new Int32Array(4 * count),
    camera: toTable(table, [0, 0, 0]),
  }
  fillCells(cloud, table, pitch, surface)
  link(surface)
  findNormals(surface)
  return surface
}
