import type { Concept } from '../../concepts/concept.ts'
import type { Concepts } from '../../concepts/concepts.ts'
import { childOf } from '../../rcl/elements.ts'
import { executeIn, referentsOf } from '../../rcl/execute.ts'
import { branch, leaf, type RclNode } from '../../rcl/tree.ts'
import type { Perception, World } from '../../rcl/world.ts'
import { SIDES } from '../../scene/places.ts'
import type { Outcome } from '../learner.ts'
import { symbolOf, type LeafSymbol } from './treebank.ts'

/** What the treebank's symbols mean in a scene. */
export interface Denotations {
  /** The concept ids of each Table 1 leaf, such as `colour red`. A direction with none means "beside". */
  symbols: Map<LeafSymbol, string[]>
  /** Clusters that count as another, since one symbol covers both. */
  aliases: Map<string, string>
  /** In object widths: one unit of a measure, and how far off an object is put when no measure is given. */
  tile: number
  gap: number
}

/** Measures are not limited to the distances seen, so they get concepts of their own, such as `widths:2`. */
const MEASURED = 'widths:'

/** The table's own directions, for a corpus too small for them to have formed clusters. */
export const AXES = Object.entries(SIDES).map(([side, [x, y]]): Concept => ({
  id: `towards:${side}`,
  space: 'direction',
  tag: 'direction',
  count: 0,
  mean: [x, y, 0],
}))

export function perceptionOf(concepts: Concepts, { aliases }: Denotations): Perception {
  const measured = (id: string): Concept => ({
    id,
    space: 'distance',
    tag: 'distance',
    count: 0,
    mean: [Number(id.slice(MEASURED.length))],
  })
  return {
    byId: (id) => (id.startsWith(MEASURED) ? measured(id) : (concepts.byId(id) ?? AXES.find((axis) => axis.id === id))),
    ofObject: (object) =>
      concepts.ofObject(object).map((concept) => concepts.byId(aliases.get(concept.id) ?? '') ?? concept),
    ofOffset: () => ({}),
  }
}

/**
 * A Table 1 tree with concept ids for the treebank's symbols. A symbol whose meaning was never shown
 * stays as it is, and so fits nothing.
 */
export function lower(node: RclNode, denotations: Denotations, parent?: RclNode): RclNode[] {
  const { label, value } = node
  if (label === 'distance') return [leaf(label, MEASURED + Number(value) * denotations.tile)]
  if (value !== undefined)
    return (denotations.symbols.get(symbolOf(node)) ?? [symbolOf(node)]).map((id) => leaf(label, id))
  const children = node.children.flatMap((child) => lower(child, denotations, node))
  if (parent?.label === 'destination' && !childOf(node, 'distance'))
    children.push(leaf('distance', MEASURED + denotations.gap))
  return [branch(label, children)]
}

/** Every outcome that a Table 1 tree allows. */
export function outcomesOf(
  elements: RclNode,
  denotations: Denotations,
  world: World,
): { outcomes: Outcome[]; loose: boolean } {
  const [tree] = lower(elements, denotations)
  const action = world.concepts.byId(childOf(tree, 'action')?.value ?? '')
  const entity = childOf(tree, 'entity')
  if (entity && action && !action.grip) {
    const targets = referentsOf(entity, world)
    return { outcomes: targets.length > 0 ? [{ targets }] : [], loose: false }
  }
  const { moves, loose } = executeIn(world, tree)
  return { outcomes: moves.map((move) => ({ moves: [move] })), loose }
}
