import { branch, leaf, type RclNode } from '../../rcl/tree.ts'
import { cached } from '../cached.ts'
import { Shape } from './shape.ts'
import { Tally } from './tally.ts'
import { labelOf, symbolOf, valueOf } from './treebank.ts'

/** A node still open, with those around it. The outermost is a sequence, which may hold just one event. */
export interface Frame {
  label: string
  children: RclNode[]
  parent?: Frame
  shape: Shape
}

/**
 * What comes between two aligned leaves in a printed tree. Each step is CLOSE, or OPEN and a label,
 * or the symbol of a leaf that no word says.
 */
export type Bridge = string[]

export const CLOSE = ')'
const OPEN = '('
/** Marks an aligned leaf in the grammar, before its label. */
const SAID = ')said '
const SEQUENCE = 'sequence'
const MOST_UNSAID = 2
const MOST_OPENED = 6

export const ROOT: Frame = { label: SEQUENCE, children: [], shape: Shape.of(branch(SEQUENCE, [])) }

export const isUnsaid = (step: string): boolean => step !== CLOSE && !step.startsWith(OPEN)
export const withChild = (frame: Frame, child: RclNode): Frame => ({
  label: frame.label,
  children: [...frame.children, child],
  parent: frame.parent,
  shape: frame.shape.with(child),
})

/** An entity's next child depends on its last alone, so that descriptions combine freely. Elsewhere, on its last two. */
function stateOf(label: string, children: RclNode[]): string {
  return `${label} ${label === 'entity' ? '' : children.at(-2)?.label} ${children.at(-1)?.label}`
}

/** A leaf is left unsaid only where, one level up too, it has been before. */
const unsaidStateOf = (label: string, children: RclNode[], outer: string | undefined): string =>
  `${outer} > ${stateOf(label, children)}`

export function takeStep(frame: Frame, step: string): Frame {
  if (step === CLOSE) return withChild(frame.parent!, branch(frame.label, frame.children))
  if (!step.startsWith(OPEN)) return withChild(frame, leaf(labelOf(step), valueOf(step)))
  const label = step.slice(1)
  return { label, children: [], parent: frame, shape: frame.shape.opening(label) }
}

export function treeOf({ children }: Frame): RclNode {
  return children.length === 1 ? children[0] : branch(SEQUENCE, children)
}

const rooted = (tree: RclNode): RclNode => (tree.label === SEQUENCE ? tree : branch(SEQUENCE, [tree]))
const stepOf = (node: RclNode): string =>
  node.value === undefined ? OPEN + node.label : node.tokens ? SAID + node.label : symbolOf(node)

/** Each aligned leaf with the bridge that leads to it, and last the bridge to the end. */
export function derivationOf(tree: RclNode): { bridge: Bridge; next?: RclNode }[] {
  const derivation: { bridge: Bridge; next?: RclNode }[] = [{ bridge: [] }]
  const visit = (node: RclNode): void => {
    if (node.tokens) {
      derivation.at(-1)!.next = node
      derivation.push({ bridge: [] })
      return
    }
    derivation.at(-1)!.bridge.push(stepOf(node))
    if (node.value !== undefined) return
    node.children.forEach(visit)
    derivation.at(-1)!.bridge.push(CLOSE)
  }
  rooted(tree).children.forEach(visit)
  return derivation
}

/** The bridges found from frames in one state, by label, and from those with a further state around them. */
interface Found {
  bridges: Map<string | undefined, Bridge[]>
  within: Map<string, Found>
}

const nothingFound = (): Found => ({ bridges: new Map(), within: new Map() })

/** Which child may follow which under each label. */
export class Grammar {
  readonly steps: Tally
  readonly #found = nothingFound()
  readonly #states = new Map<Shape, string>()

  constructor(steps: Tally) {
    this.steps = steps
  }

  /** Every way on from a frame to an aligned leaf with this label or, given none, to the end of the tree. */
  bridges(from: Frame, label: string | undefined): Bridge[] {
    let found = this.#found
    for (let frame: Frame | undefined = from; frame; frame = frame.parent) {
      const { shape, label: own, children } = frame
      found = cached(
        found.within,
        cached(this.#states, shape, () => stateOf(own, children)),
        nothingFound,
      )
    }
    return cached(found.bridges, label, () => this.#search(from, label))
  }

  #search(from: Frame, label: string | undefined): Bridge[] {
    const found: Bridge[] = []
    const extend = (frame: Frame, bridge: Bridge, unsaid: number, opened: number): void => {
      const states = [
        stateOf(frame.label, frame.children),
        unsaidStateOf(frame.label, frame.children, frame.parent?.label),
      ]
      for (const step of states.flatMap((state) => [...this.steps.of(state).keys()])) {
        if (step.startsWith(SAID)) {
          if (step === SAID + label) found.push(bridge)
        } else if (step === CLOSE && !frame.parent) {
          if (label === undefined) found.push(bridge)
        } else {
          const [nowUnsaid, nowOpened] = [unsaid + Number(isUnsaid(step)), opened + Number(step.startsWith(OPEN))]
          if (nowUnsaid <= MOST_UNSAID && nowOpened <= MOST_OPENED)
            extend(takeStep(frame, step), [...bridge, step], nowUnsaid, nowOpened)
        }
      }
    }
    extend(from, [], 0, 0)
    return found
  }
}

export function learnGrammar(trees: RclNode[]): Grammar {
  const steps = new Tally()
  const visit = ({ label, value, children }: RclNode, outer?: string): void => {
    if (value !== undefined) return
    children.forEach((child, index) => {
      const stateFor = child.value !== undefined && !child.tokens ? unsaidStateOf : stateOf
      steps.add(stateFor(label, children.slice(0, index), outer), stepOf(child))
      visit(child, label)
    })
    steps.add(stateOf(label, children), CLOSE)
  }
  for (const tree of trees) visit(rooted(tree))
  return new Grammar(steps)
}
