import type { SceneObject, Vec3 } from '../scene/scene.ts'
import type { Detection, DetectionHints } from './detection.ts'
import { shapeOf } from './fpfh.ts'
import type { PointCloud } from './frame.ts'
import { boxesOf } from './parts/boxes.ts'
import { colourOf } from './parts/colour.ts'
import type { Part } from './parts/part.ts'
import type { Surface } from './parts/surface.ts'
import { segment } from './segmentation/segment.ts'

function seenFromCamera({ xyz, camera }: Surface, { cells }: Part): Float32Array {
  const points = new Float32Array(3 * cells.length)
  for (let at = 0; at < cells.length; at++) {
    for (let axis = 0; axis < 3; axis++) points[3 * at + axis] = xyz[3 * cells[at] + axis] - camera[axis]
  }
  return points
}

/** To a tenth of a millimetre, which keeps stored scenes short. Adding 0 turns -0 into 0. */
const rounded = (value: number): number => Math.round(1e4 * value) / 1e4 + 0

/** Throws an InputError if it is given no table and sees none. */
export function detect(cloud: PointCloud, hints: DetectionHints = {}): Detection {
  const { table, surface, objects: parts, held, labels } = segment(cloud, hints)
  const objects = boxesOf(surface, parts, held).map(({ position, size, yaw }, index): SceneObject => {
    const rgb = colourOf(surface, parts[index])
    return {
      id: `o${index}`,
      position: position.map(rounded) as Vec3,
      size: size.map(rounded) as Vec3,
      yaw: rounded(yaw),
      ...(rgb && { rgb }),
      // Not `shape`, which corpora use for a category: a project may hold both.
      features: { fpfh: shapeOf(seenFromCamera(surface, parts[index])).map(rounded) },
    }
  })
  return { table, scene: { table: [rounded(table.extent[0]), rounded(table.extent[1])], objects }, labels }
}
