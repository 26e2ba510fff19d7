import { pick, randomBelow, type Random } from '../random.ts'
import { PLACES, spotIn } from '../scene/places.ts'
import type { Vec3 } from '../scene/scene.ts'
import { describeAsOne, entity, placeEntity, type Description, type Speaker } from './describe.ts'
import { node, spoken, type Phrase } from './phrase.ts'
import {
  HEADINGS,
  isClear,
  isFlat,
  placed,
  spotOf,
  TABLE_SIZE,
  WIDTH,
  type Spot,
  type Thing,
  type World,
} from './world.ts'

export interface Setting {
  random: Random
  world: World
  moved: Thing
  speaker: Speaker
}

/** The parts of a destination's spatial relation. */
interface GoalWording extends Description {
  /** It says "one" for the moved thing's shape. */
  refersBack?: boolean
  /** It is an offset from the moved thing itself. */
  isShift?: boolean
}

/** Somewhere to put the moved thing. Each call of `word` says it afresh, or fails to. */
export interface Goal {
  to: Vec3
  word(): GoalWording | undefined
}

export type GoalMaker = (setting: Setting) => Goal | undefined

const otherPiles = ({ world, moved }: Setting): Thing[][] => world.piles.filter((pile) => !pile.includes(moved))

const relation = (random: Random, symbol: string): Phrase => spoken(random, 'relation', symbol, 'destination')

/** The free place on the table so many widths from `origin`. Only `origin` itself may be touched. */
function freeSpot(
  { random, world }: Setting,
  origin: Thing,
  [dx, dy]: readonly number[],
  steps: number,
): Vec3 | undefined {
  const [x, y] = spotOf(origin)
  const spot: Spot = [x + dx * steps * WIDTH, y + dy * steps * WIDTH]
  const taken = world.piles.filter((pile) => !pile.includes(origin)).map(([base]) => spotOf(base))
  return isClear(spot, taken, 0.2) ? placed(random, spot, 0) : undefined
}

function measure(random: Random, steps: number): Phrase {
  const unit = spoken(random, 'type', 'tile', 'type', steps === 1 ? 'tile' : 'tiles')
  return node('measure', node('entity', spoken(random, 'cardinal', String(steps)), unit))
}

function withLandmark(random: Random, lead: Phrase[], landmark: Description | undefined): GoalWording | undefined {
  return landmark && { modifier: landmark.modifier, parts: [...lead, entity(random, landmark.parts, landmark.article)] }
}

export const onto: GoalMaker = (setting) => {
  const { random, world, moved, speaker } = setting
  const flatTopped = otherPiles(setting).filter((pile) => isFlat(pile.at(-1)!))
  if (flatTopped.length === 0) return undefined
  const pile = pick(random, flatTopped)
  const top = pile.at(-1)!
  return {
    to: placed(random, spotOf(top), pile.length),
    word() {
      const lead = [relation(random, 'above')]
      const asOne = random() < 0.4 ? describeAsOne(random, world, top, moved) : undefined
      if (asOne) return { ...withLandmark(random, lead, asOne)!, refersBack: true }
      const asStack = random() < 0.5 ? speaker.describeStack(random, world, top) : undefined
      return withLandmark(random, lead, asStack ?? speaker.describe(random, world, top))
    },
  }
}

export const intoPlace: GoalMaker = ({ random, world, moved }) => {
  const place = pick(
    random,
    PLACES.filter(({ kind }) => kind === 'corner' || kind === 'centre'),
  )
  const spot = spotIn(place, moved.object, TABLE_SIZE)
  const taken = world.piles.map(([base]) => spotOf(base))
  if (!isClear(spot, taken, 0.2)) return undefined
  return {
    to: placed(random, spot, 0),
    word: () => ({ parts: [relation(random, 'within'), placeEntity(random, place)] }),
  }
}

export const beside: GoalMaker = (setting) => {
  const { random, world, speaker } = setting
  const [landmark, above] = pick(random, otherPiles(setting))
  const [symbol, heading] = pick(random, HEADINGS)
  const steps = pick(random, [1, 1, 1, 2, 3])
  const to = freeSpot(setting, landmark, heading, steps)
  if (above || !to) return undefined
  return {
    to,
    word() {
      const count = steps > 1 || random() < 0.25 ? [measure(random, steps)] : []
      return withLandmark(random, [...count, relation(random, symbol)], speaker.describe(random, world, landmark))
    },
  }
}

/** On any side of the landmark: the words do not say which. */
export const nextTo: GoalMaker = (setting) => {
  const { random, world, speaker } = setting
  const [landmark, above] = pick(random, otherPiles(setting))
  const to = freeSpot(setting, landmark, pick(random, HEADINGS)[1], 1)
  if (above || !to) return undefined
  return {
    to,
    word: () => withLandmark(random, [relation(random, 'adjacent')], speaker.describe(random, world, landmark)),
  }
}

export const shifted: GoalMaker = (setting) => {
  const { random, moved } = setting
  const [symbol, heading] = pick(random, HEADINGS)
  const steps = 1 + randomBelow(random, 3)
  const to = freeSpot(setting, moved, heading, steps)
  const word = (): GoalWording => ({
    parts: [measure(random, steps), spoken(random, 'relation', symbol, 'heading')],
    isShift: true,
  })
  return to && { to, word }
}

/** For a held thing, which always hangs over a free place. */
export const straightDown: GoalMaker = ({ random, moved }) => ({
  to: placed(random, spotOf(moved), 0),
  word() {
    const table = placeEntity(random, { kind: 'table', sides: [] })
    return { parts: random() < 0.25 ? [spoken(random, 'relation', 'above', 'destination', 'board'), table] : [] }
  },
})
