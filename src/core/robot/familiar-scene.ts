import type { ConceptSpace } from '../concepts/concept.ts'
import { swatchOf, toHsvCone } from '../concepts/spaces/colour.ts'
import type { Scene, SceneObject, Vec3 } from '../scene/scene.ts'
import { gapBetween } from '../vision/tracking/track.ts'

/**
 * A simulated scene, made of the colours and kinds of object that a model has seen.
 * A model learned elsewhere has no word for the simulator's own, and would find nothing on the table.
 */
export function familiarScene(scene: Scene, spaces: ConceptSpace[]): Scene {
  const conceptsOf = (name: string): ConceptSpace['concepts'] =>
    spaces.find((space) => space.name === name)?.concepts ?? []
  const swatches = conceptsOf('colour').map(swatchOf)
  const shapes = conceptsOf('shape')
    .toSorted((a, b) => b.count - a.count)
    .flatMap(({ category }) => category ?? [])

  const nearestSwatch = (rgb: Vec3): Vec3 => {
    const gapTo = (swatch: Vec3): number => gapBetween(toHsvCone(swatch) as Vec3, toHsvCone(rgb) as Vec3)
    return swatches.toSorted((a, b) => gapTo(a) - gapTo(b))[0] ?? rgb
  }
  const familiar = ({ rgb, features, ...object }: SceneObject): SceneObject => ({
    ...object,
    rgb: rgb && nearestSwatch(rgb),
    features: shapes.length === 0 || shapes.includes(`${features?.shape}`) ? features : { shape: shapes[0] },
  })
  return { ...scene, objects: scene.objects.map(familiar) }
}
