import type { Concept } from '../../concepts/concept.ts'
import type { Concepts } from '../../concepts/concepts.ts'
import { GEOMETRY_SPACE } from '../../concepts/geometry.ts'
import type { FeatureSpace } from '../../concepts/spaces/feature-space.ts'
import { spaceNamed } from '../../concepts/spaces/index.ts'
import { location } from '../../concepts/spaces/location.ts'
import { isLevel } from '../../scene/offset.ts'
import { SIDES } from '../../scene/places.ts'
import { linkNamedBy, MAX_LINK_CLUSTERS, type Link } from './world/link.ts'

/** What a word does in its phrase. The order of slots is grammar, and is learned. */
export const SLOTS = [
  'none',
  'action',
  'colour',
  'shape',
  'stack',
  'alone',
  'place',
  'extreme',
  'relation',
  'direction',
  'distance',
] as const

export const Slot = Object.fromEntries(SLOTS.map((name, index) => [name, index])) as Record<
  (typeof SLOTS)[number],
  number
>

export const EXTREMES = [...Object.keys(SIDES), 'highest', 'lowest', 'nearest-to-moved']

/** A concept that a word can name. */
export interface Meaning {
  index: number
  concept: Concept
  slot: number
  /** Its share among the concepts of its space. */
  prior: number
  /** For a relation, direction or distance: what it says of a link. Otherwise 0. */
  link: Link
  /** For an extreme: its bit in a set of extremes. Otherwise 0. */
  extreme: number
}

function slotOf({ id, space, tag }: Concept): number {
  if (space !== GEOMETRY_SPACE || tag === 'relation') return Slot[tag as keyof typeof Slot]
  if (id === 'stack' || id === 'alone') return Slot[id]
  return EXTREMES.includes(id) ? Slot.extreme : Slot.place
}

/** Leaves out clusters that say nothing, or that the table's built-in geometry says better. */
function isNameable(concept: Concept, siblings: Concept[]): boolean {
  if (concept.space === location.name) return false
  if (concept.tag === 'direction' || concept.tag === 'distance') {
    return siblings.indexOf(concept) < MAX_LINK_CLUSTERS && (concept.tag === 'distance' || isLevel(concept.mean ?? []))
  }
  return !concept.mean || siblings.length > 1
}

/** Everything that a word can mean, numbered for the parser. */
export class Meanings {
  readonly concepts: Concepts
  readonly all: Meaning[] = []
  readonly actions: Meaning[]
  readonly objectSpaces: FeatureSpace[]
  readonly #byId: Map<string, Meaning>

  constructor(concepts: Concepts) {
    this.concepts = concepts
    for (const concept of concepts.all) {
      const siblings = concepts.inSpace(concept.space)
      if (!isNameable(concept, siblings)) continue
      const total = siblings.reduce((sum, { count }) => sum + count + 1, 0)
      this.all.push({
        index: this.all.length,
        concept,
        slot: slotOf(concept),
        prior: total > 0 ? (concept.count + 1) / total : 1 / 4,
        link: linkNamedBy(concept, siblings.indexOf(concept)),
        extreme: EXTREMES.includes(concept.id) ? 1 << EXTREMES.indexOf(concept.id) : 0,
      })
    }
    this.#byId = new Map(this.all.map((meaning) => [meaning.concept.id, meaning]))
    this.actions = this.all.filter(({ slot }) => slot === Slot.action)
    const spaces = new Set(this.all.filter(isAttribute).map(({ concept }) => concept.space))
    this.objectSpaces = [...spaces].map(spaceNamed)
  }

  find(id: string): Meaning | undefined {
    return this.#byId.get(id)
  }
}

/** A learned property of one object, such as its colour. */
export function isAttribute({ slot }: Meaning): boolean {
  return slot === Slot.colour || slot === Slot.shape
}

export function describesEntity({ slot }: Meaning): boolean {
  return slot >= Slot.colour && slot <= Slot.extreme
}
