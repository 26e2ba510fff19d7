import type { Example } from '../example.ts'
import type { Offset } from '../scene/offset.ts'
import type { Move, Scene, SceneObject } from '../scene/scene.ts'
import { actionKey, actionOf } from './actions.ts'
import { classifierOf, type Classifier } from './classifier.ts'
import type { Concept, ConceptSpace } from './concept.ts'
import { findSpaces } from './discover.ts'
import { GEOMETRY_CONCEPTS } from './geometry.ts'
import type { FeatureSpace } from './spaces/feature-space.ts'
import { ACTION_SPACE, spaceNamed } from './spaces/index.ts'

/** The concepts that a model knows, and which of them hold of things in a scene. */
export class Concepts {
  readonly spaces: ConceptSpace[]
  /** The learned concepts, then the built-in geometry. */
  readonly all: Concept[]
  readonly #byId: Map<string, Concept>
  readonly #classifiers = new Map<string, Classifier>()
  readonly #objectSpaces: FeatureSpace[]

  constructor(spaces: ConceptSpace[]) {
    this.spaces = spaces
    this.all = [...spaces.flatMap(({ concepts }) => concepts), ...GEOMETRY_CONCEPTS]
    this.#byId = new Map(this.all.map((concept) => [concept.id, concept]))
    const perceived = spaces.filter(({ name }) => name !== ACTION_SPACE)
    for (const space of perceived) this.#classifiers.set(space.name, classifierOf(space))
    this.#objectSpaces = perceived.map(({ name }) => spaceNamed(name)).filter(({ ofObject }) => ofObject)
  }

  byId(id: string): Concept | undefined {
    return this.#byId.get(id)
  }

  inSpace(name: string): Concept[] {
    return this.spaces.find((space) => space.name === name)?.concepts ?? []
  }

  /** At most one from each space: none where the object is unlike anything seen. */
  ofObject(object: SceneObject, spaces: FeatureSpace[] = this.#objectSpaces): Concept[] {
    const concepts: Concept[] = []
    for (const space of spaces) {
      const value = space.ofObject?.(object)
      const concept = value === undefined ? undefined : this.#classifiers.get(space.name)?.(value)
      if (concept) concepts.push(concept)
    }
    return concepts
  }

  ofOffset(offset: Offset): { direction?: Concept; distance?: Concept } {
    return {
      direction: this.#classifiers.get('direction')?.(offset.direction),
      distance: this.#classifiers.get('distance')?.([offset.distance]),
    }
  }

  ofMove(scene: Scene, move: Move): Concept | undefined {
    const key = actionKey(actionOf(scene, move))
    return this.inSpace(ACTION_SPACE).find((concept) => actionKey(concept) === key)
  }
}

/** Given `known`, keeps those concepts and their ids, and adds what the examples show that is new. */
export function learnConcepts(examples: Example[], seed: number, known?: Concepts): Concepts {
  return new Concepts(findSpaces(examples, seed, known?.spaces ?? []))
}
