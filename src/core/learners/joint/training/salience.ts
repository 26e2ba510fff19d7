import { isAt } from '../../../scene/places.ts'
import { TABLE } from '../../../scene/support.ts'
import { partNamedBy } from '../grammar/actions.ts'
import { NOBODY } from '../grammar/state.ts'
import { isAttribute, Slot, type Meaning, type Meanings } from '../meanings.ts'
import type { Destination } from '../world/destinations.ts'
import { distanceOf, fits, NEAREST, OFFSET, typeOf } from '../world/link.ts'
import { Kind, type Referent } from '../world/referents.ts'
import { Rank } from '../world/rivals.ts'
import type { Demonstration } from './lessons.ts'

/** Of the ways to say where it went: what it is on or at, else offsets from itself and from its nearest neighbours. */
function plainestDestinations({ theme, destinations }: Demonstration): Destination[] {
  const offsets = destinations.filter(({ link }) => typeOf(link) === OFFSET)
  const others = destinations.filter(({ link }) => typeOf(link) !== OFFSET)
  if (others.some(({ support }) => support !== TABLE)) return others
  const nearest = Math.min(...offsets.map(({ link }) => distanceOf(link)))
  return [
    ...others,
    ...offsets.filter(({ link, landmark }) => landmark.index === theme || distanceOf(link) === nearest),
  ]
}

/** What a speaker is most likely to mention: the action, the theme, what it is on, where it goes, and what sets them apart. */
export function salientMeanings(meanings: Meanings, demonstration: Demonstration): Meaning[] {
  const { situation, action, theme } = demonstration
  const { world, rivals } = situation
  const destinations = plainestDestinations(demonstration)
  const named = [world.referents[theme], ...destinations.map(({ landmark }) => landmark)]
  const things = named.filter(({ object }) => object >= 0)
  const support = world.supports[theme]
  const isInvolved = (referent: Referent): boolean => {
    const { object, place, kind } = referent
    if (!place) return object >= 0 && object === support
    if (kind === Kind.table) return support === TABLE && rivals.of(things[0], attributesOf(things[0])).length > 0
    const isNearest = (thing: Referent): boolean =>
      kind !== Kind.corner && rivals.nearness(thing, attributesOf(thing), theme, referent) === Rank.first
    return things.some((thing) => isAt(place, world.objectOf(thing), world.scene.table) || isNearest(thing))
  }
  const isRivalled = things.some((thing) =>
    rivals.of(thing, attributesOf(thing)).some(({ object }) => object !== theme),
  )
  const shown = new Set([...named, ...world.referents.filter(isInvolved)].flatMap(({ properties }) => properties))
  const isExtreme = ({ extreme }: Meaning): boolean =>
    things.some((thing) => rivals.extremity(thing, attributesOf(thing), theme, extreme) === Rank.first)
  return meanings.all.filter((meaning) => {
    if (meaning.slot === Slot.action) return partNamedBy(meaning, action) !== NOBODY
    if (meaning.link === NEAREST) return isRivalled
    if (meaning.link > 0) return destinations.some(({ link }) => fits(meaning.link, link))
    return meaning.extreme > 0 ? isExtreme(meaning) : shown.has(meaning)
  })
}

function attributesOf({ properties }: Referent): number {
  return properties.reduce((mask, meaning, bit) => (isAttribute(meaning) ? mask | (1 << bit) : mask), 0)
}
