import { isPlain } from '../parts/colour.ts'
import { bulgeOf } from '../parts/form.ts'
import { areaOf, ownersOf, partOf, regrown, spread, type Part } from '../parts/part.ts'
import type { Surface } from '../parts/surface.ts'
import { squaredGap } from '../vectors.ts'

/** Square metres, as seen. A smaller part says nothing by its shape. */
const SPECK = 0.00025
/** A smaller part is no object by itself, unless it stands alone. */
const SCRAP = 0.0006
/** Nor is one this small, if it is flat and printed. */
const FLAP = 0.002
/** A part that bulges less than this is flat. */
const FLAT = 0.25
/** Metres over which a speck joins what is beside it in the picture. */
const GAP = 0.03

/** The part nearest to these cells, of those beside them in the picture, or -1. */
function nearestOwner({ grid, places, columns, xyz }: Surface, owners: Int32Array, cells: number[]): number {
  let owner = -1
  let least = GAP * GAP
  for (const cell of cells) {
    for (let middle = places[cell] - 2 * columns; middle <= places[cell] + 2 * columns; middle += columns) {
      for (let place = middle - 2; place <= middle + 2; place++) {
        const other = grid[place]
        if (other < 0 || owners[other] < 0 || squaredGap(xyz, cell, other) >= least) continue
        least = squaredGap(xyz, cell, other)
        owner = owners[other]
      }
    }
  }
  return owner
}

/**
 * Gives the other cells to the parts that they are linked to. What is linked to none becomes a part itself. If it is
 * only a speck, such as a sliver of a face seen edge on, it goes to the part beside it, or else it is noise.
 */
function withRest(surface: Surface, parts: Part[]): Part[] {
  const { count, links, widths } = surface
  const owners = ownersOf(surface, parts)
  spread(surface, owners)
  const seen = new Uint8Array(count)
  const islands: Part[] = []
  const specks: [number[], number][] = []
  for (let first = 0; first < count; first++) {
    if (owners[first] >= 0 || seen[first]) continue
    const cells = [first]
    seen[first] = 1
    for (let next = 0; next < cells.length; next++) {
      for (let side = 4 * cells[next]; side < 4 * cells[next] + 4; side++)
        if (!seen[links[side]]++) cells.push(links[side])
    }
    if (areaOf(widths, cells) < SPECK) specks.push([cells, nearestOwner(surface, owners, cells)])
    else islands.push(partOf(surface, new Int32Array(cells)))
  }
  for (const [cells, owner] of specks) for (const cell of cells) owners[cell] = owner
  return [...regrown(surface, parts, owners), ...islands]
}

function isScrap(surface: Surface, part: Part): boolean {
  if (part.area < SCRAP) return true
  return part.area < FLAP && surface.rgb !== undefined && !isPlain(surface, part) && bulgeOf(surface, part) < FLAT
}

/** Parts from these sets of cells. Specks, and the cells in no set, go to their neighbours. */
export function partsFrom(surface: Surface, sets: Int32Array[]): Part[] {
  const large = sets.filter((cells) => areaOf(surface.widths, cells) >= SPECK)
  return withRest(
    surface,
    large.map((cells) => partOf(surface, cells)),
  )
}

/** Gives each part that is too small to be an object to the part that it is linked to. */
export function absorbScraps(surface: Surface, parts: Part[]): Part[] {
  const whole = parts.filter((part) => !isScrap(surface, part))
  return whole.length < parts.length ? withRest(surface, whole) : parts
}
