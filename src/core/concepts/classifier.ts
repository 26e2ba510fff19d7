import type { Concept, ConceptSpace } from './concept.ts'
import { mixtureClassifier } from './mixture/mixture.ts'
import type { FeatureValue } from './spaces/feature-space.ts'
import { spaceNamed } from './spaces/index.ts'

/** Gives nothing for a value unlike any concept of the space. */
export type Classifier = (value: FeatureValue) => Concept | undefined

/** `share` narrows the space's reach. */
export function classifierOf({ name, concepts, mixture }: ConceptSpace, share = 1): Classifier {
  if (!mixture) {
    const byCategory = new Map(concepts.map((concept) => [concept.category, concept]))
    return (value) => (typeof value === 'string' ? byCategory.get(value) : undefined)
  }
  const classify = mixtureClassifier(mixture)
  const { reach } = spaceNamed(name)
  return (value) => {
    if (typeof value === 'string' || value.length !== mixture.means[0].length) return undefined
    const { component, mahalanobis } = classify(value)
    return mahalanobis <= share * reach ? concepts[component] : undefined
  }
}
