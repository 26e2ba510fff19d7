import type { Concept } from '../../concepts/concept.ts'
import type { Concepts } from '../../concepts/concepts.ts'
import { GEOMETRY_SPACE } from '../../concepts/geometry.ts'
import type { FeatureSpace } from '../../concepts/spaces/feature-space.ts'
import { spaceNamed } from '../../concepts/spaces/index.ts'
import { location } from '../../concepts/spaces/location.ts'
import { isLevel } from '../../scene/offset.ts'
import { SIDES, type Side } from '../../scene/places.ts'
import { indexesOf } from './indexes.ts'
import { linkNamedBy, MAX_LINK_CLUSTERS, NEAREST, type Link } from './world/link.ts'

/** What a word does in its phrase. The order of slots is grammar, and is learned. */
export const SLOTS = [
  'none',
  'action',
  'colour',
  'shape',
  'stack',
  'alone',
  'place',
  'side',
  'extreme',
  'relation',
  'direction',
  'distance',
] as const

export const Slot = indexesOf(SLOTS)

export const EXTREMES = [...Object.keys(SIDES), 'highest', 'lowest', 'nearest-to-moved']

/** A concept that a word can name. */
export interface Meaning {
  index: number
  /** The concept's id, but for a side said of an object, which is a meaning apart from the side of a place. */
  name: string
  concept: Concept
  slot: number
  /** Its share among the concepts of its space. */
  prior: number
  /** For a relation, direction or distance: what it says of a link. Otherwise 0. */
  link: Link
  /** For an extreme: its bit in a set of extremes. Otherwise 0. */
  extreme: number
  /** Meanings, by index, that tend to go by the same words, each with its likeness from 0 to 1. */
  kin: [number, number][]
}

function slotOf({ id, space, tag }: Concept): number {
  if (space !== GEOMETRY_SPACE || tag === 'relation') return Slot[tag as keyof typeof Slot]
  if (id === 'stack' || id === 'alone') return Slot[id]
  return id in SIDES ? Slot.side : EXTREMES.includes(id) ? Slot.extreme : Slot.place
}

/** Leaves out what is true of everything, and the location clusters, which the table's built-in geometry says better. */
function isNameable(concept: Concept, siblings: Concept[]): boolean {
  if (concept.space === location.name) return false
  if (concept.tag === 'direction' || concept.tag === 'distance') {
    return siblings.indexOf(concept) < MAX_LINK_CLUSTERS && (concept.tag === 'distance' || isLevel(concept.mean ?? []))
  }
  return siblings.length !== 1 || concept.tag === 'action'
}

/** Everything that a word can mean, numbered for the parser. */
export class Meanings {
  readonly concepts: Concepts
  readonly all: Meaning[] = []
  readonly actions: Meaning[]
  readonly objectSpaces: FeatureSpace[]
  readonly #byName: Map<string, Meaning>

  constructor(concepts: Concepts) {
    this.concepts = concepts
    for (const concept of concepts.all) {
      const siblings = concepts.inSpace(concept.space)
      if (!isNameable(concept, siblings)) continue
      const total = siblings.reduce((sum, { count }) => sum + count + 1, 0)
      const slot = slotOf(concept)
      const meaning = (name: string, slot: number): Meaning => ({
        index: this.all.length,
        name,
        concept,
        slot,
        prior: total > 0 ? (concept.count + 1) / total : 1 / 4,
        link: linkNamedBy(concept, siblings.indexOf(concept)),
        extreme: slot === Slot.extreme ? 1 << EXTREMES.indexOf(concept.id) : 0,
        kin: [],
      })
      this.all.push(meaning(concept.id, slot))
      if (slot === Slot.side) this.all.push(meaning(`furthest to ${concept.id}`, Slot.extreme))
    }
    this.#byName = new Map(this.all.map((meaning) => [meaning.name, meaning]))
    this.#findKin()
    this.actions = this.all.filter(({ slot }) => slot === Slot.action)
    const spaces = new Set(this.all.filter(isAttribute).map(({ concept }) => concept.space))
    this.objectSpaces = [...spaces].map(spaceNamed)
  }

  find(name: string): Meaning | undefined {
    return this.#byName.get(name)
  }

  /**
   * A side of the table, the extreme and the direction toward it are one thing seen thrice, so each teaches the others'
   * words. A word for one bare relation, or one action, is also apt to serve for another.
   */
  #findKin(): void {
    for (const meaning of this.all.filter(({ slot }) => slot === Slot.relation || slot === Slot.action)) {
      const others = this.all.filter((other) => other.slot === meaning.slot && other !== meaning)
      // Nearness holds so loosely, and an object can so often be taken, that these would swallow the others' words.
      if (meaning.link !== NEAREST && !meaning.concept.grip?.after)
        meaning.kin.push(...others.map(({ index }): [number, number] => [index, 1 / others.length]))
    }
    this.find('nearest-to-moved')?.kin.push([this.all.findIndex(({ name }) => name === 'nearest'), 1])
    for (const side of this.all.filter(({ slot }) => slot === Slot.side)) {
      const [sideX, sideY] = SIDES[side.name as Side]
      this.all[side.index + 1].kin.push([side.index, 1])
      for (const direction of this.all.filter(({ slot }) => slot === Slot.direction)) {
        const [x, y] = direction.concept.mean ?? []
        const cosine = (x * sideX + y * sideY) / Math.hypot(x, y)
        if (cosine > Math.cos(Math.PI / 3)) direction.kin.push([side.index, cosine ** 4])
        if (cosine > Math.cos(Math.PI / 12)) side.kin.push([direction.index, 1])
      }
    }
  }
}

/** A learned property of one object, such as its colour. */
export function isAttribute({ slot }: Meaning): boolean {
  return slot === Slot.colour || slot === Slot.shape
}

export function describesEntity({ slot }: Meaning): boolean {
  return slot >= Slot.colour && slot <= Slot.extreme
}
