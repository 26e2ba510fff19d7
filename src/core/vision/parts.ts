import type { Vec3 } from '../scene/scene.ts'
import type { Groups } from './groups.ts'
import type { Surface } from './surface.ts'

/** Some cells of a surface that belong to one thing. */
export interface Part {
  cells: number[]
  /** Square metres, as the camera sees them. */
  area: number
  centre: Vec3
  /** The corners of the box round it, square with the table. */
  low: Vec3
  high: Vec3
}

export function partOf({ xyz, widths }: Surface, cells: number[]): Part {
  const part: Part = { cells, area: 0, centre: [0, 0, 0], low: [0, 0, 0], high: [0, 0, 0] }
  for (let axis = 0; axis < 3; axis++) {
    let sum = 0
    let low = Infinity
    let high = -Infinity
    for (let at = 0; at < cells.length; at++) {
      const value = xyz[3 * cells[at] + axis]
      sum += value
      if (value < low) low = value
      if (value > high) high = value
    }
    part.centre[axis] = sum / cells.length
    part.low[axis] = low
    part.high[axis] = high
  }
  let area = 0
  for (let at = 0; at < cells.length; at++) area += widths[cells[at]] * widths[cells[at]]
  part.area = area
  return part
}

export const joined = (surface: Surface, parts: Part[]): Part =>
  parts.length === 1 ? parts[0] : partOf(surface, ([] as number[]).concat(...parts.map(({ cells }) => cells)))

export const regrouped = (surface: Surface, parts: Part[], groups: Groups): Part[] =>
  Array.from(Map.groupBy(parts, (_, at) => groups.rootOf(at)).values(), (group) => joined(surface, group))

/** `owners` has a number for each cell, or -1. */
export function partsOf(surface: Surface, owners: Int32Array): Part[] {
  const indices = new Int32Array(surface.count).fill(-1)
  const lists: number[][] = []
  for (let cell = 0; cell < owners.length; cell++) {
    const owner = owners[cell]
    if (owner < 0) continue
    if (indices[owner] < 0) indices[owner] = lists.push([]) - 1
    lists[indices[owner]].push(cell)
  }
  return lists.map((cells) => partOf(surface, cells))
}

/** For each cell, the index of its part, or -1. */
export function ownersOf({ count }: Surface, parts: Part[]): Int32Array {
  const owners = new Int32Array(count).fill(-1)
  parts.forEach(({ cells }, index) => {
    for (let at = 0; at < cells.length; at++) owners[cells[at]] = index
  })
  return owners
}

/** Gives each cell without an owner that of the nearest cell with one, along the links that are `open`. */
export function spread({ links }: Surface, owners: Int32Array, open?: (from: number, to: number) => boolean): void {
  const queue: number[] = []
  for (let cell = 0; cell < owners.length; cell++) {
    if (owners[cell] >= 0) continue
    for (let side = 4 * cell; side < 4 * cell + 4; side++) if (owners[links[side]] >= 0) queue.push(links[side])
  }
  for (let next = 0; next < queue.length; next++) {
    const cell = queue[next]
    for (let side = 4 * cell; side < 4 * cell + 4; side++) {
      if (owners[links[side]] >= 0 || (open && !open(cell, links[side]))) continue
      owners[links[side]] = owners[cell]
      queue.push(links[side])
    }
  }
}

/** At most `most` cells, evenly over the part, in an order that does not follow the rows. */
export function someCells({ cells }: Part, most: number): number[] {
  if (cells.length <= most) return cells
  const some: number[] = []
  for (let at = 0; at < most; at++) some.push(cells[Math.floor(((at * 0.618034) % 1) * cells.length)])
  return some
}

/** Whether the cell is linked all round. The others are on an outline, where depth and colour are least sure. */
export function isInner({ links }: Surface, cell: number): boolean {
  const at = 4 * cell
  return links[at] !== cell && links[at + 1] !== cell && links[at + 2] !== cell && links[at + 3] !== cell
}
