import { DisjointSets } from '../disjoint-sets.ts'
import { cellsOf } from '../parts/part.ts'
import type { Surface } from '../parts/surface.ts'
import { squaredGap } from '../vectors.ts'

/** Radians that the normal may turn inwards across a cell and its two neighbours. More is a crease. */
const CREASE = 0.22
/** Cells along the side of a patch. A gap in a crease can leak no further than this. */
const TILE = 4
/** The share of a border that must be smooth for the two sides to be one part. */
const SMOOTH = 0.5

/** 1 for each cell that is linked all round, and in no crease. */
function findSmooth({ count, links, xyz, normals }: Surface): Uint8Array {
  const smooth = new Uint8Array(count)
  for (let cell = 0; cell < count; cell++) {
    let isSmooth = true
    for (let side = 4 * cell; side < 4 * cell + 4 && isSmooth; side += 2) {
      const a = links[side]
      const b = links[side + 1]
      let turn = 0
      for (let axis = 0; axis < 3; axis++) {
        turn += (normals[3 * b + axis] - normals[3 * a + axis]) * (xyz[3 * b + axis] - xyz[3 * a + axis])
      }
      isSmooth = a !== cell && b !== cell && (turn > 0 || turn * turn < CREASE * CREASE * squaredGap(xyz, a, b))
    }
    smooth[cell] = Number(isSmooth)
  }
  return smooth
}

/** Small smooth patches, grown over the creases between them. -1 for a cell that none reaches. */
function findPatches({ count, links, places, columns }: Surface, smooth: Uint8Array): [Int32Array, number] {
  const groups = new DisjointSets(count)
  for (let cell = 0; cell < count; cell++) {
    if (!smooth[cell]) continue
    const place = places[cell]
    if ((place % columns) % TILE && smooth[links[4 * cell]]) groups.join(links[4 * cell], cell)
    if (((place / columns) | 0) % TILE && smooth[links[4 * cell + 2]]) groups.join(links[4 * cell + 2], cell)
  }
  const patches = new Int32Array(count).fill(-1)
  const queue = new Int32Array(count)
  let [patchCount, queued] = [0, 0]
  for (let cell = 0; cell < count; cell++) {
    if (!smooth[cell]) continue
    const root = groups.rootOf(cell)
    if (patches[root] < 0) patches[root] = patchCount++
    patches[cell] = patches[root]
    queue[queued++] = cell
  }
  for (let next = 0; next < queued; next++) {
    const cell = queue[next]
    for (let side = 4 * cell; side < 4 * cell + 4; side++) {
      if (patches[links[side]] >= 0) continue
      patches[links[side]] = patches[cell]
      queue[queued++] = links[side]
    }
  }
  return [patches, patchCount]
}

interface Border {
  a: number
  b: number
  length: number
  smooth: number
}

/**
 * The cells of each part. An object is convex, and where two meet there is a crease or a jump in depth.
 * Patches join, smoothest border first, and the borders of what has joined are judged as a whole.
 */
export function findConvexParts(surface: Surface): Int32Array[] {
  const { count, links, grid, places, columns } = surface
  const smooth = findSmooth(surface)
  const [patches, patchCount] = findPatches(surface, smooth)
  const bordersOf: Border[][] = Array.from({ length: patchCount }, () => [])
  const borders: Border[] = []

  function between(a: number, b: number): Border | undefined {
    for (const border of bordersOf[a]) if (border.length > 0 && (border.a === b || border.b === b)) return border
    return undefined
  }

  for (let cell = 0; cell < count; cell++) {
    for (let side = 0; side < 4; side += 2) {
      const other = grid[places[cell] - (side ? columns : 1)]
      if (other < 0) continue
      const a = patches[cell]
      const b = patches[other]
      if (a === b || a < 0 || b < 0) continue
      let border = between(a, b)
      if (!border) {
        border = { a, b, length: 0, smooth: 0 }
        borders.push(border)
        bordersOf[a].push(border)
        bordersOf[b].push(border)
      }
      border.length++
      if (links[4 * cell + side] === other) border.smooth += smooth[cell] & smooth[other]
    }
  }

  const groups = new DisjointSets(patchCount)
  function absorb(kept: number, added: number): void {
    groups.join(kept, added)
    bordersOf[kept] = bordersOf[kept].filter(({ length }) => length > 0)
    for (const border of bordersOf[added]) {
      if (border.length === 0) continue
      const other = border.a === added ? border.b : border.a
      const known = between(other, kept)
      if (known) {
        known.length += border.length
        known.smooth += border.smooth
        border.length = 0
      } else {
        border.a = kept
        border.b = other
        bordersOf[kept].push(border)
      }
    }
  }

  // A few falling thresholds stand in for a priority queue. The last pass judges the borders that the one before joined.
  for (const share of [0.85, 0.75, 0.65, 0.55, 0, 0]) {
    for (const border of borders) {
      const { a, b, length } = border
      // The 1 makes a short border prove itself.
      if (length === 0 || border.smooth < Math.max(share, SMOOTH) * (length + 1)) continue
      border.length = 0
      if (bordersOf[a].length > bordersOf[b].length) absorb(a, b)
      else absorb(b, a)
    }
  }
  const parts = groups.numbered()
  for (let cell = 0; cell < count; cell++) if (patches[cell] >= 0) patches[cell] = parts.numbers[patches[cell]]
  return cellsOf(patches, parts.count)
}
