import { PLACES, type Place } from '../../../scene/places.ts'
import type { Scene, SceneObject } from '../../../scene/scene.ts'
import { findCovered, findSupports, GRIPPER, TABLE } from '../../../scene/support.ts'
import { indexesOf } from '../indexes.ts'
import { Slot, type Meaning, type Meanings } from '../meanings.ts'

export const KINDS = ['object', 'stack', 'corner', 'edge', 'centre', 'table', 'missing'] as const
export const Kind = indexesOf(KINDS)

/** How a thing stands, which bears on how likely people are to speak of it, and in what words. */
export const STANDINGS = [
  'alone',
  'on its like',
  'on another',
  'held',
  'under one',
  'under more',
  'plain stack',
  'mixed stack',
  'covered plain stack',
  'covered mixed stack',
  ...KINDS.slice(Kind.corner),
] as const

/** One bit of a mask stands for each property. */
const MAX_PROPERTIES = 30

/** Something that a noun phrase can refer to. */
export interface Referent {
  index: number
  kind: number
  standing: number
  /** The object, or the top of the stack, as an index into the scene. -1 for anything else. */
  object: number
  place?: Place
  /** The meanings that are true of it. */
  properties: Meaning[]
  /** Nothing rests on it. */
  clear: boolean
}

const MIXED_STANDINGS = [STANDINGS.indexOf('mixed stack'), STANDINGS.indexOf('covered mixed stack')]
export const isMixedStack = ({ standing }: Referent): boolean => MIXED_STANDINGS.includes(standing)

/** A scene as the parser sees it, built once and shared among its sentences. */
export class World {
  readonly scene: Scene
  readonly supports: Int32Array
  /** Objects come first, so that an object's index in the scene is its index here. */
  readonly referents: Referent[] = []
  /** Stands for whatever a sentence speaks of that is not there. Any word is true of it. */
  readonly missing: Referent
  /** For each meaning, the referents that have it as a property. */
  readonly having: Referent[][]
  /** The objects and stacks that can be seen well enough to be named. */
  readonly things: Referent[] = []
  /** For each object, the object at the foot of its stack. */
  readonly bases: Int32Array
  readonly held: number

  constructor(scene: Scene, meanings: Meanings) {
    this.scene = scene
    this.supports = findSupports(scene)
    this.held = this.supports.indexOf(GRIPPER)
    this.having = meanings.all.map(() => [])
    this.bases = this.supports.map((_, object) => this.#column(object).at(-1) ?? object)
    const named = (ids: string[]): Meaning[] => ids.flatMap((id) => meanings.find(id) ?? [])
    const attributes = scene.objects.map((object) =>
      named(meanings.concepts.ofObject(object, meanings.objectSpaces).map(({ id }) => id)),
    )
    const depths = this.#depths()
    const hasStacks = this.supports.some((support) => support >= 0)
    const colourOf = (object: number): Meaning | undefined => attributes[object].find((m) => m.slot === Slot.colour)

    attributes.forEach((properties, object) => {
      const support = this.supports[object]
      let standing: (typeof STANDINGS)[number] = 'alone'
      if (depths[object] > 0) standing = depths[object] > 1 ? 'under more' : 'under one'
      else if (support === GRIPPER) standing = 'held'
      else if (support !== TABLE) standing = colourOf(support) === colourOf(object) ? 'on its like' : 'on another'
      const all = standing === 'alone' && hasStacks ? [...properties, ...named(['alone'])] : properties
      this.#add(Kind.object, standing, all, { object, clear: depths[object] === 0 }, depths[object] <= 2)
    })
    depths.forEach((depth, object) => {
      if (depth > 1 || this.supports[object] < 0) return
      const properties = [...new Set(this.#column(object).flatMap((member) => attributes[member]))]
      const mix = properties.filter(({ slot }) => slot === Slot.colour).length > 1 ? 'mixed' : 'plain'
      const standing = depth > 0 ? (`covered ${mix} stack` as const) : (`${mix} stack` as const)
      this.#add(Kind.stack, standing, [...named(['stack']), ...properties], { object, clear: depth === 0 })
    })
    for (const place of PLACES) {
      this.#add(Kind[place.kind], place.kind, named([place.kind, ...place.sides]), { place })
    }
    this.missing = this.#add(Kind.missing, 'missing', [], {})
  }

  objectOf(referent: Referent): SceneObject {
    return this.scene.objects[referent.object]
  }

  /** The object and all that is beneath it, top first. */
  #column(object: number): number[] {
    const column = [object]
    for (let below = this.supports[object]; below >= 0; below = this.supports[below]) column.push(below)
    return column
  }

  /** For each object, how many lie between it and open air. */
  #depths(): number[] {
    const covered = findCovered(this.supports)
    const depths = Array.from(covered, () => Infinity)
    covered.forEach((isCovered, top) => {
      if (!isCovered) this.#column(top).forEach((object, depth) => (depths[object] = Math.min(depths[object], depth)))
    })
    return depths
  }

  #add(
    kind: number,
    standing: (typeof STANDINGS)[number],
    properties: Meaning[],
    { object = -1, place, clear = true }: Partial<Referent>,
    isNameable = true,
  ): Referent {
    const referent: Referent = {
      index: this.referents.length,
      kind,
      standing: STANDINGS.indexOf(standing),
      object,
      place,
      properties: properties.slice(0, MAX_PROPERTIES),
      clear,
    }
    this.referents.push(referent)
    if (!isNameable) return referent
    for (const meaning of referent.properties) this.having[meaning.index].push(referent)
    if (object >= 0) this.things.push(referent)
    return referent
  }
}

/** The bit of a mask that the meaning sets for this referent: 0 if it claims no property, -1 if it is false. */
export function propertyBit(referent: Referent, meaning: Meaning): number {
  const bit = referent.properties.indexOf(meaning)
  if (bit >= 0) return 1 << bit
  return referent.kind === Kind.missing || (meaning.extreme > 0 && referent.object >= 0) ? 0 : -1
}
