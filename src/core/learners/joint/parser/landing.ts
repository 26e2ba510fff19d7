import { isAt } from '../../../scene/places.ts'
import { TABLE } from '../../../scene/support.ts'
import { CROWDING, factorOf, LANDING, OffsetUse } from '../grammar/factors.ts'
import { ITSELF, Misfit, NOBODY, Zone, type State } from '../grammar/state.ts'
import { Slot } from '../meanings.ts'
import { bearingsOf } from '../world/bearings.ts'
import type { Destination } from '../world/destinations.ts'
import { AT, directionOf, distanceOf, fits, OFFSET, ON, typeOf, UNSAID, type Link } from '../world/link.ts'
import type { Referent, World } from '../world/referents.ts'
import { DEAD } from './beam.ts'
import { FIXED } from './lattice.ts'
import type { Onward, Parsing } from './parsing.ts'
import { asMisfit, chooseLandmark, withMissing } from './referents.ts'
import { chooseOffset, chooseType } from './relations.ts'

/** A shape that demonstrations never built on, though chance would have this often, cannot bear weight. */
const TELLING_ABSENCE = 5

/** The odds that a command asks for what is so already. Demonstrations never do, so this cannot be learned. */
const ALREADY_THERE = 0.03

const useOf = (theme: number, landmark: Referent): number =>
  landmark.index === theme ? OffsetUse.fromItself : OffsetUse.toLandmark

/** Whether a destination with this landmark and link could still turn out possible, or the demonstrated one. */
export function mayLead(
  { clamp, destinations, world }: Parsing,
  { theme }: State,
  landmark: Referent,
  said: Link,
): boolean {
  if (landmark.object >= 0 && landmark.object === theme) return false
  if (clamp) return clamp.destinations.some((shown) => shown.landmark === landmark && fits(said, shown.link))
  if (landmark.place) return typeOf(said) !== OFFSET
  if (said === ON)
    return (
      theme === NOBODY ||
      world.supports[theme] === landmark.object ||
      destinations.at(theme, landmark, ON) !== undefined
    )
  return said === UNSAID || typeOf(said) === OFFSET
}

function isThereAlready(
  { scene, supports, held }: World,
  theme: number,
  { place, object }: Referent,
  said: Link,
): boolean {
  if (theme === held || (said !== ON && said !== AT)) return false
  return place ? place.kind !== 'table' && isAt(place, scene.objects[theme], scene.table) : supports[theme] === object
}

/** Chooses the destination's landmark, and a complete link that agrees with what was said. */
function aim(
  parsing: Parsing,
  node: number,
  { theme, destinationLink: said }: State,
  landmark: Referent,
  link: Link,
): number {
  const { beam, grammar } = parsing
  const use = useOf(theme, landmark)
  node = chooseType(parsing, node, said, typeOf(link), Zone.destination)
  if (use === OffsetUse.toLandmark) node = chooseLandmark(parsing, node, landmark, typeOf(link), Zone.destination)
  if (typeOf(link) !== OFFSET || node === DEAD) return node
  const direction = grammar.compass.directions.get(directionOf(link))
  const distance = grammar.compass.distances.get(distanceOf(link))
  node = beam.overall(beam.overall(node, direction?.index), distance?.index)
  for (const [side] of direction?.kin ?? []) node = beam.overall(node, side)
  return chooseOffset(parsing, node, said, link, use)
}

/** Weighs what is found at the destination. */
export function land({ beam, grammar, world }: Parsing, node: number, theme: number, destination: Destination): number {
  const { link, landmark, support, neighbours, position } = destination
  const bearsWeight = world.referents[support]?.properties.every(({ index, slot }) => {
    const { seen, expected } = grammar.builtOn[index]
    return slot !== Slot.shape || seen > 0 || expected < TELLING_ABSENCE
  })
  if (bearsWeight === false) return DEAD
  node = beam.choose(node, factorOf(LANDING, typeOf(link), 0, Number(support !== TABLE)))
  if (typeOf(link) !== OFFSET) return node
  node = beam.choose(node, factorOf(CROWDING, 0, useOf(theme, landmark), neighbours))
  // Whatever else the sentence names may be a second landmark, though the grammar has no place for it.
  beam.names.forEach(({ index }, name) => {
    const [named, another] = world.having[index]
    if (!named || another || named.index === theme) return
    for (const bearing of bearingsOf(position, world.objectOf(named))) node = beam.bearing(node, name, bearing)
  })
  return node
}

/** Goes on with each destination that agrees with what has been said of it. The theme must be known. */
export function settle(parsing: Parsing, node: number, state: State, onward: Onward): void {
  if (state.landmark === NOBODY) return onward(node, state)
  const { clamp, destinations, world } = parsing
  const { theme, destinationLink: said } = state
  const landmark = world.referents[state.landmark === ITSELF ? theme : state.landmark]
  if (state.landmark !== ITSELF && landmark.object === theme) return
  const shown = clamp?.destinations.filter((one) => one.landmark === landmark && fits(said, one.link))
  for (const link of shown?.map((one) => one.link) ?? destinations.linksTo(landmark, said)) {
    const aimed = aim(parsing, node, state, landmark, link)
    const destination = aimed === DEAD ? undefined : destinations.at(theme, landmark, link)
    const landed = destination ? land(parsing, aimed, theme, destination) : DEAD
    if (landed === DEAD) continue
    onward(landed, { ...state, destination, destinationLink: UNSAID, landmark: NOBODY, head: NOBODY, headMentioned: 0 })
  }
  if (!clamp && isThereAlready(world, theme, landmark, said)) {
    const aimed = parsing.beam.step(chooseType(parsing, node, said, said, Zone.destination), FIXED, ALREADY_THERE)
    if (aimed !== DEAD) onward(aimed, asMisfit(state, world.missing, Misfit.alreadyThere))
  }
  if (state.landmark === ITSELF) withMissing(parsing, node, state, Zone.destination, onward)
}
