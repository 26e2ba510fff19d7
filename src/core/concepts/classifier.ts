import type { Concept, ConceptSpace } from './concept.ts'
import { folderOf } from './fold.ts'
import { mixtureClassifier } from './mixture/mixture.ts'
import type { FeatureValue } from './spaces/feature-space.ts'
import { spaceNamed } from './spaces/index.ts'

/** Gives nothing for a value unlike any concept of the space. */
export type Classifier = (value: FeatureValue) => Concept | undefined

/** `share` narrows the space's reach. */
export function classifierOf({ name, concepts, mixture, foldedFrom }: ConceptSpace, share = 1): Classifier {
  if (!mixture) {
    const byCategory = new Map(concepts.map((concept) => [concept.category, concept]))
    return (value) => (typeof value === 'string' ? byCategory.get(value) : undefined)
  }
  const classify = mixtureClassifier(mixture)
  const { reach } = spaceNamed(name)
  const length = foldedFrom ?? mixture.means[0].length
  const fold = foldedFrom && folderOf(foldedFrom)
  return (value) => {
    if (typeof value === 'string' || value.length !== length) return undefined
    const { component, mahalanobis } = classify(fold ? fold(value) : value)
    return mahalanobis <= share * reach ? concepts[component] : undefined
  }
}
