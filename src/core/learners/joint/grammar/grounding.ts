import { distanceToPlace, isAt, planarDistance } from '../../../scene/places.ts'
import { TABLE, widthOf } from '../../../scene/support.ts'
import { describesEntity, Slot, type Meaning } from '../meanings.ts'
import { bearingsOf } from '../world/bearings.ts'
import type { Destination } from '../world/destinations.ts'
import {
  AT,
  CONTRADICTION,
  directionOf,
  distanceOf,
  fits,
  NEAREST,
  OFFSET,
  ON,
  typeOf,
  UNSAID,
  type Link,
} from '../world/link.ts'
import { KINDS, MISSING, OBJECT, STACK, STANDINGS, TABLE_TOP, type Referent } from '../world/referents.ts'
import { BEATEN, FIRST, RANKS, UNRIVALLED } from '../world/rivals.ts'
import type { Situation } from '../world/situation.ts'
import { DEAD, type Beam } from './beam.ts'
import {
  AMBIGUITY,
  CROWDING,
  DIRECTION,
  DISTANCE,
  ENTITY_SLOT,
  factorOf,
  LANDING,
  LANDMARK_STANDING,
  LINK_TYPE,
  RANK,
  SECOND_LANDMARK,
  UNSAID_PROPERTIES,
} from './factors.ts'
import type { Grammar } from './grammar.ts'
import { FIXED } from './lattice.ts'
import { DESTINATION, isEntityZone, THE_SPOT, type State } from './state.ts'

/** Indexes of `CONTESTS` and `OFFSET_USES`. */
const [EXTREME_CONTEST, NEAREST_THING_CONTEST] = [0, 4]
const [FROM_ITSELF, TO_LANDMARK, AS_MODIFIER, AS_SECOND_RELATION] = [0, 1, 2, 3]

/** How close a thing is to a place: far, near, or right there. */
const [FAR, RIGHT_THERE] = [0, 2]
/** A superlative with no rivals is always true, so it must not come cheap. */
const IDLE_SUPERLATIVE = +(process.env.IS ?? 0.03)

const MIXED_STANDINGS = [STANDINGS.indexOf('mixed stack'), STANDINGS.indexOf('covered mixed stack')]
/** The chance of naming any one extreme of an object. */
const EXTREME_SHARE = 1 / 4
/** Something that demonstrations never built on, though chance would have this often, cannot bear weight. */
const TELLING_ABSENCE = 5
/** Of the table's width: within this, a thing is near a place. */
const NEAR_SHARE = 0.35

/** The bit of a mask that the meaning sets for this referent: 0 if it claims no property, -1 if it is false. */
export function propertyBit(referent: Referent, meaning: Meaning): number {
  const bit = referent.properties.indexOf(meaning)
  if (bit >= 0) return 1 << bit
  return referent.kind === MISSING || (meaning.extreme > 0 && referent.object >= 0) ? 0 : -1
}

/** Weighs what words say against the scene. Each method extends a path, or ends it where the words are false. */
export class Grounding {
  readonly #grammar: Grammar
  readonly #beam: Beam
  readonly #situation: Situation
  /** The complete link that the last call of `relate` found. */
  foundLink: Link = 0

  constructor(grammar: Grammar, beam: Beam, situation: Situation) {
    this.#grammar = grammar
    this.#beam = beam
    this.#situation = situation
  }

  /** The referents that a first word could be true of. */
  candidatesFor(meaning: Meaning): Referent[] {
    const { having, things } = this.#situation.world
    return meaning.extreme > 0 ? things : having[meaning.index]
  }

  /** Chooses to name a meaning that is true of the referent. */
  name(node: number, referent: Referent, meaning: Meaning, lastSlot: number): number {
    const beam = this.#beam
    const kind = MIXED_STANDINGS.includes(referent.standing) ? KINDS.length : referent.kind
    const chosen = beam.choose(node, factorOf(ENTITY_SLOT, kind, lastSlot, meaning.slot))
    let alike = 0
    for (const { slot } of referent.properties) if (slot === meaning.slot) alike++
    return alike === 1 ? chosen : beam.step(chosen, FIXED, alike > 0 ? 1 / alike : EXTREME_SHARE)
  }

  /** Ends the description of the current entity, if there is one. */
  complete(node: number, state: State, isModified: boolean): number {
    if (node === DEAD || !isEntityZone(state.zone)) return node
    const beam = this.#beam
    const { world, rivals } = this.#situation
    const referent = world.referents[state.current]
    if (referent.kind === MISSING) return node
    let unsaid = 0
    let hasHead = 0
    referent.properties.forEach(({ slot }, bit) => {
      const isSaid = (state.mentioned >> bit) & 1
      if (slot === Slot.colour || slot === Slot.side) unsaid += 1 - isSaid
      else if (slot === Slot.stack || slot === Slot.place) hasHead |= isSaid
    })
    node = beam.choose(node, factorOf(UNSAID_PROPERTIES, referent.standing, hasHead, Math.min(unsaid, 2)))
    if (node === DEAD) return DEAD
    if (state.extremes === 0) {
      const isAmbiguous = rivals
        .of(referent, state.mentioned)
        .some(({ object }) => object < 0 || object !== state.theme)
      return beam.choose(node, factorOf(AMBIGUITY, state.zone, Number(isModified), Number(isAmbiguous)))
    }
    const rank = rivals.extremity(referent, state.mentioned, state.theme, state.extremes)
    return this.#ranked(node, EXTREME_CONTEST, rank, FAR)
  }

  /** Chooses a landmark for a link of this type. `zone` is that of the landmark's words. */
  pickLandmark(node: number, landmark: Referent, type: number, zone: number): number {
    const chosen = this.#beam.choose(node, factorOf(LANDMARK_STANDING, type, zone, landmark.standing))
    return landmark.place?.sides.length ? this.#beam.step(chosen, FIXED, +(process.env.PQ ?? 0.25)) : chosen
  }

  /** Chooses the type that was said, if one was. */
  chooseType(node: number, said: Link, zone: number): number {
    return said === UNSAID ? node : this.#beam.choose(node, factorOf(LINK_TYPE, zone, 1, typeOf(said)))
  }

  /** Each type that a modifier's link could have, with the path that chooses it. */
  chooseTypes(node: number, said: Link, zone: number): [number, number][] {
    const chosen: [number, number][] = []
    for (let type = typeOf(said) || ON; type <= (typeOf(said) || OFFSET); type++) {
      const typed = this.#beam.choose(node, factorOf(LINK_TYPE, zone, Number(typeOf(said) > 0), type))
      if (typed !== DEAD) chosen.push([type, typed])
    }
    return chosen
  }

  /** Holds the state's current entity, or its destination, to a relation of this type with the landmark. */
  relate(node: number, state: State, type: number, landmark: Referent, zone: number): number {
    const beam = this.#beam
    node = this.pickLandmark(node, landmark, type, zone)
    if (node === DEAD) return DEAD
    this.foundLink = type
    if (state.current === THE_SPOT) return this.#relateSpot(node, state, type, landmark)
    const { world, rivals } = this.#situation
    const source = world.referents[state.current]
    if (landmark.place) return source.place || type === OFFSET ? DEAD : this.#relateToPlace(node, state, type, landmark)
    if (type === ON) return source.object >= 0 && this.#restsOn(source, landmark) ? node : DEAD
    if (type === AT || source.kind === TABLE_TOP) return DEAD
    if (source.object >= 0 && world.bases[source.object] === world.bases[landmark.object]) return DEAD
    node = beam.step(node, FIXED, Math.min(1, 3 / world.things.length))
    if (node === DEAD) return DEAD
    if (type === NEAREST) {
      const rank = rivals.nearness(source, state.mentioned, state.theme, landmark)
      return this.#ranked(node, NEAREST_THING_CONTEST, rank, FAR)
    }
    if (source.place) return DEAD
    const object = world.objectOf(source)
    const link = this.#grammar.compass.linkBetween(world.objectOf(landmark), object, object.position)
    return this.#chooseOffset(node, state.link, link, AS_MODIFIER)
  }

  /** Chooses the destination's landmark, and a complete link that agrees with what was `said`. */
  aim(node: number, theme: number, landmark: Referent, said: Link, link: Link): number {
    const type = typeOf(link)
    const use = landmark.index === theme ? FROM_ITSELF : TO_LANDMARK
    node = this.#beam.choose(node, factorOf(LINK_TYPE, DESTINATION, Number(typeOf(said) > 0), type))
    if (use === TO_LANDMARK) node = this.pickLandmark(node, landmark, type, DESTINATION)
    if (type !== OFFSET || node === DEAD) return node
    const { directions, distances } = this.#grammar.compass
    const direction = directions.get(directionOf(link))
    node = this.#beam.overall(this.#beam.overall(node, direction?.index), distances.get(distanceOf(link))?.index)
    for (const [side] of direction?.kin ?? []) node = this.#beam.overall(node, side)
    return this.#chooseOffset(node, said, link, use)
  }

  /** Weighs what is found at the destination. */
  land(node: number, theme: number, { link, landmark, support, neighbours, position }: Destination): number {
    const beam = this.#beam
    node = beam.choose(node, factorOf(LANDING, typeOf(link), 0, Number(support !== TABLE)))
    if (typeOf(link) === OFFSET) {
      node = beam.choose(node, factorOf(CROWDING, 0, landmark.index === theme ? FROM_ITSELF : TO_LANDMARK, neighbours))
      const { world } = this.#situation
      // Whatever else the sentence names may be a second landmark, though the grammar has no place for it.
      beam.names.forEach(({ index }, name) => {
        const [named, another] = world.having[index]
        if (!named || another || named.index === theme) return
        for (const bearing of bearingsOf(position, world.objectOf(named))) node = beam.bearing(node, name, bearing)
      })
    }
    return support === TABLE || this.#bearsWeight(support) ? node : DEAD
  }

  #bearsWeight(object: number): boolean {
    return this.#situation.world.referents[object].properties.every((meaning) => {
      const { seen, expected } = this.#grammar.bearing[meaning.index]
      return seen > 0 || expected < TELLING_ABSENCE
    })
  }

  /** A stack may be spoken of with or without the object on its top. */
  #restsOn(source: Referent, landmark: Referent): boolean {
    if (source.kind !== OBJECT) return false
    const isItsOwnStack = landmark.kind === STACK && landmark.object === source.object
    return isItsOwnStack || this.#situation.world.supports[source.object] === landmark.object
  }

  #relateToPlace(node: number, state: State, type: number, landmark: Referent): number {
    const { world, rivals } = this.#situation
    const source = world.referents[state.current]
    const { place } = landmark
    if (!place || landmark.kind === TABLE_TOP)
      return type !== NEAREST && world.supports[source.object] === TABLE ? node : DEAD
    const object = world.objectOf(source)
    const { table } = world.scene
    const isNear =
      distanceToPlace(place, object, table) <= NEAR_SHARE * Math.min(...table) * (place.kind === 'centre' ? 0.7 : 1)
    const closeness = Number(isNear) + Number(isAt(place, object, table))
    if (closeness === FAR && type !== NEAREST) return DEAD
    const rank = rivals.nearness(source, state.mentioned, state.theme, landmark)
    return this.#ranked(node, type, rank, closeness)
  }

  #ranked(node: number, contest: number, rank: number, closeness: number): number {
    if (closeness < RIGHT_THERE && rank === BEATEN) return DEAD
    if (closeness < RIGHT_THERE && rank === UNRIVALLED) node = this.#beam.step(node, FIXED, IDLE_SUPERLATIVE)
    return this.#beam.choose(node, factorOf(RANK, contest, 0, rank + closeness * RANKS.length))
  }

  #relateSpot(node: number, state: State, type: number, landmark: Referent): number {
    const { world } = this.#situation
    if (!state.destination || landmark.object === state.theme) return DEAD
    const { position, support } = state.destination
    const moved = world.scene.objects[state.theme]
    if (landmark.place) {
      const isThere =
        landmark.kind === TABLE_TOP
          ? support === TABLE
          : isAt(landmark.place, { ...moved, position }, world.scene.table)
      return type !== OFFSET && isThere ? node : DEAD
    }
    if (type !== OFFSET) return type === ON && support === landmark.object ? node : DEAD
    const first = state.destination.landmark
    const [x, y] = world.objectOf(landmark).position
    const mirrored: [number, number] = [2 * position[0] - x, 2 * position[1] - y]
    const isMidway = first.object >= 0 && planarDistance(mirrored, world.objectOf(first).position) < widthOf(moved) / 2
    node = this.#beam.choose(
      node,
      factorOf(SECOND_LANDMARK, 0, Number(directionOf(state.link) > 0), first === landmark ? 2 : Number(isMidway)),
    )
    if (node === DEAD) return DEAD
    const link = this.#grammar.compass.linkBetween(world.objectOf(landmark), moved, position)
    return this.#chooseOffset(node, state.link, link, AS_SECOND_RELATION)
  }

  #chooseOffset(node: number, said: Link, link: Link, use: number): number {
    if (link === CONTRADICTION || !fits(said, link)) return DEAD
    this.foundLink = link
    node = this.#beam.choose(node, factorOf(DIRECTION, Number(directionOf(said) > 0), use, directionOf(link)))
    return this.#beam.choose(node, factorOf(DISTANCE, Number(distanceOf(said) > 0), use, distanceOf(link)))
  }
}
