import { NOBODY, type State } from '../grammar/state.ts'

function hashOf(state: State): number {
  let hash = state.zone | (state.slot << 4) | (state.afterGap << 8) | (state.parts << 9) | (state.misfit << 15)
  hash = Math.imul(hash ^ (state.action << 16) ^ (state.extremes << 24), 0x9e3779b1) + state.theme
  hash = Math.imul(hash, 0x85ebca6b) + state.head + (state.current << 10) + (state.mentioned << 20)
  hash = Math.imul(hash, 0xc2b2ae35) + state.link + (state.destinationLink << 13) + (state.headMentioned << 26)
  hash = Math.imul(hash ^ (hash >>> 15) ^ (state.destination?.id ?? state.landmark), 0x27d4eb2f)
  return hash ^ (hash >>> 16)
}

function areEqual(a: State, b: State): boolean {
  return (
    a.zone === b.zone &&
    a.slot === b.slot &&
    a.afterGap === b.afterGap &&
    a.parts === b.parts &&
    a.misfit === b.misfit &&
    a.action === b.action &&
    a.theme === b.theme &&
    a.head === b.head &&
    a.current === b.current &&
    a.headMentioned === b.headMentioned &&
    a.mentioned === b.mentioned &&
    a.extremes === b.extremes &&
    a.link === b.link &&
    a.landmark === b.landmark &&
    a.destinationLink === b.destinationLink &&
    a.destination === b.destination
  )
}

/** A state, and its node in the lattice. */
export interface Item {
  state: State
  node: number
  /** The item added before it with the same hash. */
  sibling: Item | undefined
}

const BUCKETS = 1024

/** The distinct states after one word. */
export class ItemSet {
  items: Item[] = []
  readonly #buckets: (Item | undefined)[] = Array.from({ length: BUCKETS })
  readonly #used: number[] = []

  /** A new item has no node yet: its `node` is NOBODY. */
  itemFor(state: State): Item {
    const bucket = hashOf(state) & (BUCKETS - 1)
    const first = this.#buckets[bucket]
    for (let item = first; item; item = item.sibling) if (areEqual(item.state, state)) return item
    const item = { state, node: NOBODY, sibling: first }
    this.#buckets[bucket] = item
    this.#used.push(bucket)
    this.items.push(item)
    return item
  }

  /** Hands over the items, and starts afresh. */
  drain(): Item[] {
    const { items } = this
    for (const bucket of this.#used) this.#buckets[bucket] = undefined
    this.#used.length = 0
    this.items = []
    return items
  }
}
