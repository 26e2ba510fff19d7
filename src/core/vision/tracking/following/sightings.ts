import type { SceneObject, Vec3 } from '../../../scene/scene.ts'
import { topOf, widthOf } from '../../../scene/support.ts'
import type { Detection } from '../../detection.ts'
import { toCamera } from '../../table-frame.ts'
import { areaOf, pixelOf, pointIn, type View } from './appearance.ts'

/** How far past an object's outline to look, in pixels, and the millimetres by which an occluder is nearer. */
const LOOK = 3
const NEARER = 15

/** One detection, and how good a view of it the frame gave. */
export interface Sighting {
  object: SceneObject
  pixels: number[]
  /** In square metres, facing the camera. */
  area: number
  /** The share of its outline behind which it may go on unseen. */
  hidden: number
}

/** Detection takes an object to reach down to its support. If the camera sees through that part, it is being held up. */
function unpropped(object: SceneObject, pixels: number[], view: View): SceneObject {
  const [x, y, z] = object.position
  const [top, bottom] = [topOf(object), z - object.size[2] / 2]
  const lowest = pixels.reduce((least, pixel) => Math.min(least, pointIn(view, pixel)[2]), top)
  if (lowest - bottom < 0.75 * widthOf(object)) return object
  const below: Vec3 = [x, y, (lowest + bottom) / 2]
  const isEmpty = view.frame.depth[pixelOf(view, below)] / 1000 > toCamera(view.table, below)[2] + NEARER / 1000
  return isEmpty && lowest < top
    ? { ...object, position: [x, y, (top + lowest) / 2], size: [object.size[0], object.size[1], top - lowest] }
    : object
}

export function sightingsOf({ scene, labels }: Detection, view: View): Sighting[] {
  const { depth } = view.frame
  const { width } = view.frame.intrinsics
  const pixelsOf = scene.objects.map((): number[] => [])
  for (let pixel = 0; pixel < labels.length; pixel++)
    if (labels[pixel] > 0 && depth[pixel] > 0) pixelsOf[labels[pixel] - 1].push(pixel)
  const steps = [LOOK, -LOOK, LOOK * width, -LOOK * width]
  return scene.objects.map((object, index) => {
    let [outline, covered] = [0, 0]
    for (const pixel of pixelsOf[index]) {
      for (const step of steps) {
        const beyond = depth[pixel + step] ?? 1
        if (labels[pixel + step] === index + 1 || beyond === 0) continue
        outline++
        if (beyond < depth[pixel] - NEARER) covered++
      }
    }
    return {
      object: unpropped(object, pixelsOf[index], view),
      pixels: pixelsOf[index],
      area: areaOf(view, pixelsOf[index]),
      hidden: covered / (outline || 1),
    }
  })
}
