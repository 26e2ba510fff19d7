/** A node of an RCL tree: `(label: value children...)`. */
export interface RclNode {
  label: string
  /** A leaf's symbol: a concept's id in a learned tree, the treebank's own symbol in an annotation. */
  value?: string
  children: RclNode[]
  /** The first and last word that a leaf is aligned to, counted from 1. */
  tokens?: [number, number]
}

export function leaf(label: string, value: string, tokens?: [number, number]): RclNode {
  return tokens ? { label, value, children: [], tokens } : { label, value, children: [] }
}

export function branch(label: string, children: RclNode[]): RclNode {
  return { label, children }
}

export function printTree({ label, value, children, tokens }: RclNode): string {
  const parts = value === undefined ? [] : [value]
  if (tokens) parts.push(`(token: ${tokens[0] === tokens[1] ? tokens[0] : tokens.join(' ')})`)
  return `(${[`${label}:`, ...parts, ...children.map(printTree)].join(' ')})`
}
