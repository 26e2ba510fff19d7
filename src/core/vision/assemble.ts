import { findConvexParts } from './convex.ts'
import { joinFolds } from './folds.ts'
import { Groups } from './groups.ts'
import { joinOccluded } from './occlusion.ts'
import { ownersOf, partsOf, spread, type Part } from './parts.ts'
import { splitAtSeams } from './seams.ts'
import type { Surface } from './surface.ts'
import { squaredGap } from './vectors.ts'
import { joinVessels } from './vessels.ts'

/** Square metres, as seen. A smaller part says nothing by its shape. */
const SPECK = 0.00025
/** A smaller part is no object by itself, unless it stands alone. */
const SCRAP = 0.0006
/** Metres over which a scrap joins what is beside it in the picture. */
const GAP = 0.03

/** Parts under `area` go to the larger ones that they are linked to. What is linked to none stays, as one part. */
function withoutSmall(surface: Surface, parts: Part[], area: number): Part[] {
  const large = parts.filter((part) => part.area >= area)
  const owners = ownersOf(surface, large)
  spread(surface, owners)
  const groups = new Groups(surface.count)
  const loose: number[] = []
  for (let cell = 0; cell < surface.count; cell++) {
    if (owners[cell] >= 0) continue
    loose.push(cell)
    groups.join(surface.links[4 * cell], cell)
    groups.join(surface.links[4 * cell + 2], cell)
  }
  // A cell's number names a part here, and no two parts share a cell.
  for (let cell = 0; cell < surface.count; cell++) if (owners[cell] >= 0) owners[cell] = large[owners[cell]].cells[0]
  for (const cell of loose) owners[cell] = groups.rootOf(cell)
  return partsOf(surface, owners)
}

/** Gives each speck, such as a sliver of a face seen edge on, to the nearest part beside it. The rest are noise. */
function adoptSpecks(surface: Surface, parts: Part[], specks: Part[]): Part[] {
  const { grid, places, columns, xyz } = surface
  const owners = ownersOf(surface, parts)
  const adopted = specks.map(({ cells }) => {
    let [owner, least] = [-1, GAP * GAP]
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
  })
  for (const [at, { cells }] of specks.entries()) for (const cell of cells) owners[cell] = adopted[at]
  return partsOf(surface, owners)
}

/** Everything above the table, one part for each thing: objects, arms and background alike. */
export function findThings(surface: Surface): Part[] {
  const convex = withoutSmall(surface, partsOf(surface, findConvexParts(surface)), SPECK)
  let parts = convex.filter(({ area }) => area >= SPECK)
  parts = splitAtSeams(surface, joinFolds(surface, parts))
  parts = joinVessels(surface, parts)
  parts = joinOccluded(surface, parts)
  parts = withoutSmall(surface, parts, SCRAP)
  return adoptSpecks(
    surface,
    parts.filter(({ area }) => area >= SPECK),
    parts.filter(({ area }) => area < SPECK),
  )
}
