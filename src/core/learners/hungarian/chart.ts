import { branch, type RclNode } from '../../rcl/tree.ts'
import { connect, type GroupKind, type Term } from './connect.ts'

/** The elements of Table 1. The `subject` is the entity that the event is done to. */
export type Element = 'event' | 'subject' | 'entity' | 'sp-relation' | 'destination'
type Part = Element | GroupKind

const BEAM = 16

function everyOrder(...alternatives: Part[][]): Part[][] {
  return alternatives.flatMap((parts) =>
    parts.length === 1
      ? [parts]
      : parts.flatMap((first, at) => everyOrder(parts.toSpliced(at, 1)).map((rest) => [first, ...rest])),
  )
}

const ENTITY = everyOrder(['attributes'], ['attributes', 'sp-relation'])
/** What each element can be made of. Word order is for the grammar to learn. */
const PARTS = new Map<Part, Part[][]>([
  [
    'event',
    everyOrder(['subject'], ['action', 'subject'], ['subject', 'destination'], ['action', 'subject', 'destination']),
  ],
  ['subject', ENTITY],
  ['entity', ENTITY],
  ['sp-relation', everyOrder(['offset'], ['entity'], ['offset', 'entity'])],
  ['destination', everyOrder(['sp-relation'], ['locations'])],
])

export interface Weights {
  /** The odds of using a term against passing over it. */
  ofTerm(term: Term): number
  /** From 0, which rules the node out, to 1. */
  ofNode(element: Element, node: RclNode): number
}

interface Parse {
  nodes: RclNode[]
  weight: number
}

/** The heaviest parses so far, heaviest first. */
class Beam {
  readonly parses: Parse[] = []
  readonly #width: number

  constructor(width = BEAM) {
    this.#width = width
  }

  admits(weight: number): boolean {
    return weight > (this.parses[this.#width - 1]?.weight ?? 0)
  }

  add(nodes: RclNode[], weight: number): void {
    if (!this.admits(weight)) return
    this.parses.splice(this.parses.findLastIndex((parse) => parse.weight >= weight) + 1, 0, { nodes, weight })
    if (this.parses.length > this.#width) this.parses.pop()
  }
}

/**
 * The heaviest events over the terms, heaviest first. A parse of a span ends on the span's last term and may pass
 * over any other, so each tree is built once.
 */
export function bestEvents(terms: Term[], weights: Weights, most = BEAM): { tree: RclNode; weight: number }[] {
  const groups = connect(terms)
  const odds = terms.map((term) => weights.ofTerm(term))
  const chart = new Map<Part, Parse[][]>()

  function ofSequence(parts: Part[], from: number, to: number): Parse[] {
    if (parts.length === 1) return ofPart(parts[0], from, to)
    const beam = new Beam()
    const front = parts.slice(0, -1)
    for (let split = from + 1; split < to; split++) {
      const lasts = ofPart(parts.at(-1)!, split, to)
      if (lasts.length === 0) continue
      for (const first of ofSequence(front, from, split)) {
        for (const last of lasts) {
          if (!beam.admits(first.weight * last.weight)) break
          beam.add([...first.nodes, ...last.nodes], first.weight * last.weight)
        }
      }
    }
    return beam.parses
  }

  function fill(part: Part, from: number, to: number, beam: Beam): Parse[] {
    for (const { kind, start, end } of groups) {
      if (kind !== part || start < from || end !== to) continue
      const weight = odds.slice(start, end).reduce((product, each) => product * each)
      beam.add(
        terms.slice(start, end).map(({ node }) => node),
        weight,
      )
    }
    for (const parts of PARTS.get(part) ?? []) {
      for (const { nodes, weight } of ofSequence(parts, from, to)) {
        if (!beam.admits(weight)) break
        const node = branch(part === 'subject' ? 'entity' : part, nodes)
        beam.add([node], weight * weights.ofNode(part as Element, node))
      }
    }
    return beam.parses
  }

  function ofPart(part: Part, from: number, to: number): Parse[] {
    if (!chart.has(part)) chart.set(part, [])
    return (chart.get(part)![from * terms.length + to] ??= fill(part, from, to, new Beam()))
  }

  const events = new Beam(most)
  for (let to = terms.length; to > 0; to--) fill('event', 0, to, events)
  return events.parses.map(({ nodes: [tree], weight }) => ({ tree, weight }))
}
