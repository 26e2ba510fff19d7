import { seenBox, type Box } from './boxes.ts'
import { isPlain } from './colour.ts'
import { partOf, type Part } from './parts.ts'
import { facesOf, SQUARE } from './pose.ts'
import type { Surface } from './surface.ts'
import { median } from './vectors.ts'

/** The share of a block's side by which a length may miss a whole number of sides. */
const SLACK = 0.2

const widthOf = ({ size }: Box): number => Math.max(size[0], size[1])

/**
 * Nothing shows between blocks of one colour stacked flush. So a plain column with flat sides is taken for a stack if
 * it is as wide as a block in the same scene, and a whole number of them tall.
 */
export function splitStacks(surface: Surface, parts: Part[]): Part[] {
  const plain = new Map(parts.filter((part) => isPlain(surface, part)).map((part) => [part, seenBox(surface, part)]))
  const sides = [...plain.values()].filter((box) => Math.abs(box.size[2] / widthOf(box) - 1) < SLACK).map(widthOf)
  return parts.flatMap((part) => {
    const box = plain.get(part)
    const alike = box ? sides.filter((side) => Math.abs(widthOf(box) / side - 1) < SLACK) : []
    if (!box || alike.length === 0) return part
    const side = median(alike)
    // A block's foot, or the point of a roof, may be out of sight, but the table's height is known.
    const levels = Math.round(part.high[2] / side)
    const lowest = Math.floor(part.low[2] / side + 2 * SLACK)
    const isWhole = Math.abs(part.high[2] / side - levels) < SLACK * Math.sqrt(levels)
    if (levels - lowest < 2 || !isWhole) return part
    const levelOf = (cell: number): number =>
      Math.max(lowest, Math.min(levels - 1, Math.floor(surface.xyz[3 * cell + 2] / side)))
    const blocks = Array.from(Map.groupBy(part.cells, levelOf).values(), (cells) =>
      partOf(surface, new Int32Array(cells)),
    )
    return blocks.some((block) => facesOf(surface, block).squareness > SQUARE) ? blocks : part
  })
}
