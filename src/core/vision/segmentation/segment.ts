import type { Detection, DetectionHints } from '../detection.ts'
import type { PointCloud } from '../frame.ts'
import { organise } from '../organise.ts'
import { isOnePaint } from '../parts/colour.ts'
import type { Part } from '../parts/part.ts'
import { surfaceOf, type Surface } from '../parts/surface.ts'
import { findTable } from '../table.ts'
import { findObjects } from './arm-and-background.ts'
import { splitAtSeams } from './colour-seams.ts'
import { findConvexParts } from './convex-parts.ts'
import { joinFolds } from './folds.ts'
import { joinOccluded } from './occlusion.ts'
import { labelPixels, labelPoints } from './point-labels.ts'
import { absorbScraps, partsFrom } from './scraps.ts'
import { splitStacks } from './stacks.ts'
import { joinVessels } from './vessels.ts'

interface Segmentation extends Omit<Detection, 'scene'> {
  surface: Surface
  objects: Part[]
  held: Set<Part>
}

/** Everything above the table, one part for each thing: objects, arms and background alike. */
function findThings(surface: Surface): Part[] {
  let parts = partsFrom(surface, findConvexParts(surface))
  for (const join of [joinFolds, joinVessels, joinOccluded, absorbScraps]) parts = join(surface, parts)
  // Seams come after the joins, which would take a small block for a scrap of its neighbour.
  const pieces = splitAtSeams(surface, parts)
  // A ripple in the depth may have halved a block, and left one half with the block under it.
  return pieces.length > parts.length ? joinFolds(surface, pieces, isOnePaint) : pieces
}

/** Which points are which object, with nothing measured yet. */
export function segment(cloud: PointCloud, hints: DetectionHints = {}): Segmentation {
  const { image, pixels } = cloud.height > 1 && cloud.width > 1 ? { image: cloud, pixels: undefined } : organise(cloud)
  const table = hints.table ?? findTable(image)
  const surface = surfaceOf(image, table, hints.arm ?? [])
  const { objects: found, held } = findObjects(surface, findThings(surface), table, hints.gripper)
  const standing = found.filter((part) => !held.has(part))
  const objects = [...splitStacks(surface, standing), ...found.filter((part) => held.has(part))]
  const ofCells = new Uint16Array(surface.count)
  for (const [index, { cells }] of objects.entries()) for (const cell of cells) ofCells[cell] = index + 1
  const labels = pixels
    ? labelPoints(cloud, pixels, image.width, surface, table, ofCells)
    : labelPixels(cloud, surface, table, ofCells)
  return { table, surface, objects, held, labels }
}
