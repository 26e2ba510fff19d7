import type { SceneObject, Vec3 } from '../../scene/scene.ts'
import { axisOf, distanceFrom, facesOf, type Axis } from './form.ts'
import { someCells, type Part } from './part.ts'
import type { Surface } from './surface.ts'

type Box = Required<Pick<SceneObject, 'position' | 'size' | 'yaw'>>

/** Metres by which a thing may seem to sink into what it stands on. */
const SINK = 0.012
/** A container is this many times as wide as its content. */
const ROOMY = 1.3
/** What is seen of a pointed thing has its centre below this share of its height. A pyramid's is at a third. */
const POINTED = 0.42
/** The most by which a pointed thing is taken to be wider than it is seen. */
const WIDEST_FLARE = 1.5
/** Metres to which extents are measured. */
const BIN = 0.0005
/** The upward part of a normal on a flat top. */
const LEVEL = 0.97
/** Cells left out at each end of an extent, as a share: the outermost are noise. */
const TRIM = 0.01
/** The share of a flat-topped part that may be above its top: a sliver of what stands on it, or in front of it. */
const STRAYS = 0.08

/** The least and the most that the part reaches in this direction. */
export function spanOf(
  { xyz }: Surface,
  { cells, centre, low, high }: Part,
  [x, y, z]: Vec3,
  trim = TRIM,
): [number, number] {
  const reach = Math.hypot(high[0] - low[0], high[1] - low[1], high[2] - low[2]) + BIN
  const start = centre[0] * x + centre[1] * y + centre[2] * z - reach
  const counts = new Int32Array(Math.ceil((2 * reach) / BIN))
  for (let at = 0; at < cells.length; at++) {
    const cell = 3 * cells[at]
    counts[Math.floor((xyz[cell] * x + xyz[cell + 1] * y + xyz[cell + 2] * z - start) / BIN)]++
  }
  let [first, last] = [0, counts.length - 1]
  for (let passed = counts[first]; passed <= trim * cells.length;) passed += counts[++first]
  for (let passed = counts[last]; passed <= trim * cells.length;) passed += counts[--last]
  return [start + first * BIN, start + (last + 1) * BIN]
}

/** A flat top is where most of it is, not where its noise reaches. */
export function topOf(surface: Surface, part: Part): number {
  const { xyz, normals } = surface
  const [, level] = spanOf(surface, part, [0, 0, 1], STRAYS)
  let [sum, count] = [0, 0]
  for (const cell of part.cells) {
    if (normals[3 * cell + 2] < LEVEL || Math.abs(xyz[3 * cell + 2] - level) > SINK / 2) continue
    sum += xyz[3 * cell + 2]
    count++
  }
  return count > part.cells.length / 10 ? sum / count : part.high[2]
}

/** The yaw that points an axis at what juts out on one side of a round thing, if anything does. */
function handleOf({ xyz }: Surface, part: Part, axis: Axis): number | undefined {
  const cells = someCells(part, 400)
  const jutting = cells.filter((cell) => distanceFrom(axis, xyz, cell) > axis.radius + SINK / 2)
  const [x, y] = [axis.x, axis.y].map((middle, at) =>
    jutting.reduce((sum, cell) => sum + xyz[3 * cell + at] - middle, 0),
  )
  if (jutting.length < 4 || Math.hypot(x, y) < axis.radius * jutting.length) return undefined
  const heading = Math.atan2(y, x)
  return heading - (Math.round((2 * heading) / Math.PI) * Math.PI) / 2
}

/** The box round what is seen, with a round thing completed about its axis. */
function seenBox(surface: Surface, part: Part): Box {
  const [bottom] = spanOf(surface, part, [0, 0, 1])
  const top = Math.max(bottom + BIN, topOf(surface, part))
  const axis = axisOf(surface, part)
  const handle = axis && handleOf(surface, part, axis)
  const yaw = axis ? (handle ?? 0) : facesOf(surface, part).yaw
  const [cos, sin] = [Math.cos(yaw), Math.sin(yaw)]
  let [along, across] = [spanOf(surface, part, [cos, sin, 0]), spanOf(surface, part, [-sin, cos, 0])]
  if (axis) {
    const middles = [cos * axis.x + sin * axis.y, cos * axis.y - sin * axis.x]
    const widest = Math.max(along[1] - along[0], across[1] - across[0])
    const radius = handle === undefined ? Math.max(axis.radius, widest / 2) : axis.radius
    ;[along, across] = [along, across].map(([from, to], at) => [
      Math.min(from, middles[at] - radius),
      Math.max(to, middles[at] + radius),
    ])
  }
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

const widthOf = ({ size }: Box): number => Math.max(size[0], size[1])

/** Of two boxes, one over the other. A bowl is under what lies in it, though its foot may be out of sight. */
function isUnder(box: Box, other: Box): boolean {
  const holds = (outer: Box, inner: Box): boolean =>
    widthOf(outer) > ROOMY * widthOf(inner) && Math.abs(endOf(outer, -1) - endOf(inner, -1)) < SINK
  return holds(box, other) || (endOf(box, -1) < endOf(other, -1) && !holds(other, box))
}

/** What stands on a box hides its far side. That reaches as far as the cover does, short of making the box deeper than wide. */
function deepen(box: Box, cover: Box, camera: Vec3): void {
  const thin = Number(box.size[1] < box.size[0])
  const heading = box.yaw + (thin * Math.PI) / 2
  const along = (point: Vec3): number =>
    Math.cos(heading) * (point[0] - box.position[0]) + Math.sin(heading) * (point[1] - box.position[1])
  const away = -Math.sign(along(camera))
  const reach = away * along(cover.position) + Math.max(cover.size[0], cover.size[1]) / 2 - box.size[thin] / 2
  const added = Math.max(0, Math.min(reach, box.size[1 - thin] - box.size[thin]))
  box.position[0] += (away * added * Math.cos(heading)) / 2
  box.position[1] += (away * added * Math.sin(heading)) / 2
  box.size[thin] += added
}

/** One view shows neither undersides nor what is covered, so each box that is not held reaches down to its support. */
export function boxesOf(surface: Surface, parts: Part[], held: Set<Part>): Box[] {
  const boxes = parts.map((part) => seenBox(surface, part))
  const downwards = boxes.toSorted((a, b) => endOf(b, 1) - endOf(a, 1))
  for (const [level, box] of downwards.entries()) {
    const cover = downwards.slice(0, level).findLast((other) => {
      const gap = endOf(other, -1) - endOf(box, 1)
      return gap > -SINK && gap < Math.max(SINK, other.size[0] / 2) && isOver(box, other, widthOf(box) / 4)
    })
    if (cover) deepen(box, cover, surface.camera)
  }
  return boxes.map((box, index) => {
    const [seen, top] = [endOf(box, -1), endOf(box, 1)]
    let bottom = held.has(parts[index]) ? seen : Math.min(seen, parts[index].foot ?? 0)
    for (const other of boxes) {
      if (other === box || !isOver(box, other, 0) || !isUnder(other, box)) continue
      const isInside = endOf(other, 1) > Math.min(seen + SINK, top - SINK / 2)
      // In a bowl, a thing is about as tall as it is wide, unless more of it shows.
      const floor = Math.max(endOf(other, -1) + SINK / 2, top - Math.min(box.size[0], box.size[1]))
      bottom = Math.max(bottom, isInside ? Math.min(seen, floor) : endOf(other, 1))
    }
    // A pyramid or cone goes on widening down to its support.
    const isPointed = parts[index].centre[2] - seen < POINTED * (top - seen)
    const flare = isPointed ? Math.min(WIDEST_FLARE, Math.max(1, (top - bottom) / (top - seen))) : 1
    return {
      position: [box.position[0], box.position[1], (bottom + top) / 2],
      size: [flare * box.size[0], flare * box.size[1], top - bottom],
      yaw: box.yaw,
    }
  })
}
