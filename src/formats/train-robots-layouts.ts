import { LIMITS } from '../core/limits.ts'
import type { Move, Scene, SceneObject, Vec3 } from '../core/scene/scene.ts'
import { readLines, type Line } from './text.ts'

const CELLS = 8
const CELLS_PER_METRE = 20

export const BLOCK_COLOURS = new Map<string, Vec3>([
  ['B', [0, 0, 255]],
  ['C', [0, 255, 255]],
  ['R', [255, 0, 0]],
  ['Y', [255, 255, 0]],
  ['G', [0, 255, 0]],
  ['M', [255, 0, 255]],
  ['X', [128, 128, 128]],
  ['W', [255, 255, 255]],
])
const BLOCK_SHAPES = new Map([
  ['1', 'cube'],
  ['2', 'prism'],
])

interface Block {
  cell: Vec3
  rgb: Vec3
  shape: string
  /** Equal for blocks that look alike and stand in the same cell. */
  key: string
}

export interface Layout {
  heading: Line
  gripper?: { cell: Vec3; closed: boolean }
  blocks: Block[]
}

export const layoutName = (group: number, image: number): string => `${group} ${image}`

/** The layouts of configuration.txt, by `layoutName`. */
export async function readLayouts(path: string): Promise<Map<string, Layout>> {
  const layouts = new Map<string, Layout>()
  let layout: Layout | undefined
  for (const line of await readLines(path)) {
    const fields = line.text.split(/\s+/)
    if (/^\d+\s+\d+$/.test(line.text)) {
      const name = layoutName(Number(fields[0]), Number(fields[1]))
      const earlier = layouts.get(name)
      if (earlier) throw line.fault(`layout ${name} is also on line ${earlier.heading.number}. Remove one.`)
      layouts.set(name, (layout = { heading: line, blocks: [] }))
    } else if (!layout) throw line.fault('a layout must start with "group image", as two whole numbers.')
    else if (!layout.gripper) layout.gripper = readGripper(fields, line)
    else if (layout.blocks.push(readBlock(fields, line)) > LIMITS.sceneObjects)
      throw line.fault(`a layout may hold at most ${LIMITS.sceneObjects} blocks. Remove some.`)
  }
  return layouts
}

function readCell(fields: string[], line: Line): Vec3 {
  const cell = fields.slice(0, 3).map(Number) as Vec3
  if (cell.every((value) => Number.isInteger(value) && value >= 0 && value < CELLS)) return cell
  throw line.fault(`x, y and z must be whole numbers from 0 to ${CELLS - 1}.`)
}

function readGripper(fields: string[], line: Line): Layout['gripper'] {
  if (fields.length !== 4 || !/^[OC]$/i.test(fields[3])) throw line.fault('the gripper must be "x y z O" or "x y z C".')
  return { cell: readCell(fields, line), closed: fields[3].toUpperCase() === 'C' }
}

function readBlock(fields: string[], line: Line): Block {
  const rgb = BLOCK_COLOURS.get(fields[3]?.toUpperCase())
  const shape = BLOCK_SHAPES.get(fields[4])
  if (fields.length !== 5 || !rgb || !shape) {
    const colours = [...BLOCK_COLOURS.keys()].join(' ')
    throw line.fault(`a block must be "x y z colour type", with a colour from ${colours} and type 1 or 2.`)
  }
  const cell = readCell(fields, line)
  return { cell, rgb, shape, key: `${cell} ${rgb} ${shape}` }
}

const centreOf = (cell: Vec3): Vec3 => cell.map((value) => (value + 0.5) / CELLS_PER_METRE) as Vec3

const isHeld = ({ cell }: Block, { gripper }: Layout): boolean =>
  gripper !== undefined && gripper.closed && cell.every((value, axis) => value === gripper.cell[axis])

function missingFrom(layout: Layout, blocks: Block[]): Block[] {
  const present = new Set(layout.blocks.map(({ key }) => key))
  return blocks.filter(({ key }) => !present.has(key))
}

/** Blocks have no ids, so the one that moved is the difference between the layouts. */
export function demonstration(before: Layout, after: Layout): { scene: Scene; moves: Move[] } {
  const [gone, come] = [missingFrom(after, before.blocks), missingFrom(before, after.blocks)]
  const isOneMove =
    gone.length === 1 && come.length === 1 && gone[0].rgb === come[0].rgb && gone[0].shape === come[0].shape
  if (!before.gripper || !isOneMove) {
    const [first, second] = [before.heading, after.heading].sort((a, b) => a.number - b.number)
    throw second.fault(
      `this layout must differ by one moved block from the one on line ${first.number}. If the file is cut short, copy it again.`,
    )
  }
  const idOf = (block: Block): string => `o${before.blocks.indexOf(block)}`
  const side = 1 / CELLS_PER_METRE
  const objects = before.blocks.map(({ cell, rgb, shape }, index): SceneObject => ({
    id: `o${index}`,
    position: centreOf(cell),
    size: [side, side, side],
    rgb: [...rgb],
    features: { shape },
  }))
  const held = before.blocks.find((block) => isHeld(block, before))
  const gripper = { position: centreOf(before.gripper.cell), holding: held ? idOf(held) : null }
  const object = idOf(gone[0])
  return {
    scene: { table: [CELLS / CELLS_PER_METRE, CELLS / CELLS_PER_METRE], objects, gripper },
    moves: [isHeld(come[0], after) ? { object, held: true } : { object, to: centreOf(come[0].cell) }],
  }
}
