import type { Vec3 } from '../../scene/scene.ts'
import type { Surface } from './surface.ts'

/** Some cells of a surface that belong to one thing. */
export interface Part {
  cells: Int32Array
  /** Square metres, as the camera sees them. */
  area: number
  centre: Vec3
  /** The corners of the box round it, square with the table. */
  low: Vec3
  high: Vec3
  /** The height of its underside, if it is known to be a block in a stack, whether or not what bears it is seen. */
  foot?: number
  /** Its usual colour, and the share of it that has that. Measured when first asked for. */
  paint?: { colour: Vec3; share: number }
}

export function partOf({ xyz, widths }: Surface, cells: Int32Array): Part {
  const centre: Vec3 = [0, 0, 0]
  const low: Vec3 = [0, 0, 0]
  const high: Vec3 = [0, 0, 0]
  for (let axis = 0; axis < 3; axis++) {
    let sum = 0
    let least = Infinity
    let most = -Infinity
    for (let at = 0; at < cells.length; at++) {
      const value = xyz[3 * cells[at] + axis]
      sum += value
      if (value < least) least = value
      if (value > most) most = value
    }
    centre[axis] = sum / cells.length
    low[axis] = least
    high[axis] = most
  }
  return { cells, area: areaOf(widths, cells), centre, low, high, foot: undefined, paint: undefined }
}

export function areaOf(widths: Float32Array, cells: ArrayLike<number>): number {
  let area = 0
  for (let at = 0; at < cells.length; at++) area += widths[cells[at]] * widths[cells[at]]
  return area
}

export function joined(surface: Surface, parts: Part[]): Part {
  if (parts.length === 1) return parts[0]
  const all = new Int32Array(parts.reduce((sum, { cells }) => sum + cells.length, 0))
  parts.reduce((filled, { cells }) => (all.set(cells, filled), filled + cells.length), 0)
  return partOf(surface, all)
}

/** `owners` has a number below `limit` for each cell, or -1. Gives the cells of each number. */
export function cellsOf(owners: Int32Array, limit: number): Int32Array[] {
  const ends = new Int32Array(limit + 1)
  for (let cell = 0; cell < owners.length; cell++) if (owners[cell] >= 0) ends[owners[cell] + 1]++
  for (let owner = 0; owner < limit; owner++) ends[owner + 1] += ends[owner]
  const sorted = new Int32Array(ends[limit])
  const lists = Array.from({ length: limit }, (_, owner) => sorted.subarray(ends[owner], ends[owner + 1]))
  for (let cell = 0; cell < owners.length; cell++) if (owners[cell] >= 0) sorted[ends[owners[cell]]++] = cell
  return lists
}

/** For each cell, the index of its part, or -1. */
export function ownersOf({ count }: Surface, parts: Part[]): Int32Array {
  const owners = new Int32Array(count).fill(-1)
  parts.forEach(({ cells }, index) => {
    for (let at = 0; at < cells.length; at++) owners[cells[at]] = index
  })
  return owners
}

/** Gives each cell without an owner that of the nearest cell with one, along the links. */
export function spread({ links }: Surface, owners: Int32Array): void {
  const queue: number[] = []
  for (let cell = 0; cell < owners.length; cell++) {
    if (owners[cell] >= 0) continue
    for (let side = 4 * cell; side < 4 * cell + 4; side++) if (owners[links[side]] >= 0) queue.push(links[side])
  }
  for (let next = 0; next < queue.length; next++) {
    const cell = queue[next]
    for (let side = 4 * cell; side < 4 * cell + 4; side++) {
      if (owners[links[side]] >= 0) continue
      owners[links[side]] = owners[cell]
      queue.push(links[side])
    }
  }
}

/** The parts again, each with the cells that `owners` now gives it. */
export function regrown(surface: Surface, parts: Part[], owners: Int32Array): Part[] {
  return cellsOf(owners, parts.length).map((cells, at) =>
    cells.length === parts[at].cells.length && parts[at].cells.every((cell) => owners[cell] === at)
      ? parts[at]
      : partOf(surface, cells),
  )
}

/** At most `most` cells, evenly over the part, in an order that does not follow the rows. */
export function someCells({ cells }: Part, most: number): number[] {
  const some: number[] = []
  const isAll = cells.length <= most
  for (let at = 0; at < Math.min(most, cells.length); at++) {
    // Steps of the golden ratio, in 16 bits.
    some.push(cells[isAll ? at : Math.floor((((at * 40_503) & 65_535) * cells.length) / 65_536)])
  }
  return some
}

/** Whether the cell is linked all round. The others are on an outline, where depth and colour are least sure. */
export function isInner({ links }: Surface, cell: number): boolean {
  const at = 4 * cell
  return links[at] !== cell && links[at + 1] !== cell && links[at + 2] !== cell && links[at + 3] !== cell
}
