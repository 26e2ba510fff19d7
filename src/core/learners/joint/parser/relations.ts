import { distanceToPlace, isAt, planarDistance, type Place } from '../../../scene/places.ts'
import { TABLE, widthOf } from '../../../scene/support.ts'
import { Contest, DIRECTION, DISTANCE, factorOf, LINK_TYPE, OffsetUse, SECOND_LANDMARK } from '../grammar/factors.ts'
import { landmarkZoneOf, THE_SPOT, type State } from '../grammar/state.ts'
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
  type Link,
} from '../world/link.ts'
import { Kind, type Referent } from '../world/referents.ts'
import { DEAD } from './beam.ts'
import { FIXED } from './lattice.ts'
import type { Parsing } from './parsing.ts'
import { chooseLandmark, FAR, NEAR, RIGHT_THERE, weighRank } from './referents.ts'

/** Shares of the table's width within which a thing is near a corner or an edge, and near the centre. */
const NEAR_RIM = 0.35
const NEAR_CENTRE = 0.245
/** Of all the things in a scene, about this many would serve as the landmark of any one. */
const LIKELY_LANDMARKS = 3
/** The odds that a landmark's direction is given only roughly. */
const LOOSE_DIRECTION = 0.2
const PLACE_CONTESTS = new Map([
  [ON, Contest.onPlace],
  [AT, Contest.atPlace],
  [NEAREST, Contest.nearestPlace],
])

/** Chooses a link's type. `zone` is that of the landmark's words. */
export function chooseType({ beam }: Parsing, node: number, said: Link, type: number, zone: number): number {
  return beam.choose(node, factorOf(LINK_TYPE, zone, Number(typeOf(said) > 0), type))
}

/** Chooses an offset's direction and distance, if they agree with what was said. */
export function chooseOffset({ beam }: Parsing, node: number, said: Link, link: Link, use: number): number {
  if (link === CONTRADICTION || !fits(said, link)) return DEAD
  node = beam.choose(node, factorOf(DIRECTION, Number(directionOf(said) > 0), use, directionOf(link)))
  return beam.choose(node, factorOf(DISTANCE, Number(distanceOf(said) > 0), use, distanceOf(link)))
}

/** The offset from the landmark of the state's current entity, or of its destination. */
function exactLink({ grammar, world }: Parsing, state: State, landmark: Referent): Link {
  const spot = state.current === THE_SPOT ? state.destination : undefined
  const object = world.objectOf(world.referents[spot ? state.theme : state.current])
  return grammar.compass.linkBetween(world.objectOf(landmark), object, (spot ?? object).position)
}

/** The same, in the direction that was said if that is a loose way to put it. */
export function linkBetween(parsing: Parsing, state: State, landmark: Referent): Link {
  return parsing.grammar.compass.loosened(exactLink(parsing, state, landmark), state.link)
}

function relateByOffset(parsing: Parsing, node: number, state: State, landmark: Referent, use: number): number {
  const exact = exactLink(parsing, state, landmark)
  const link = parsing.grammar.compass.loosened(exact, state.link)
  const chosen = chooseOffset(parsing, node, state.link, link, use)
  return link === exact ? chosen : parsing.beam.step(chosen, FIXED, LOOSE_DIRECTION)
}

function relateToPlace(
  parsing: Parsing,
  node: number,
  state: State,
  type: number,
  landmark: Referent,
  place: Place,
): number {
  const { world, rivals } = parsing
  const source = world.referents[state.current]
  const contest = PLACE_CONTESTS.get(type)
  if (source.place || contest === undefined) return DEAD
  if (landmark.kind === Kind.table) return type !== NEAREST && world.supports[source.object] === TABLE ? node : DEAD
  const object = world.objectOf(source)
  const { table } = world.scene
  const isNear =
    distanceToPlace(place, object, table) <= Math.min(...table) * (place.kind === 'centre' ? NEAR_CENTRE : NEAR_RIM)
  const closeness = isAt(place, object, table) ? RIGHT_THERE : isNear ? NEAR : FAR
  // A thing can be on the left of its look-alikes though it is far from the left edge.
  if (closeness === FAR && type !== NEAREST && place.kind !== 'edge') return DEAD
  return weighRank(parsing, node, contest, rivals.nearness(source, state.mentioned, state.theme, landmark), closeness)
}

function relateToThing(parsing: Parsing, node: number, state: State, type: number, landmark: Referent): number {
  const { beam, world, rivals } = parsing
  const source = world.referents[state.current]
  if (type === ON) {
    // A stack may be spoken of with or without the object on its top.
    const isItsOwnStack = landmark.kind === Kind.stack && landmark.object === source.object
    return source.kind === Kind.object && (isItsOwnStack || world.supports[source.object] === landmark.object)
      ? node
      : DEAD
  }
  if (type === AT || source.kind === Kind.table || world.bases[source.object] === world.bases[landmark.object])
    return DEAD
  node = beam.step(node, FIXED, Math.min(1, LIKELY_LANDMARKS / world.things.length))
  if (node === DEAD) return DEAD
  if (type === NEAREST) {
    return weighRank(
      parsing,
      node,
      Contest.nearestThing,
      rivals.nearness(source, state.mentioned, state.theme, landmark),
    )
  }
  return source.place ? DEAD : relateByOffset(parsing, node, state, landmark, OffsetUse.modifier)
}

function relateSpot(
  parsing: Parsing,
  node: number,
  state: State,
  type: number,
  landmark: Referent,
  spot: Destination,
): number {
  const { beam, world } = parsing
  const { position, support, landmark: first } = spot
  const moved = world.scene.objects[state.theme]
  if (landmark.place) {
    const isThere =
      landmark.kind === Kind.table ? support === TABLE : isAt(landmark.place, { ...moved, position }, world.scene.table)
    return type !== OFFSET && isThere ? node : DEAD
  }
  if (landmark.object === state.theme) return DEAD
  if (type !== OFFSET) return type === ON && support === landmark.object ? node : DEAD
  const [x, y] = world.objectOf(landmark).position
  const mirrored: [number, number] = [2 * position[0] - x, 2 * position[1] - y]
  const isMidway = first.object >= 0 && planarDistance(mirrored, world.objectOf(first).position) < widthOf(moved) / 2
  const role = first === landmark ? 2 : Number(isMidway)
  node = beam.choose(node, factorOf(SECOND_LANDMARK, 0, Number(directionOf(state.link) > 0), role))
  if (node === DEAD) return DEAD
  return relateByOffset(parsing, node, state, landmark, OffsetUse.secondRelation)
}

/** Holds the state's current entity, or its destination, to a relation of this type with the landmark. */
export function relate(parsing: Parsing, node: number, state: State, type: number, landmark: Referent): number {
  node = chooseLandmark(parsing, node, landmark, type, landmarkZoneOf(state.zone))
  if (node === DEAD) return DEAD
  if (state.current === THE_SPOT) {
    return state.destination ? relateSpot(parsing, node, state, type, landmark, state.destination) : DEAD
  }
  if (landmark.place) return relateToPlace(parsing, node, state, type, landmark, landmark.place)
  return relateToThing(parsing, node, state, type, landmark)
}
