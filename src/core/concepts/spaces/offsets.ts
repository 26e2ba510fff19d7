import type { Example } from '../../example.ts'
import { isLevel, offsetFrom, type Offset } from '../../scene/offset.ts'
import type { Scene, SceneObject, Vec3 } from '../../scene/scene.ts'
import type { FeatureSpace } from './feature-space.ts'

/** In widths. People name a landmark, or count steps, over no more than this. */
const FURTHEST_LANDMARK = 4.5
const SIDE_BY_SIDE = 1.3
/** So that one crowded scene does not outweigh the demonstrations. */
const STANDING_OBJECTS = 8

function offsetFromNearest(scene: Scene, object: SceneObject, position: Vec3): Offset | undefined {
  let nearest: SceneObject | undefined
  let least = Infinity
  for (const other of scene.objects) {
    const [x, y, z] = other.position
    const squared = (x - position[0]) ** 2 + (y - position[1]) ** 2 + 0.9 * (z - position[2]) ** 2
    if (other === object || squared >= least) continue
    nearest = other
    least = squared
  }
  return nearest && offsetFrom(nearest, object, position)
}

/** The offsets that a demonstration shows: of the end point from its nearest neighbour, and from the start. */
function shownOffsets({ scene, moves = [], targets = [] }: Example): Offset[] {
  if (!scene) return []
  const offsets = scene.objects.flatMap((object) => {
    if (targets.includes(object.id)) return [offsetFromNearest(scene, object, object.position)]
    const to = moves.find((move) => move.object === object.id)?.to
    if (!to) return []
    const fromNearest = offsetFromNearest(scene, object, to)
    const fromStart = offsetFrom(object, object, to)
    const isStacked = fromNearest && !isLevel(fromNearest.direction)
    return isStacked || !isLevel(fromStart.direction) ? [fromNearest] : [fromNearest, fromStart]
  })
  return offsets.filter((offset): offset is Offset => offset !== undefined && offset.distance <= FURTHEST_LANDMARK)
}

/** How things already stand side by side, which shows directions that no move happened to take. */
function standingOffsets({ scene }: Example): Offset[] {
  const onTable = scene?.objects.filter(({ position, size }) => position[2] < size[2]) ?? []
  const offsets: Offset[] = []
  for (const object of onTable.slice(0, STANDING_OBJECTS)) {
    for (const other of onTable) {
      const offset = offsetFrom(other, object)
      if (offset.distance < SIDE_BY_SIDE && isLevel(offset.direction)) offsets.push(offset)
    }
  }
  return offsets
}

/** Unit vectors, which unlike angles have no seam. */
export const direction: FeatureSpace = {
  name: 'direction',
  tag: 'direction',
  observe: (example) => [...shownOffsets(example), ...standingOffsets(example)].map((offset) => offset.direction),
  resolution: () => 0.04,
  reach: 8,
}

/** In object widths. */
export const distance: FeatureSpace = {
  name: 'distance',
  tag: 'distance',
  observe: (example) => shownOffsets(example).map((offset) => [offset.distance]),
  widest: 0.15,
  resolution: () => 0.07,
  reach: 6,
}
