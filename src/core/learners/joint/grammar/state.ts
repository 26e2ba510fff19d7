import type { Destination } from '../world/destinations.ts'
import type { Link } from '../world/link.ts'

/** Where in a command the parser stands. "Theme" is the object that is moved or pointed at. */
export const ZONES = [
  'command',
  'theme',
  'theme link',
  'theme landmark',
  'destination link',
  'destination',
  'landmark link',
  'landmark',
  'trailing link',
] as const
export const [COMMAND, THEME, THEME_LINK, THEME_LANDMARK, DESTINATION_LINK, DESTINATION, LANDMARK_LINK, LANDMARK] = [
  0, 1, 2, 3, 4, 5, 6, 7,
]
export const TRAILING_LINK = 8

export const isLinkZone = (zone: number): boolean =>
  zone === THEME_LINK || zone === DESTINATION_LINK || zone === LANDMARK_LINK
export const isEntityZone = (zone: number): boolean => zone % 2 === 1

/** What the next word does. */
export const STEPS = [
  'function word',
  'same phrase',
  'modifier',
  'modifier of the head',
  'landmark',
  'relation after landmark',
  'second relation',
  'next part',
  'theme again',
] as const
export const THEME_AGAIN = 8
export const [FUNCTION_WORD, CONTINUE, MODIFY, MODIFY_HEAD, ENTER, TRAIL, RELATE_AGAIN, NEXT_PART] = [
  0, 1, 2, 3, 4, 5, 6, 7,
]

/** The parts of a command, which may come in any order. */
export const PARTS = ['action', 'first half of action', 'second half of action', 'theme', 'destination', 'end'] as const
export const [WHOLE_ACTION, FIRST_HALF, SECOND_HALF, THEME_PART, DESTINATION_PART, END] = [0, 1, 2, 3, 4, 5]

export const NOBODY = -1
/** As the source of a link: the destination itself. */
export const THE_SPOT = -2
/** As a destination's landmark: the theme. */
export const ITSELF = -3

/** All that the rest of a derivation depends on. Derivations that reach equal states are summed. */
export interface State {
  zone: number
  /** The slot of the last word that was not a function word, and whether function words have followed it. */
  slot: number
  afterGap: number
  /** One bit for each part begun. */
  parts: number
  /** 1 once the sentence has spoken of something that is not there. */
  misfit: number
  /** A meaning's index. */
  action: number
  /** Referents, by index: the theme, the head of the current part, and the entity being described or linked from. */
  theme: number
  head: number
  current: number
  /** Masks over the properties of `head` and `current` that words have named. */
  headMentioned: number
  mentioned: number
  /** The extremes claimed for `current`, which are checked once its description is complete. */
  extremes: number
  /** What is said of the modifier's link, and of the destination's. */
  link: Link
  destinationLink: Link
  /** The destination's landmark or ITSELF, until the theme is known and `destination` can be settled. */
  landmark: number
  destination: Destination | undefined
}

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
