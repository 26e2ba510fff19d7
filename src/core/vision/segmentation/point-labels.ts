import type { PointCloud } from '../frame.ts'
import { BORDER, pixelAt, type Surface } from '../parts/surface.ts'
import type { TableFrame } from '../table-frame.ts'

/** Metres. A point further than this from every cell round it belongs to none. */
const REACH = 0.03

/** Gives the label of one point of `xyz`: that of the nearest owned cell round its place in the grid. */
function nearestLabel(
  surface: Surface,
  table: TableFrame,
  labels: Uint16Array,
  xyz: Float32Array,
): (point: number, place: number) => number {
  const { grid, columns, xyz: cells } = surface
  const [xx, xy, xz, x0, yx, yy, yz, y0, zx, zy, zz, z0] = table.fromCamera
  const lowest = surface.clearance * 0.7
  return (point, place) => {
    const at = 3 * point
    const z = zx * xyz[at] + zy * xyz[at + 1] + zz * xyz[at + 2] + z0
    if (!(z > lowest)) return 0
    const x = xx * xyz[at] + xy * xyz[at + 1] + xz * xyz[at + 2] + x0
    const y = yx * xyz[at] + yy * xyz[at + 1] + yz * xyz[at + 2] + y0
    let label = 0
    let least = Math.min(REACH, 3 * z) ** 2
    for (let middle = place - columns; middle <= place + columns; middle += columns) {
      for (let near = middle - 1; near <= middle + 1; near++) {
        const cell = grid[near]
        if (cell < 0) continue
        const gap = (cells[3 * cell] - x) ** 2 + (cells[3 * cell + 1] - y) ** 2 + (cells[3 * cell + 2] - z) ** 2
        if (gap >= least) continue
        least = gap
        label = labels[cell]
      }
    }
    return label
  }
}

/** From the label of each cell to that of each pixel. */
export function labelPixels(
  { width, xyz }: PointCloud,
  surface: Surface,
  table: TableFrame,
  ofCells: Uint16Array,
): Uint16Array {
  const { grid, places, columns, stride, links, count } = surface
  const labels = new Uint16Array(xyz.length / 3)
  const labelOf = nearestLabel(surface, table, ofCells, xyz)
  const done = new Uint8Array(grid.length)
  const steps = [-1, 1, -columns, columns]

  function fill(place: number, sure: number): void {
    const first = pixelAt(surface, width, place)
    for (let start = first; start < first + stride * width; start += width) {
      for (let pixel = start; pixel < start + stride; pixel++) {
        if (!Number.isNaN(xyz[3 * pixel + 2])) labels[pixel] = sure || labelOf(pixel, place)
      }
    }
  }

  function isInPicture(place: number): boolean {
    const column = place % columns
    return (
      column >= BORDER &&
      column < columns - BORDER &&
      place >= BORDER * columns &&
      place < grid.length - BORDER * columns
    )
  }

  for (let cell = 0; cell < count; cell++) {
    const label = ofCells[cell]
    if (!label) continue
    // Inside an object, all of a cell's pixels have its label. On its outline, and just outside, each is looked at.
    let isInside = true
    for (let side = 0; side < 4; side++) {
      const next = links[4 * cell + side]
      if (next !== cell && ofCells[next] === label) continue
      isInside = false
      const beside = places[cell] + steps[side]
      if (grid[beside] < 0 && !done[beside]++ && isInPicture(beside)) fill(beside, 0)
    }
    fill(places[cell], isInside ? label : 0)
  }
  return labels
}

/** The same for the points of an unorganised cloud, given their pixels in the picture of it. */
export function labelPoints(
  { xyz }: PointCloud,
  pixels: Int32Array,
  width: number,
  surface: Surface,
  table: TableFrame,
  ofCells: Uint16Array,
): Uint16Array {
  const labelOf = nearestLabel(surface, table, ofCells, xyz)
  const inGrid = (position: number): number => Math.floor(position / surface.stride) + BORDER
  return new Uint16Array(pixels.length).map((_, point) =>
    pixels[point] < 0
      ? 0
      : labelOf(point, inGrid(pixels[point] / width) * surface.columns + inGrid(pixels[point] % width)),
  )
}
