import { pick, type Random } from '../random.ts'
import { distanceToPlace, isAt, PLACES, planarDistance, type Place, type Side } from '../scene/places.ts'
import { node, silent, spoken, wordingOf, type Phrase } from './phrase.ts'
import { TABLE_SIZE, thingsOf, WIDTH, type Thing, type World } from './world.ts'

/** The speaker looks along +x, with +y to their left. */
const SIDE_SYMBOLS: Record<Side, string> = { 'x-high': 'front', 'x-low': 'back', 'y-high': 'left', 'y-low': 'right' }
const NAMED_PLACES = PLACES.filter(({ kind }) => kind !== 'table')
/** How plainly a thing must beat its look-alikes to be called the nearest or the leftmost. */
const MARGIN = 0.75 * WIDTH

/** One way to pick out a thing, and nothing else in its world. */
export interface Description {
  parts: Phrase[]
  /** `support` is one such as "on ..." or "in ...", which can be mistaken for a destination. */
  modifier?: 'support' | 'superlative'
  /** The entry that lists its articles, if not the usual one. */
  article?: string
}

export interface Speaker {
  /** Each gives nothing if no short phrase picks the thing out. */
  describe(random: Random, world: World, thing: Thing): Description | undefined
  describeStack(random: Random, world: World, top: Thing): Description | undefined
  /** The entries that list how they begin a command, and their verbs for taking. */
  opening: string
  take: string
}

export const CAREFUL: Speaker = { describe: describeThing, describeStack, opening: 'opening', take: 'take' }

export const entity = (random: Random, parts: Phrase[], article = 'article'): Phrase =>
  node('entity', wordingOf(random, 'glue', article), ...parts)

export function placeEntity(random: Random, { kind, sides }: Place): Phrase {
  if (kind === 'centre') return entity(random, [spoken(random, 'indicator', 'center'), silent('type', 'region')])
  const indicators = sides.map((side) => spoken(random, 'indicator', SIDE_SYMBOLS[side]))
  return entity(random, [...indicators, spoken(random, 'type', kind === 'table' ? 'board' : kind)])
}

const looksAlike = (a: Thing, b: Thing): boolean => a.colour === b.colour && a.shape === b.shape

export const rivalsOf = (world: World, thing: Thing): Thing[] =>
  thingsOf(world).filter((other) => other !== thing && looksAlike(other, thing))

export const looks = (random: Random, { colour, shape }: Thing): Phrase[] => [
  spoken(random, 'color', colour),
  spoken(random, 'type', shape),
]

function thingsUnder({ piles }: World, thing: Thing): Thing[] {
  const pile = piles.find((things) => things.includes(thing)) ?? []
  return pile.slice(0, pile.indexOf(thing))
}

export function describeThing(random: Random, world: World, thing: Thing): Description | undefined {
  const rivals = rivalsOf(world, thing)
  if (rivals.length === 0 && (thing === world.held || random() < 0.8)) {
    const isOnlyShape = thingsOf(world).every((other) => other === thing || other.shape !== thing.shape)
    return { parts: looks(random, thing).slice(isOnlyShape && random() < 0.3 ? 1 : 0) }
  }
  if (thing === world.held) return undefined
  const kinds = [...bySupport(random, world, thing, rivals), ...bySuperlative(random, world, thing, rivals)]
  const usable = kinds.filter((kind) => kind.length > 0)
  if (usable.length > 0) return pick(random, pick(random, usable))
  return rivals.length === 0 ? { parts: looks(random, thing) } : undefined
}

function related(random: Random, thing: Thing, relation: string, landmark: Phrase): Description {
  const clause = node('spatial-relation', spoken(random, 'relation', relation, 'modifier'), landmark)
  return { parts: [...looks(random, thing), clause], modifier: relation === 'nearest' ? 'superlative' : 'support' }
}

function bySupport(random: Random, world: World, thing: Thing, rivals: Thing[]): Description[][] {
  const supports = thingsUnder(world, thing)
    .slice(-1)
    .filter((support) => !rivals.some((rival) => thingsUnder(world, rival).some((under) => looksAlike(under, support))))
  const places = NAMED_PLACES.filter(
    (place) =>
      place.kind !== 'edge' &&
      isAt(place, thing.object, TABLE_SIZE) &&
      rivals.every(({ object }) => distanceToPlace(place, object, TABLE_SIZE) > 2 * WIDTH),
  )
  return [
    supports.map((support) => related(random, thing, 'above', entity(random, looks(random, support)))),
    places.map((place) => related(random, thing, 'within', placeEntity(random, place))),
  ]
}

const isLeastAmong = (rivals: Thing[], thing: Thing, measure: (of: Thing) => number): boolean =>
  rivals.every((rival) => measure(rival) > measure(thing) + MARGIN)

/** The sides, `left` or `right`, toward which the thing is plainly the furthest of its look-alikes. */
export function sidewaysExtremes(thing: Thing, rivals: Thing[]): string[] {
  return Object.entries({ left: -1, right: 1 })
    .filter(([, sign]) => isLeastAmong(rivals, thing, ({ object }) => sign * object.position[1]))
    .map(([side]) => side)
}

function bySuperlative(random: Random, world: World, thing: Thing, rivals: Thing[]): Description[][] {
  if (rivals.length === 0) return []
  const isNearest = (measure: (of: Thing) => number): boolean =>
    measure(thing) < 4 * WIDTH && isLeastAmong(rivals, thing, measure)
  const places = NAMED_PLACES.filter((place) => isNearest(({ object }) => distanceToPlace(place, object, TABLE_SIZE)))
  const nearestTo = (kinds: Place['kind'][]): Description[] =>
    places
      .filter(({ kind }) => kinds.includes(kind))
      .map((place) => related(random, thing, 'nearest', placeEntity(random, place)))
  const landmarks = world.piles
    .filter((pile) => !pile.includes(thing))
    .flat()
    .filter((other) => rivalsOf(world, other).length === 0)
    .filter((other) => isNearest(({ object }) => planarDistance(object.position, other.object.position)))
  const extremes = sidewaysExtremes(thing, rivals).map((side): Description => ({
    parts: [spoken(random, 'indicator', `${side}most`), ...looks(random, thing)],
    modifier: 'superlative',
  }))
  // Edges are listed twice, since people name them most.
  return [
    nearestTo(['edge']),
    nearestTo(['edge']),
    nearestTo(['corner', 'centre']),
    landmarks.map((other) => related(random, thing, 'nearest', entity(random, looks(random, other)))),
    extremes,
  ]
}

/** A pile of cubes by its colours, if no other pile has them all. */
function describeStack(random: Random, { piles }: World, top: Thing): Description | undefined {
  const pile = piles.find((things) => things.at(-1) === top)!
  const colours = [...new Set(pile.map(({ colour }) => colour))]
  const fits = (other: Thing[]): boolean =>
    other.length > 1 && colours.every((colour) => other.some((thing) => thing.colour === colour))
  if (top.shape !== 'cube' || !fits(pile) || piles.filter(fits).length > 1) return undefined
  const parts = colours.map((colour) => spoken(random, 'color', colour))
  if (parts.length > 1) parts.splice(-1, 0, wordingOf(random, 'glue', 'colours'))
  return { parts: [...parts, spoken(random, 'type', 'stack')] }
}

/** "The red one", for a thing with no look-alike that has the shape of the moved one, whose entity has id 1. */
export function describeAsOne(random: Random, world: World, thing: Thing, moved: Thing): Description | undefined {
  if (thing.shape !== moved.shape || rivalsOf(world, thing).length > 0) return undefined
  return {
    parts: [
      spoken(random, 'color', thing.colour),
      spoken(random, 'type', 'type-reference'),
      silent('reference-id', '1'),
    ],
  }
}
