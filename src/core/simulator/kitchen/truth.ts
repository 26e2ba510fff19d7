import { planarDistance } from '../../scene/places.ts'
import { gapBetween, SIDE, type Dish } from './table.ts'

/** Undefined where people would disagree. No sentence is made about such a case. */
export type Verdict = boolean | undefined

/** As in the block scenes: the robot sits at low x, ahead of it is +x, and its left is +y. The speaker faces it. */
const WAYS = { left: [0, 1], right: [0, -1], front: [1, 0], behind: [-1, 0] } as const
export type Way = keyof typeof WAYS

const clearly = (isTrue: boolean, isFalse: boolean): Verdict => (isTrue ? true : isFalse ? false : undefined)

export const along = ({ object: { position } }: Dish, way: Way): number =>
  (position[0] - SIDE / 2) * WAYS[way][0] + (position[1] - SIDE / 2) * WAYS[way][1]
export const distance = (a: Dish, b: Dish): number => planarDistance(a.object.position, b.object.position)

const cosine = (a: Dish, b: Dish, way: Way): number => (along(a, way) - along(b, way)) / (distance(a, b) || 1)
const isBeside = (a: Dish, b: Dish): boolean => gapBetween(a, b) < 0.04 && distance(a, b) > 0
const isWellApart = (a: Dish, b: Dish): boolean => gapBetween(a, b) > 0.1

export const towards =
  (way: Way) =>
  (a: Dish, b: Dish): Verdict =>
    clearly(isBeside(a, b) && cosine(a, b, way) > 0.95, cosine(a, b, way) < 0.4)

export const RELATIONS = {
  near: (a, b) => clearly(isBeside(a, b) && Math.abs(cosine(a, b, 'left')) > 0.95, isWellApart(a, b)),
  front: towards('front'),
  behind: towards('behind'),
  diagonal: (a, b) => {
    const slant = Math.abs(Math.abs(cosine(a, b, 'left')) - Math.SQRT1_2)
    return clearly(isBeside(a, b) && slant < 0.05, slant > 0.27 || gapBetween(a, b) > 0.2)
  },
  touching: (a, b) => clearly(isBeside(a, b) && gapBetween(a, b) < 0.003, gapBetween(a, b) > 0.025),
  on: (a, b) => clearly(a.restsOn === b && b.shape === 'mug', a.restsOn !== b),
  inside: (a, b) => clearly(a.restsOn === b && b.shape === 'bowl', a.restsOn !== b),
} satisfies Record<string, (a: Dish, b: Dish) => Verdict>

export function isBetween(a: Dish, b: Dish, c: Dish): Verdict {
  const detour = (distance(a, b) + distance(a, c)) / distance(b, c)
  return clearly(isBeside(a, b) && isBeside(a, c) && detour < 1.02, detour > 1.5)
}

export const isOnSide = (a: Dish, way: Way): Verdict => clearly(along(a, way) > 0.14, along(a, way) < -0.06)

export function isInMiddle(a: Dish): Verdict {
  const offCentre = Math.hypot(along(a, 'left'), along(a, 'front'))
  return clearly(offCentre < 0.03, offCentre > 0.15)
}

export function isInCorner(a: Dish): Verdict {
  const outwards = Math.min(Math.abs(along(a, 'left')), Math.abs(along(a, 'front')))
  return clearly(outwards > 0.24, outwards < 0.14)
}

/** The dishes for which the verdict is yes, if it is clear for all and rules some out. */
export function those(dishes: Dish[], verdictOf: (dish: Dish) => Verdict): Dish[] {
  const verdicts = dishes.map(verdictOf)
  return verdicts.includes(undefined) || !verdicts.includes(false) ? [] : dishes.filter((_, at) => verdicts[at])
}

/** `count` dishes from place `first` on, by falling degree, if they stand clear of those before and after them. */
export function placed(dishes: Dish[], degreeOf: (dish: Dish) => number, first = 1, count = 1): Dish[] {
  const sorted = dishes.toSorted((a, b) => degreeOf(b) - degreeOf(a))
  const end = first - 1 + count
  const isClear = (at: number): boolean => at === 0 || degreeOf(sorted[at - 1]) - degreeOf(sorted[at]) > 0.05
  return sorted.length > end && isClear(first - 1) && isClear(end) ? sorted.slice(first - 1, end) : []
}
