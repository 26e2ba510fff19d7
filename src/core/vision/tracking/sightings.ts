import type { SceneObject } from '../../scene/scene.ts'
import type { Detection } from '../detection.ts'
import type { RgbdFrame } from '../frame.ts'

/** How far past an object's outline to look, in pixels, and the millimetres by which an occluder is nearer. */
const LOOK = 3
const NEARER = 15

/** One detection, and how good a view of it the frame gave. */
export interface Sighting {
  object: SceneObject
  pixels: number[]
  /** The share of its outline behind which it may go on unseen. */
  hidden: number
}

export function sightingsOf({ scene, labels }: Detection, { depth, intrinsics: { width } }: RgbdFrame): Sighting[] {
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
    return { object, pixels: pixelsOf[index], hidden: covered / (outline || 1) }
  })
}
