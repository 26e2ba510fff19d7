import { branch, leaf, type RclNode } from './tree.ts'

const RENAMED = new Map([
  ['color', 'colour'],
  ['indicator', 'location'],
  ['relation', 'direction'],
  ['spatial-relation', 'sp-relation'],
])
/** Treebank nodes that Table 1 has no element for. A cardinal survives only in a measure. */
const DROPPED = new Set(['id', 'reference-id', 'cardinal'])
/** The treebank's types that are somewhere, not something. */
const PLACE_TYPES = new Set(['corner', 'edge', 'region', 'board', 'tile', 'robot'])
const REFERENCE_TYPES = new Set(['reference', 'type-reference', 'type-reference-group'])

export function childOf(node: RclNode | undefined, label: string): RclNode | undefined {
  return node?.children.find((child) => child.label === label)
}

/** The node and everything under it, parents first and left to right. */
export function nodesOf(node: RclNode, found: RclNode[] = []): RclNode[] {
  found.push(node)
  for (const child of node.children) nodesOf(child, found)
  return found
}

function distanceOf(measure: RclNode): RclNode {
  const nodes = nodesOf(measure)
  const words = nodes.flatMap(({ tokens }) => tokens ?? [])
  const count = nodes.find(({ label }) => label === 'cardinal')?.value ?? '1'
  return leaf('distance', count, words.length > 0 ? [Math.min(...words), Math.max(...words)] : undefined)
}

/** Taking an object and then putting it down is one move, so it is one event. */
function joinEvents(sequence: RclNode): RclNode {
  const [take, drop] = sequence.children
  const destination = childOf(drop, 'destination')
  const symbolsOf = (event: RclNode): string[] =>
    nodesOf(childOf(event, 'entity') ?? event).flatMap(({ value }) => value ?? [])
  if (sequence.children.length !== 2 || !destination || childOf(take, 'destination')) return sequence
  const taken = new Set(symbolsOf(take))
  if (!symbolsOf(drop).every((symbol) => REFERENCE_TYPES.has(symbol) || taken.has(symbol))) return sequence
  return branch('event', [...take.children, destination])
}

/**
 * Brings a treebank tree to the elements of Table 1 in Alomari et al. 2017, keeping its symbols and word spans.
 * docs/rcl.md lists the rules. A tree that is already in those elements comes back the same.
 */
export function toElements(tree: RclNode): RclNode {
  const typesById = new Map(
    nodesOf(tree)
      .toReversed()
      .map((node) => [childOf(node, 'id')?.value, childOf(node, 'type')?.value]),
  )
  typesById.delete(undefined)

  function convert(node: RclNode, parent: RclNode): RclNode {
    if (node.label === 'measure') return distanceOf(node)
    if (node.label === 'type' && node.value !== undefined) {
      const type =
        (REFERENCE_TYPES.has(node.value) && typesById.get(childOf(parent, 'reference-id')?.value)) || node.value
      return leaf(PLACE_TYPES.has(type) ? 'location' : 'shape', type, node.tokens)
    }
    const children = node.children.filter(({ label }) => !DROPPED.has(label)).map((child) => convert(child, node))
    const converted = { ...node, label: RENAMED.get(node.label) ?? node.label, children }
    return node.label === 'sequence' ? joinEvents(converted) : converted
  }

  return convert(tree, tree)
}
