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

/** Nodes that stand side by side. A pair of parses is joined only once the beam has kept it. */
interface Parse {
  weight: number
  nodes: RclNode[]
  rest?: RclNode[]
}

/** The heaviest parses so far, heaviest first. */
class Beam {
  readonly parses: Parse[] = []
  /** What a parse must outweigh to be kept. */
  floor: number
  readonly #width: number

  constructor(floor: number, width = BEAM) {
    this.floor = floor
    this.#width = width
  }

  add(weight: number, nodes: RclNode[], rest?: RclNode[]): void {
    if (!(weight > this.floor)) return
    const { parses } = this
    let at = Math.min(parses.length, this.#width - 1)
    for (; at > 0 && parses[at - 1].weight < weight; at--) parses[at] = parses[at - 1]
    parses[at] = { weight, nodes, rest }
    if (parses.length === this.#width) this.floor = parses[this.#width - 1].weight
  }
}

/** The heaviest parses of a span, which end on its last term and may pass over any other. So each is built once. */
type Row = (from: number, to: number) => Parse[]

/** Adds the parses of a span to a beam, and gives those that it keeps. */
type Filler = (from: number, to: number, beam: Beam) => Parse[]

function pairFiller(firsts: Row, lasts: Row): Filler {
  return (from, to, beam) => {
    for (let split = from + 1; split < to; split++) {
      const ends = lasts(split, to)
      if (ends.length === 0) continue
      for (const first of firsts(from, split)) {
        if (first.weight * ends[0].weight <= beam.floor) break
        for (const last of ends) {
          if (first.weight * last.weight <= beam.floor) break
          beam.add(first.weight * last.weight, first.nodes, last.nodes)
        }
      }
    }
    for (const parse of beam.parses) parse.nodes = parse.nodes.concat(parse.rest!)
    return beam.parses
  }
}

/** The most that a parse of these terms can weigh. */
export const ceilingOf = (odds: number[]): number => odds.reduce((product, each) => product * Math.max(1, each), 1)

/** The heaviest events over the terms, heaviest first. It may miss those that weigh no more than `least`. */
export function bestEvents(
  terms: Term[],
  weights: Weights,
  most = BEAM,
  least = 0,
): { tree: RclNode; weight: number }[] {
  const odds = terms.map((term) => weights.ofTerm(term))
  const events = new Beam(0, most)
  const before = Array.from({ length: terms.length + 1 }, (_, at) => ceilingOf(odds.slice(0, at)))
  // A span's parse is of no use unless, with every other term used too, it could make an event heavy enough.
  const beamFor = (from: number, to: number): Beam =>
    new Beam(least && (Math.max(least, events.floor) / before.at(-1)!) * (before[to] / before[from]))
  const groups = connect(terms).map(({ kind, start, end }) => ({
    kind,
    start,
    end,
    weight: odds.slice(start, end).reduce((product, each) => product * each),
    nodes: terms.slice(start, end).map(({ node }) => node),
  }))

  function partFiller(part: Part): Filler {
    const own = groups.filter(({ kind }) => kind === part)
    const ways = PARTS.get(part)?.map(rowOf) ?? []
    return (from, to, beam) => {
      for (const { start, end, weight, nodes } of own) if (start >= from && end === to) beam.add(weight, nodes)
      for (const way of ways) {
        for (const { nodes, weight } of way(from, to)) {
          if (weight <= beam.floor) break
          const node = branch(part === 'subject' ? 'entity' : part, nodes)
          beam.add(weight * weights.ofNode(part as Element, node), [node])
        }
      }
      return beam.parses
    }
  }

  const chart = new Map<string, Row>()
  function rowOf(parts: Part[]): Row {
    const name = parts.join()
    if (chart.has(name)) return chart.get(name)!
    const cells = new Array<Parse[]>((terms.length + 1) ** 2)
    // Listed before it is made, since an entity can hold an entity.
    chart.set(name, (from, to) => (cells[from * terms.length + to] ??= fill(from, to, beamFor(from, to))))
    const fill =
      parts.length === 1 ? partFiller(parts[0]) : pairFiller(rowOf(parts.slice(0, -1)), rowOf(parts.slice(-1)))
    return chart.get(name)!
  }

  const fillEvents = partFiller('event')
  for (let to = terms.length; to > 0; to--) fillEvents(0, to, events)
  return events.parses.map(({ nodes: [tree], weight }) => ({ tree, weight }))
}
