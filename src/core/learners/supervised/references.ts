import { childOf, nodesOf } from '../../rcl/elements.ts'
import { leaf, type RclNode } from '../../rcl/tree.ts'

export function withoutIds(node: RclNode): RclNode {
  const children = node.children.filter(({ label }) => label !== 'id' && label !== 'reference-id')
  return { ...node, children: children.map(withoutIds) }
}

const typeOf = (entity: RclNode): string => childOf(entity, 'type')?.value ?? ''

/** The types, such as that of "it", which point back at another entity. */
export function referringTypes(trees: RclNode[]): string[] {
  const referring = trees.flatMap((tree) => nodesOf(tree).filter((node) => childOf(node, 'reference-id')))
  return [...new Set(referring.map(typeOf))]
}

function linked(tree: RclNode, antecedents: Map<RclNode, RclNode>): RclNode {
  const targets = new Set(antecedents.values())
  const numbered = nodesOf(tree).filter((node) => targets.has(node))
  const idOf = (entity: RclNode): string => String(numbered.indexOf(entity) + 1)
  const copy = (node: RclNode): RclNode => {
    const children = node.children.map(copy)
    const antecedent = antecedents.get(node)
    if (antecedent)
      children.splice(
        children.findIndex(({ label }) => label === 'type') + 1,
        0,
        leaf('reference-id', idOf(antecedent)),
      )
    return { ...node, children: targets.has(node) ? [leaf('id', idOf(node)), ...children] : children }
  }
  return copy(tree)
}

/**
 * The tree with its references resolved: to the first entity, and then, if that differs, with each reference
 * inside a relation ("on the red one") to the entity just before it. None if a reference has nothing to point at.
 */
export function withIds(tree: RclNode, referring: string[]): RclNode[] {
  const nodes = nodesOf(tree)
  const entities = nodes.filter(({ label }) => label === 'entity')
  const refers = (entity: RclNode): boolean => referring.includes(typeOf(entity))
  const references = entities.filter(refers)
  if (references.length === 0) return [tree]
  if (refers(entities[0])) return []
  const actedOn = nodes.filter(({ label }) => label === 'event').map((event) => childOf(event, 'entity'))
  const latest = (reference: RclNode): RclNode =>
    actedOn.includes(reference)
      ? entities[0]
      : entities.slice(0, entities.indexOf(reference)).findLast((entity) => !refers(entity))!
  const ways = references.every((reference) => latest(reference) === entities[0]) ? [] : [latest]
  return [() => entities[0], ...ways].map((way) => linked(tree, new Map(references.map((each) => [each, way(each)]))))
}
