import english from '../../../../resources/kitchen-english.json' with { type: 'json' }
import type { Example } from '../../example.ts'
import { printTerm } from '../../lambda/print.ts'
import { readTerm } from '../../lambda/read.ts'
import { pick, seededRandom, shuffled, type Random } from '../../random.ts'
import { PATTERNS, type Filling, type Kind, type PatternName } from './patterns.ts'
import { KITCHEN_PREFIX } from './source.ts'
import { layTable, SIDE, type Dish } from './table.ts'

const FILLINGS_FOR_A_TABLE = 20

export const KITCHEN_PATTERNS = Object.keys(PATTERNS) as PatternName[]

function kindsOf(dishes: Dish[]): Kind[] {
  const byShape = [...Map.groupBy(dishes, ({ shape }) => shape)]
  return byShape.flatMap(([shape, alike]) => [
    { shape, dishes: alike },
    ...[...Map.groupBy(alike, ({ colour }) => colour)].map(([colour, same]) => ({ colour, shape, dishes: same })),
  ])
}

function fill(random: Random, kinds: Kind[]): Filling | undefined {
  const a = pick(random, kinds)
  const lone = kinds.filter(({ colour, dishes }) => colour && dishes.length === 1 && !a.dishes.includes(dishes[0]))
  const [b, c] = shuffled(random, lone)
  return c && { a, b, c, side: pick(random, ['left', 'right'] as const), n: pick(random, [2, 2, 3]) }
}

function say(random: Random, name: PatternName, { a, b, c, side, n }: Filling): string {
  const word = (entry: string): string => pick(random, english.words[entry as keyof typeof english.words])
  const thing = ({ colour, shape }: Kind, ending = ''): string =>
    (colour ? `${word(colour)} ` : '') + word(shape + ending)
  const slots: Record<string, string> = {
    a: thing(a),
    as: thing(a, 's'),
    b: thing(b),
    c: thing(c),
    colour: word(b.colour!),
    side: word(side),
    n: word(`count ${n}`),
    nth: word(`nth ${n}`),
  }
  const pattern = pick(random, english.patterns[name])
  return pick(random, english.opening) + pattern.replace(/\{(\w+)\}/g, (_, slot: string) => slots[slot])
}

/** A table of bowls and mugs, and a generated sentence of this pattern that plainly picks out its targets. */
export function kitchenExample(random: Random, name: PatternName, id: string): Example {
  for (;;) {
    const dishes = layTable(random)
    const kinds = kindsOf(dishes)
    for (let attempt = 0; attempt < FILLINGS_FOR_A_TABLE; attempt++) {
      const filling = fill(random, kinds)
      if (!filling) continue
      const { form, targets, size = 1 } = PATTERNS[name](filling)
      if (size === 'several' ? targets.length < 2 : targets.length !== size) continue
      const text = say(random, name, filling)
      return {
        id,
        scene: { table: [SIDE, SIDE], objects: dishes.map(({ object }) => object) },
        targets: targets.map(({ object }) => object.id),
        sentences: [{ id: `${id}-1`, text, generated: true, logicalForm: printTerm(readTerm(form)) }],
      }
    }
  }
}

/** The sample project's kitchen scenes: `each` of every pattern. */
export function kitchenExamples(seed: number, each = 12): Example[] {
  const random = seededRandom(seed)
  const names = KITCHEN_PATTERNS.flatMap((name) => Array<PatternName>(each).fill(name))
  return shuffled(random, names).map((name, at) => kitchenExample(random, name, `${KITCHEN_PREFIX}${at + 1}`))
}
