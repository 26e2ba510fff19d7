import { branch, type RclNode } from '../../rcl/tree.ts'
import { cached } from '../cached.ts'
import { hashOf, mix } from './log-linear.ts'
import { isHead, symbolOf } from './treebank.ts'

/** A node's label or, where its value decides what else its parent can take, its symbol. */
export const nameOf = (node: RclNode): string => (isHead(node.label) ? symbolOf(node) : node.label)

/** A hash of a node's children, with the values that decide what else it can take. */
export function outlineOf({ label, children }: RclNode): number {
  let outline = hashOf(label)
  for (const child of children) outline = mix(outline, hashOf(isHead(child.label) ? (child.value ?? '') : child.label))
  return outline
}

const shapes = new Map<string, Shape>()

/**
 * All that the models see of an open node: the names of its children so far, its parent's label, and the child before
 * it there. Each is made once, so that what follows from it is worked out once.
 */
export class Shape {
  readonly outline: number
  readonly labelHash: number
  /** Ever narrower views of it, for the prior. */
  readonly contexts: string[]
  readonly #node: RclNode
  readonly #parent?: RclNode
  readonly #opened = new Map<string, Shape>()
  readonly #grown = new Map<string, Map<string | undefined, Shape>>()

  static of(node: RclNode, parent?: RclNode): Shape {
    const shape = new Shape(node, parent)
    return cached(shapes, shape.contexts.at(-1)!, () => shape)
  }

  private constructor(node: RclNode, parent?: RclNode) {
    const { label, children } = (this.#node = node)
    this.#parent = parent
    this.outline = outlineOf(node)
    this.labelHash = hashOf(label)
    const last = `${label} ${children.at(-1)?.label}`
    const outer = parent?.children.at(-1)
    const all = `${label}: ${children.map(nameOf).join()}`
    this.contexts = [
      label,
      last,
      `${last} in ${parent?.label}`,
      all,
      `${all} in ${parent?.label} ${outer && nameOf(outer)}`,
    ]
  }

  opening(label: string): Shape {
    return cached(this.#opened, label, () => Shape.of(branch(label, []), this.#node))
  }

  with({ label, value }: RclNode): Shape {
    return cached(
      cached(this.#grown, label, () => new Map()),
      isHead(label) ? value : undefined,
      () => Shape.of(branch(this.#node.label, [...this.#node.children, { label, value, children: [] }]), this.#parent),
    )
  }
}
