// How visitors speak: briefly, politely, and by what is near. The careful speaker would use none of it.
import { pick, type Random } from '../random.ts'
import { planarDistance } from '../scene/places.ts'
import { describeThing, entity, looks, rivalsOf, sidewaysExtremes, type Description, type Speaker } from './describe.ts'
import { node, spoken, wordingOf, type Phrase } from './phrase.ts'
import { HEADINGS, isFlat, spotOf, thingsOf, WIDTH, type Thing, type World } from './world.ts'

/** Cosines: a thing is plainly in a direction above the first, and plainly not below the second. */
const [ALIGNED, ASIDE] = [0.9, 0.3]
/** In widths. */
const NEARBY = 4

/** By its shape or its colour alone, if that is enough. */
function briefly(random: Random, world: World, thing: Thing): Phrase[] {
  const others = thingsOf(world).filter((other) => other !== thing)
  const [colour, shape] = looks(random, thing)
  if (others.every((other) => other.colour !== thing.colour)) return [colour, wordingOf(random, 'glue', 'thing')]
  return others.every((other) => other.shape !== thing.shape) ? [shape] : [colour, shape]
}

function cosineFrom(landmark: Thing, thing: Thing, [x, y]: readonly number[]): number {
  const [dx, dy] = spotOf(thing).map((value, axis) => value - spotOf(landmark)[axis])
  return (dx * x + dy * y) / Math.hypot(dx, dy)
}

/** "The blue block behind the ball." */
function byDirection(random: Random, world: World, thing: Thing, rivals: Thing[]): Description[] {
  if (!world.piles.some(([base]) => base === thing)) return []
  const landmarks = world.piles
    .flatMap((pile) => (pile.length === 1 && pile[0] !== thing ? pile : []))
    .filter((other) => rivalsOf(world, other).length === 0)
    .filter((other) => planarDistance(other.object.position, thing.object.position) < NEARBY * WIDTH)
  return landmarks.flatMap((landmark) =>
    HEADINGS.filter(([, heading]) => cosineFrom(landmark, thing, heading) > ALIGNED)
      .filter(([, heading]) => rivals.every((rival) => cosineFrom(landmark, rival, heading) < ASIDE))
      .map(([symbol]): Description => {
        const relation = spoken(random, 'relation', symbol, 'modifier')
        const clause = node('spatial-relation', relation, entity(random, briefly(random, world, landmark)))
        return { parts: [...looks(random, thing), clause], modifier: 'support' }
      }),
  )
}

/** "The blue block on the left", and "the left blue block". */
function bySide(random: Random, thing: Thing, rivals: Thing[]): Description[] {
  return sidewaysExtremes(thing, rivals).map((side) => ({
    parts:
      random() < 0.7
        ? [...looks(random, thing), spoken(random, 'indicator', side, 'indicator', `on the ${side}`)]
        : [spoken(random, 'indicator', side), ...looks(random, thing)],
    modifier: 'support',
  }))
}

function describe(random: Random, world: World, thing: Thing): Description | undefined {
  if (thing === world.held && random() < 0.6)
    return { parts: [spoken(random, 'type', 'reference')], article: 'no article' }
  const rivals = rivalsOf(world, thing)
  if (rivals.length === 0) return { parts: briefly(random, world, thing), article: 'either article' }
  if (thing === world.held) return undefined
  const directed = byDirection(random, world, thing, rivals)
  const ways = directed.length > 0 ? directed : bySide(random, thing, rivals)
  return ways.length > 0 && random() < 0.7 ? pick(random, ways) : describeThing(random, world, thing)
}

/** "The tower", where only one can be built on. */
function describeStack(random: Random, { piles }: World, top: Thing): Description | undefined {
  const [only, another] = piles.filter((pile) => pile.length > 1 && isFlat(pile.at(-1)!))
  return only?.at(-1) === top && top.shape === 'cube' && !another
    ? { parts: [spoken(random, 'type', 'stack')] }
    : undefined
}

export const CASUAL: Speaker = { describe, describeStack, opening: 'polite opening', take: 'fetch' }

/** Few scenes allow a direction, so this speaker waits for those that do. */
export const DIRECTING: Speaker = {
  ...CASUAL,
  describe(random, world, thing) {
    const rivals = rivalsOf(world, thing)
    const ways = rivals.length > 0 ? byDirection(random, world, thing, rivals) : []
    return ways.length > 0 ? pick(random, ways) : undefined
  },
}
