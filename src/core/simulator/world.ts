import { gaussian, pick, randomBelow, shuffled, type Random } from '../random.ts'
import { SIDES } from '../scene/places.ts'
import type { Scene, SceneObject, Vec3 } from '../scene/scene.ts'

export const WIDTH = 0.05
const SIDE = 0.5
const GRIPPER_HEIGHT = 0.25

/** Under the treebank's symbols. */
const COLOURS = {
  red: [220, 45, 40],
  green: [50, 175, 70],
  blue: [40, 85, 220],
  yellow: [240, 210, 45],
  cyan: [55, 210, 215],
  magenta: [175, 60, 195],
  gray: [120, 120, 120],
  white: [240, 240, 240],
} satisfies Record<string, Vec3>
const COLOUR_NOISE = 4
const POSITION_NOISE = 0.001

export type Colour = keyof typeof COLOURS
export type Shape = 'cube' | 'prism' | 'ball' | 'cylinder'
export type Spot = [number, number]

/** An object, with the truth about it that learners must find for themselves. */
export interface Thing {
  object: SceneObject
  colour: Colour
  shape: Shape
}

export interface World {
  /** Each from the bottom up. */
  piles: Thing[][]
  held?: Thing
}

/** Under the treebank's symbols, for a speaker who looks along +x. */
export const HEADINGS = Object.entries({
  forward: SIDES['x-high'],
  backward: SIDES['x-low'],
  left: SIDES['y-high'],
  right: SIDES['y-low'],
})

export const TABLE_SIZE: Scene['table'] = [SIDE, SIDE]

export const toTenthMillimetre = (value: number): number => Math.round(value * 1e4) / 1e4

/** About where a hand would put an object that it aimed at `spot`, at this level of a pile. */
export function placed(random: Random, spot: Spot, level: number): Vec3 {
  const [x, y] = spot.map((value) =>
    Math.min(SIDE - WIDTH / 2, Math.max(WIDTH / 2, value + POSITION_NOISE * gaussian(random))),
  )
  return [x, y, (level + 0.5) * WIDTH].map(toTenthMillimetre) as Vec3
}

export function seenAs(random: Random, colour: Colour): Vec3 {
  return COLOURS[colour].map((value) => Math.min(255, Math.round(value + COLOUR_NOISE * gaussian(random)))) as Vec3
}

export const isFlat = ({ shape }: Thing): boolean => shape === 'cube' || shape === 'cylinder'

export const spotOf = ({ object }: Thing): Spot => [object.position[0], object.position[1]]

export const thingsOf = ({ piles, held }: World): Thing[] => [...piles.flat(), ...(held ? [held] : [])]

/** Whether an object would be wholly on the table there, and `gap` widths clear of every spot taken. */
export function isClear(spot: Spot, taken: Spot[], gap: number): boolean {
  const isOnTable = spot.every((value) => Math.abs(value - SIDE / 2) <= (SIDE - WIDTH) / 2 + 1e-9)
  return (
    isOnTable && taken.every(([x, y]) => Math.max(Math.abs(x - spot[0]), Math.abs(y - spot[1])) >= (1 + gap) * WIDTH)
  )
}

export function buildPiles(random: Random, plans: { spot: Spot; kinds: [Colour, Shape][] }[]): Thing[][] {
  let count = 0
  return plans.map(({ spot, kinds }) =>
    kinds.map(([colour, shape], level) => {
      const rgb = seenAs(random, colour)
      const position = placed(random, spot, level)
      return {
        colour,
        shape,
        object: { id: `o${count++}`, position, size: [WIDTH, WIDTH, WIDTH], rgb, features: { shape } },
      }
    }),
  )
}

/** A few colours to a scene, so that look-alikes are common and sentences must tell them apart. */
export function randomWorld(random: Random, isHolding: boolean): World {
  const palette = shuffled(random, Object.keys(COLOURS) as Colour[]).slice(0, 3 + randomBelow(random, 2))
  const ends = [WIDTH / 2, SIDE - WIDTH / 2]
  const landmarks: Spot[] = [...ends.flatMap((x) => ends.map((y): Spot => [x, y])), [SIDE / 2, SIDE / 2]]
  const spots = landmarks.filter(() => random() < 0.25)
  const wanted = 6 + randomBelow(random, 3)
  while (spots.length < wanted) {
    const spot: Spot = [random() * SIDE, random() * SIDE]
    if (isClear(spot, [...spots, ...landmarks], 0.5)) spots.push(spot)
  }
  const plans = shuffled(random, spots).map((spot, index) => {
    const below = isHolding && index === 0 ? 0 : pick(random, [0, 0, 0, 0, 1, 1, 2])
    const top = pick<Shape>(random, ['cube', 'cube', 'cube', 'cube', 'prism', 'prism', 'ball', 'cylinder'])
    const shapes = [...Array<Shape>(below).fill('cube'), top]
    return { spot, kinds: shapes.map((shape): [Colour, Shape] => [pick(random, palette), shape]) }
  })
  const piles = buildPiles(random, plans)
  if (!isHolding) return { piles }
  const [held] = piles.shift()!
  held.object.position[2] = GRIPPER_HEIGHT
  return { piles, held }
}

export function sceneOf(world: World): Scene {
  const { held } = world
  return {
    table: [...TABLE_SIZE],
    objects: thingsOf(world).map(({ object }) => object),
    gripper: {
      position: held ? [...held.object.position] : [SIDE / 2, SIDE / 2, GRIPPER_HEIGHT],
      holding: held?.object.id ?? null,
    },
  }
}
