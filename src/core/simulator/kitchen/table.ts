import { pick, randomBelow, shuffled, type Random } from '../../random.ts'
import { planarDistance } from '../../scene/places.ts'
import type { SceneObject, Vec3 } from '../../scene/scene.ts'
import { seenAs, toTenthMillimetre, type Colour, type Spot } from '../world.ts'

export const SIDE = 0.6
const SIZES = { bowl: [0.08, 0.08, 0.04], mug: [0.05, 0.05, 0.06] } satisfies Record<string, Vec3>
const COLOURS: Colour[] = ['red', 'green', 'blue', 'yellow', 'white']
const BOWL_FLOOR = 0.005
const GAPS = { touching: 0.001, beside: 0.03, apart: 0.07 }
const WAYS = [0, 1, 2, 2, 3, 4, 5, 6, 6, 7].map((eighths) => (eighths * Math.PI) / 4)

/** A bowl or a mug, with the truth about it that learners must find for themselves. */
export interface Dish {
  object: SceneObject
  colour: Colour
  shape: keyof typeof SIZES
  restsOn?: Dish
}

export const gapBetween = (a: Dish, b: Dish): number =>
  planarDistance(a.object.position, b.object.position) - (a.object.size[0] + b.object.size[0]) / 2

/** A few rows of dishes, some in a corner or the centre, and some with a mug in or on them. */
export function layTable(random: Random): Dish[] {
  const palette = shuffled(random, COLOURS).slice(0, 3)
  const dishes: Dish[] = []
  const dishAt = (shape: Dish['shape'], [x, y]: Spot, base = 0): Dish => {
    const colour = pick(random, palette)
    const position = [x, y, base + SIZES[shape][2] / 2].map(toTenthMillimetre) as Vec3
    const rgb = seenAs(random, colour)
    return {
      colour,
      shape,
      object: { id: `o${dishes.length}`, position, size: [...SIZES[shape]], rgb, features: { shape } },
    }
  }
  const anyShape = (): Dish['shape'] => (random() < 0.5 ? 'bowl' : 'mug')
  const inset = (): number => pick(random, [0.05, SIDE - 0.05])
  const wanted = 6 + randomBelow(random, 3)
  while (dishes.length < wanted) {
    const anywhere: Spot = [random() * SIDE, random() * SIDE]
    let spot = pick<Spot>(random, [anywhere, anywhere, anywhere, anywhere, [inset(), inset()], [SIDE / 2, SIDE / 2]])
    const way = pick(random, WAYS)
    const gap = random() < 0.25 ? GAPS.touching : GAPS.beside
    const row: Dish[] = []
    for (let left = pick(random, [1, 1, 2, 2, 3]); left > 0; left--) {
      const shape = anyShape()
      const step = row.length ? (row.at(-1)!.object.size[0] + SIZES[shape][0]) / 2 + gap : 0
      spot = [spot[0] + step * Math.cos(way), spot[1] + step * Math.sin(way)]
      const dish = dishAt(shape, spot)
      const isOnTable = spot.every((value) => Math.abs(value - SIDE / 2) <= (SIDE - SIZES[shape][0]) / 2)
      if (!isOnTable || dishes.some((other) => !row.includes(other) && gapBetween(dish, other) < GAPS.apart)) break
      row.push(dish)
      dishes.push(dish)
    }
    if (row.length !== 1 || random() > 0.3) continue
    const [{ shape, object }] = row
    const base = shape === 'bowl' ? BOWL_FLOOR : object.size[2]
    dishes.push({ ...dishAt('mug', [object.position[0], object.position[1]], base), restsOn: row[0] })
  }
  return dishes
}
