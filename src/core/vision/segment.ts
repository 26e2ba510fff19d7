import { findThings } from './assemble.ts'
import type { Detection, DetectionHints } from './detection.ts'
import { findObjects } from './foreign.ts'
import type { PointCloud } from './frame.ts'
import { labelPixels, labelPoints } from './labels.ts'
import { organise } from './organise.ts'
import type { Part } from './parts.ts'
import { splitStacks } from './stacks.ts'
import { surfaceOf, type Surface } from './surface.ts'
import { findTable } from './table.ts'

interface Segmentation extends Omit<Detection, 'scene'> {
  surface: Surface
  objects: Part[]
  held: Set<Part>
}

/** Which points are which object, with nothing measured yet. */
export function segment(cloud: PointCloud, hints: DetectionHints = {}): Segmentation {
  const { image, pixels } = cloud.height > 1 && cloud.width > 1 ? { image: cloud, pixels: undefined } : organise(cloud)
  const table = hints.table ?? findTable(image)
  const surface = surfaceOf(image, table, hints.arm ?? [])
  const { objects: found, held } = findObjects(surface, findThings(surface), table, hints.gripper)
  const objects = [
    ...splitStacks(
      surface,
      found.filter((part) => !held.has(part)),
    ),
    ...found.filter((part) => held.has(part)),
  ]
  const ofCells = new Uint16Array(surface.count)
  for (const [index, { cells }] of objects.entries()) for (const cell of cells) ofCells[cell] = index + 1
  const labels = pixels
    ? labelPoints(cloud, pixels, image.width, surface, table, ofCells)
    : labelPixels(cloud, surface, table, ofCells)
  return { table, surface, objects, held, labels }
}
