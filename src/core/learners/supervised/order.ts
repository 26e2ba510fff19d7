import { nodesOf } from '../../rcl/elements.ts'
import type { RclNode } from '../../rcl/tree.ts'

// The treebank lists an entity's leaves in a fixed order, whatever the order of their words: "the white single block"
// has its indicator before its colour. The parser works in the order of the words.

function withLeavesSorted(node: RclNode, compare: (a: RclNode, b: RclNode) => number): RclNode {
  if (node.children.length === 0) return node
  const said = node.children.filter(({ tokens }) => tokens).sort(compare)
  return {
    ...node,
    children: node.children.map((child) => (child.tokens ? said.shift()! : withLeavesSorted(child, compare))),
  }
}

export const inWordOrder = (tree: RclNode): RclNode => withLeavesSorted(tree, (a, b) => a.tokens![0] - b.tokens![0])

/** Each pair of labels, as `first second`, that stand in that order under one node. */
export function learnOrder(trees: RclNode[]): string[] {
  const pairs = new Set<string>()
  for (const { children } of trees.flatMap((tree) => nodesOf(tree))) {
    children.forEach((first, index) =>
      children.slice(index + 1).forEach((second) => pairs.add(`${first.label} ${second.label}`)),
    )
  }
  return [...pairs]
}

export function inTreebankOrder(tree: RclNode, order: string[]): RclNode {
  const precedes = (a: RclNode, b: RclNode): number => Number(order.includes(`${a.label} ${b.label}`))
  return withLeavesSorted(tree, (a, b) => (a.label === b.label ? 0 : precedes(b, a) - precedes(a, b)))
}
