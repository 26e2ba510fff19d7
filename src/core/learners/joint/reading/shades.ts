import type { Concept } from '../../../concepts/concept.ts'
import type { Concepts } from '../../../concepts/concepts.ts'
import { colour, swatchOf, toHsvCone } from '../../../concepts/spaces/colour.ts'
import { degreesApart, hueOf } from '../../../scene/names.ts'
import type { Scene } from '../../../scene/scene.ts'

/** In degrees. Orange is further than this from both red and yellow. */
const SAME_HUE = 17
const SAME_GREY = 0.3

/** Under 1 for shades of one colour. Other light, or another camera, changes chroma and value far more than hue. */
function shadeGap(seen: number[], { mean: known = [] }: Concept): number {
  const [hue, knownHue] = [hueOf(seen), hueOf(known)]
  if (hue !== undefined && knownHue !== undefined) return degreesApart(hue, knownHue) / SAME_HUE
  return hue === knownHue ? Math.abs(seen[2] - known[2]) / SAME_GREY : Infinity
}

/** The scene with each unfamiliar shade of a known colour repainted in that colour. The scene itself if it has none. */
export function inKnownShades(scene: Scene, concepts: Concepts): Scene {
  const objects = scene.objects.map((object) => {
    if (!object.rgb || concepts.ofObject(object, [colour]).length > 0) return object
    const seen = toHsvCone(object.rgb)
    const [nearest] = concepts.inSpace(colour.name).toSorted((a, b) => shadeGap(seen, a) - shadeGap(seen, b))
    return nearest && shadeGap(seen, nearest) < 1 ? { ...object, rgb: swatchOf(nearest) } : object
  })
  return objects.some((object, at) => object !== scene.objects[at]) ? { ...scene, objects } : scene
}
