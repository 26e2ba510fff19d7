import type { ConceptSpace } from '../concepts/concept.ts'
import { swatchOf } from '../concepts/spaces/colour.ts'
import { colourName } from '../scene/names.ts'
import type { Scene, SceneObject, Vec3 } from '../scene/scene.ts'
import { gapBetween } from '../vision/vectors.ts'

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

  const swatchLike = (rgb: Vec3): Vec3 => {
    const nearestFirst = swatches.toSorted((a, b) => gapBetween(a, rgb) - gapBetween(b, rgb))
    // By distance alone, a soft green is more like grey than like pure green.
    return nearestFirst.find((swatch) => colourName(swatch) === colourName(rgb)) ?? nearestFirst[0] ?? rgb
  }
  const familiar = ({ rgb, features, ...object }: SceneObject): SceneObject => ({
    ...object,
    rgb: rgb && swatchLike(rgb),
    features: shapes.length === 0 || shapes.includes(`${features?.shape}`) ? features : { shape: shapes[0] },
  })
  return { ...scene, objects: scene.objects.map(familiar) }
}
