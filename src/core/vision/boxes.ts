import type { SceneObject, Vec3 } from '../scene/scene.ts'
import type { Part } from './parts.ts'
import { axisOf, yawOfFaces } from './pose.ts'
import type { Surface } from './surface.ts'

type Box = Required<Pick<SceneObject, 'position' | 'size' | 'yaw'>>

/** Metres by which a thing may seem to sink into what it stands on. */
const SINK = 0.012
const BIN = 0.0005
/** Cells left out at each end of an extent, as a share: the outermost are noise. */
const TRIM = 0.01
/** Of a covered box that shows less depth than this share of its width, only the front is seen. */
const FRONT_ONLY = 0.4

/** The least and the most that the part reaches in this direction. */
function spanOf({ xyz }: Surface, { cells, centre, low, high }: Part, [x, y, z]: Vec3): [number, number] {
  const reach = Math.hypot(high[0] - low[0], high[1] - low[1], high[2] - low[2]) + BIN
  const start = centre[0] * x + centre[1] * y + centre[2] * z - reach
  const counts = new Int32Array(Math.ceil((2 * reach) / BIN))
  for (let at = 0; at < cells.length; at++) {
    const cell = 3 * cells[at]
    counts[Math.floor((xyz[cell] * x + xyz[cell + 1] * y + xyz[cell + 2] * z - start) / BIN)]++
  }
  let [first, last] = [0, counts.length - 1]
  for (let passed = counts[first]; passed <= TRIM * cells.length;) passed += counts[++first]
  for (let passed = counts[last]; passed <= TRIM * cells.length;) passed += counts[--last]
  return [start + first * BIN, start + (last + 1) * BIN]
}

/** A flat top is where most of it is, not where its noise reaches. */
function topOf(surface: Surface, part: Part, highest: number): number {
  const { xyz, normals } = surface
  let [sum, count] = [0, 0]
  for (const cell of part.cells) {
    if (normals[3 * cell + 2] < 0.97 || xyz[3 * cell + 2] < highest - SINK / 2) continue
    sum += xyz[3 * cell + 2]
    count++
  }
  return count > part.cells.length / 10 ? sum / count : highest
}

/** The box round what is seen, with a round thing completed about its axis. */
function seenBox(surface: Surface, part: Part): Box {
  const [bottom, highest] = spanOf(surface, part, [0, 0, 1])
  const top = Math.max(bottom + BIN, topOf(surface, part, highest))
  const axis = axisOf(surface, part)
  const yaw = axis ? 0 : yawOfFaces(surface, part)
  const [cos, sin] = [Math.cos(yaw), Math.sin(yaw)]
  let [along, across] = [spanOf(surface, part, [cos, sin, 0]), spanOf(surface, part, [-sin, cos, 0])]
  if (axis) [along, across] = [axis.x, axis.y].map((middle) => [middle - axis.radius, middle + axis.radius])
  const [u, v] = [along, across].map(([from, to]) => (from + to) / 2)
  return {
    position: [cos * u - sin * v, sin * u + cos * v, (bottom + top) / 2],
    size: [along[1] - along[0], across[1] - across[0], top - bottom],
    yaw,
  }
}

/** Whether the centre of `box` is over `other`, or within `slack` of that. */
function isOver({ position }: Box, other: Box, slack: number): boolean {
  const [x, y] = [position[0] - other.position[0], position[1] - other.position[1]]
  const [cos, sin] = [Math.cos(other.yaw), Math.sin(other.yaw)]
  return (
    Math.abs(cos * x + sin * y) < other.size[0] / 2 + slack && Math.abs(cos * y - sin * x) < other.size[1] / 2 + slack
  )
}

const endOf = ({ position, size }: Box, sign: number): number => position[2] + (sign * size[2]) / 2

/** A box of which only the front shows is taken to be square, and to go on away from the camera. */
function deepen(box: Box, camera: Vec3): void {
  const thin = Number(box.size[1] < box.size[0])
  const added = box.size[1 - thin] - box.size[thin]
  const [x, y] = [Math.cos(box.yaw + (thin * Math.PI) / 2), Math.sin(box.yaw + (thin * Math.PI) / 2)]
  const shift = (Math.sign(x * (box.position[0] - camera[0]) + y * (box.position[1] - camera[1])) * added) / 2
  box.position[0] += shift * x
  box.position[1] += shift * y
  box.size[thin] += added
}

/** One view shows neither undersides nor what is covered, so each box that is not held reaches down to its support. */
export function boxesOf(surface: Surface, parts: Part[], held: Set<Part>): Box[] {
  const boxes = parts.map((part) => seenBox(surface, part))
  for (const box of boxes) {
    const [narrow, wide] = box.size.slice(0, 2).sort((a, b) => a - b)
    const isCovered = boxes.some(
      (other) => other !== box && Math.abs(endOf(other, -1) - endOf(box, 1)) < SINK && isOver(other, box, wide * 0.6),
    )
    if (narrow < FRONT_ONLY * wide && narrow < 1.5 * SINK && isCovered) deepen(box, surface.camera)
  }
  return boxes.map((box, index) => {
    const [seen, top] = [endOf(box, -1), endOf(box, 1)]
    let bottom = held.has(parts[index]) ? seen : 0
    for (const other of boxes) {
      if (other === box || endOf(other, -1) >= seen || !isOver(box, other, 0)) continue
      const isInside = endOf(other, 1) > Math.min(seen + SINK, top - SINK / 2)
      // In a bowl, a thing is about as tall as it is wide, unless more of it shows.
      const floor = Math.max(endOf(other, -1) + SINK / 2, top - Math.min(box.size[0], box.size[1]))
      bottom = Math.max(bottom, isInside ? Math.min(seen, floor) : endOf(other, 1))
    }
    return {
      position: [box.position[0], box.position[1], (bottom + top) / 2],
      size: [box.size[0], box.size[1], top - bottom],
      yaw: box.yaw,
    }
  })
}
