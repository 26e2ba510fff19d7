import type { ConceptSpace } from '../concepts/concept.ts'
import { Concepts } from '../concepts/concepts.ts'
import type { Example } from '../example.ts'
import { childOf, toElements } from '../rcl/elements.ts'
import type { SceneObject } from '../scene/scene.ts'
import { treeIn } from './trees.ts'

/** Percentages (Rosenberg and Hirschberg 2007). */
export interface VMeasure {
  homogeneity: number
  completeness: number
  v: number
}

/** An item's true class, then its cluster. */
type Labelling = [string, string]

function entropy(labels: string[]): number {
  const shares = Array.from(Map.groupBy(labels, String).values(), ({ length }) => length / labels.length)
  return -shares.reduce((sum, share) => sum + share * Math.log(share), 0)
}

export function vMeasure(items: Labelling[]): VMeasure {
  const entropies = [0, 1].map((side) => entropy(items.map((item) => item[side])))
  const shared = Math.max(0, entropies[0] + entropies[1] - entropy(items.map((item) => JSON.stringify(item))))
  const [homogeneity, completeness] = entropies.map((whole) =>
    whole > 0 ? Math.min(100, (100 * shared) / whole) : 100,
  )
  const sum = homogeneity + completeness
  return { homogeneity, completeness, v: sum > 0 ? (2 * homogeneity * completeness) / sum : 0 }
}

export interface ConceptScore extends VMeasure {
  space: string
  /** `gold colour`, `gold shape`, or the name of a category feature. */
  truth: string
  objects: number
}

/** What a gold tree calls the moved object, where it uses exactly one leaf with this label. */
function goldSymbol({ sentences }: Example, label: string): string | undefined {
  for (const sentence of sentences) {
    const tree = treeIn(sentence.tree)
    const leaves = childOf(tree && toElements(tree), 'entity')?.children.filter((child) => child.label === label)
    if (leaves?.length === 1) return leaves[0].value
  }
  return undefined
}

/** Gold leaves judge the concepts of moved objects, and categories judge the clusters of numeric features. */
export function scoreConcepts(spaces: ConceptSpace[], examples: Example[]): ConceptScore[] {
  const concepts = new Concepts(spaces)
  const rows: { space: string; truth: string; item: Labelling }[] = []

  function add(object: SceneObject, space: string, truth: string, label: string | undefined): void {
    if (label === undefined || concepts.inSpace(space).length === 0) return
    rows.push({ space, truth, item: [label, concepts.ofObject(object).find((each) => each.space === space)?.id ?? ''] })
  }

  for (const example of examples) {
    for (const object of example.scene?.objects ?? []) {
      const features = Object.entries(object.features ?? {})
      if (object.id === example.moves?.[0]?.object) {
        if (object.rgb) add(object, 'colour', 'gold colour', goldSymbol(example, 'colour'))
        for (const [space] of features) add(object, space, 'gold shape', goldSymbol(example, 'shape'))
      }
      for (const [space] of features.filter(([, value]) => Array.isArray(value))) {
        for (const [truth, category] of features) if (typeof category === 'string') add(object, space, truth, category)
      }
    }
  }
  return Array.from(Map.groupBy(rows, ({ space, truth }) => JSON.stringify([space, truth])).values(), (group) => ({
    space: group[0].space,
    truth: group[0].truth,
    objects: group.length,
    ...vMeasure(group.map(({ item }) => item)),
  }))
}
