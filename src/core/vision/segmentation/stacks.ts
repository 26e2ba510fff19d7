import { spanOf, topOf } from '../parts/boxes.ts'
import { isPlain } from '../parts/colour.ts'
import { facesOf, SQUARE } from '../parts/form.ts'
import { partOf, type Part } from '../parts/part.ts'
import type { Surface } from '../parts/surface.ts'
import { median } from '../vectors.ts'

/** The share of a block's side by which a length may miss a whole number of sides. */
const SLACK = 0.2
/** The share of the cells left out at each side of a width: noise would add a fifth to a small block's. */
const TRIM = 0.03
/** Metres. A block's top face is its own, though noise puts half of it above the cut. */
const FACE = 0.002

function widthOf(surface: Surface, part: Part): number {
  const { yaw } = facesOf(surface, part)
  const spans = [yaw, yaw + Math.PI / 2].map((turn) => spanOf(surface, part, [Math.cos(turn), Math.sin(turn), 0], TRIM))
  return Math.max(...spans.map(([from, to]) => to - from))
}

const isAbout = (length: number, side: number, slack = SLACK): boolean => Math.abs(length / side - 1) < slack

/** If the part is one block, on the table or on its like, its side. That is taken from its top, which is measured best. */
function sideOf(surface: Surface, part: Part, width: number): number | undefined {
  const level = Math.round(part.low[2] / width) + 1
  const side = topOf(surface, part) / level
  return Math.round((level * side) / width) === level && isAbout(side, width) ? side : undefined
}

/** The column's blocks, if it could be a stack of blocks with this side, or the top of one. */
function blocksOf(surface: Surface, column: Part, side: number): Part[] | undefined {
  // A block's foot, or the point of a roof, may be out of sight, but the table's height is known.
  const levels = Math.round(column.high[2] / side)
  const lowest = Math.floor(spanOf(surface, column, [0, 0, 1], TRIM)[0] / side + 2 * SLACK)
  const isWhole = Math.abs(column.high[2] / side - levels) < SLACK * Math.sqrt(levels)
  if (levels <= lowest || levels < 2 || !isWhole) return undefined
  const levelOf = (cell: number): number =>
    Math.max(lowest, Math.min(levels - 1, Math.floor((surface.xyz[3 * cell + 2] - FACE) / side)))
  const blocks = Array.from(Map.groupBy(column.cells, levelOf), ([level, cells]) => ({
    ...partOf(surface, new Int32Array(cells)),
    foot: level * side,
  }))
  const width = Math.max(...blocks.map((block) => widthOf(surface, block)))
  // A round column could be a can, but a lone block of any shape ends where it is seen to.
  const isStack = blocks.length === 1 || blocks.some((block) => facesOf(surface, block).squareness > SQUARE)
  return isStack && isAbout(width, side) ? blocks : undefined
}

/**
 * Nothing shows between blocks of one colour stacked flush. So a plain column with flat sides is taken for a stack if
 * it is as wide as a block in the same scene, and a whole number of them tall.
 */
export function splitStacks(surface: Surface, parts: Part[]): Part[] {
  const widths = new Map(parts.filter((part) => isPlain(surface, part)).map((part) => [part, widthOf(surface, part)]))
  const blocks = [...widths].map(([part, width]) => ({ part, side: sideOf(surface, part, width) }))
  return parts.flatMap((part) => {
    // A stack is wider than its blocks if they are turned or set askew.
    const alike = blocks.flatMap(({ part: other, side }) =>
      other !== part && side && isAbout(widths.get(part) ?? 0, side, 2 * SLACK) ? side : [],
    )
    return (alike.length > 0 && blocksOf(surface, part, median(alike))) || part
  })
}
