import type english from '../../../../resources/kitchen-english.json'
import { SIDE, type Dish } from './table.ts'
import { along, distance, isBetween, isInCorner, isInMiddle, isOnSide, placed, RELATIONS } from './truth.ts'
import { those, towards, type Verdict } from './truth.ts'

export type PatternName = keyof typeof english.patterns

/** A noun with or without a colour, and the dishes that it is true of. */
export interface Kind {
  colour?: string
  shape: string
  dishes: Dish[]
}

/** What a pattern is filled with. The landmarks `b` and `c` are each true of one dish, which `a` is not true of. */
export interface Filling {
  a: Kind
  b: Kind
  c: Kind
  side: 'left' | 'right'
  n: number
}

/** A conjunct of a logical form, given the variable that it is about. */
type Conjunct = (x: string) => string

interface Described {
  form: string
  targets: Dish[]
  /** How many targets the wording promises: one, unless this says otherwise. */
  size?: number | 'several'
}

const PLANE = 'plane:e'
const attribute =
  (name: string, type: string, value: string | number): Conjunct =>
  (x) =>
    `(${name}:<${type},<e,t>> ${value}:${type} ${x})`
const relation =
  (name: string, other: string): Conjunct =>
  (x) =>
    `(${name}:<e,<e,t>> ${x} ${other})`
const most =
  (measure: Conjunct): Conjunct =>
  (x) =>
    `(most:<<e,t>,<e,t>> (lambda $9:e ${measure('$9')}) ${x})`
const seenBy =
  (person: string, side: string): Conjunct =>
  (x) =>
    `(seen:<e,<<e,<e,t>>,<e,<e,t>>>> ${person}:e ${side}:<e,<e,t>> ${x} ${PLANE})`
const plural: Conjunct = (x) => `(plural:<e,t> ${x})`
const both = (first: string, second: string): string => `(plus:<e*,e> ${first} ${second})`

function the({ colour, shape }: Partial<Kind>, ...others: Conjunct[]): string {
  const conjuncts = [
    colour && attribute('color', 'color', colour),
    shape && attribute('shape', 'shape', shape),
    ...others,
  ]
  return `(the:<<e,t>,e> (lambda $0:e (and:<t*,t> ${conjuncts.map((each) => (each ? each('$0') : '')).join(' ')})))`
}

type Pattern = (filling: Filling) => Described

const related = ({ a, b }: Filling, name: string, holds: (a: Dish, b: Dish) => Verdict): Described => ({
  form: the(a, relation(name, the(b))),
  targets: those(a.dishes, (dish) => holds(dish, b.dishes[0])),
})

const byName =
  (name: keyof typeof RELATIONS): Pattern =>
  (filling) =>
    related(filling, name, RELATIONS[name])

function withLandmark(filling: Filling, name: string, holds: (a: Dish, b: Dish) => Verdict): Described {
  const { a, b } = filling
  const targets = [...b.dishes, ...related(filling, name, holds).targets]
  return { form: both(the(b), the(a, relation(name, 'it:e'))), targets, size: 2 }
}

const closestTo =
  (person: string, way: 'front' | 'behind'): Pattern =>
  ({ a }) => {
    const [ahead] = placed(a.dishes, (dish) => along(dish, way))
    const [nearest] = placed(a.dishes, (dish) => -Math.hypot(SIDE / 2 - along(dish, way), along(dish, 'left')))
    return { form: the(a, most(relation('near', `${person}:e`))), targets: ahead && ahead === nearest ? [ahead] : [] }
  }

export const PATTERNS: Record<PatternName, Pattern> = {
  kind: ({ a }) => ({ form: the(a), targets: a.dishes }),
  plural: ({ a }) => ({ form: the(a, plural), targets: a.dishes, size: 'several' }),
  count: ({ a, n }) => ({ form: the(a, plural, attribute('count', 'i', n)), targets: a.dishes, size: n }),
  'next to': byName('near'),
  'side of': (filling) => related(filling, filling.side, towards(filling.side)),
  front: byName('front'),
  behind: byName('behind'),
  diagonal: byName('diagonal'),
  touching: byName('touching'),
  on: byName('on'),
  inside: byName('inside'),
  between: ({ a, b, c }) => ({
    form: the(a, relation('between', both(the(b), the(c)))),
    targets: those(a.dishes, (dish) => isBetween(dish, b.dishes[0], c.dishes[0])),
  }),
  middle: ({ a }) => ({ form: the(a, relation('centre', PLANE)), targets: those(a.dishes, isInMiddle) }),
  corner: ({ a }) => ({ form: the(a, relation('corner', PLANE)), targets: those(a.dishes, isInCorner) }),
  side: ({ a, side }) => ({
    form: the(a, relation(side, PLANE)),
    targets: those(a.dishes, (dish) => isOnSide(dish, side)),
  }),
  'plural side': (filling) => ({
    form: the(filling.a, plural, relation(filling.side, PLANE)),
    targets: PATTERNS.side(filling).targets,
    size: 'several',
  }),
  'your side': (filling) => ({ ...PATTERNS.side(filling), form: the(filling.a, seenBy('you', filling.side)) }),
  'my side': (filling) => ({
    ...PATTERNS.side({ ...filling, side: filling.side === 'left' ? 'right' : 'left' }),
    form: the(filling.a, seenBy('me', filling.side)),
  }),
  furthest: ({ a, side }) => ({
    form: the(a, most(relation(side, PLANE))),
    targets: placed(a.dishes, (dish) => along(dish, side)),
  }),
  'count furthest': ({ a, side, n }) => ({
    form: the(a, plural, attribute('count', 'i', n), most(relation(side, PLANE))),
    targets: placed(a.dishes, (dish) => along(dish, side), 1, n),
    size: n,
  }),
  ordinal: ({ a, side, n }) => ({
    form: the(a, attribute('nth', 'i', n), most(relation(side, PLANE))),
    targets: placed(a.dishes, (dish) => along(dish, side), n),
  }),
  'closest to you': closestTo('you', 'behind'),
  'closest to me': closestTo('me', 'front'),
  closest: ({ a, b }) => ({
    form: the(a, most(relation('near', the(b)))),
    targets: placed(a.dishes, (dish) => -distance(dish, b.dishes[0])),
  }),
  one: (filling) => {
    const { a, b } = filling
    const landmark = the({ colour: b.colour }, (x) => `(one:<e,t> ${x})`)
    const { targets } = PATTERNS['next to'](filling)
    return { form: the(a, relation('near', landmark)), targets: b.colour && a.shape === b.shape ? targets : [] }
  },
  'next to it': (filling) => withLandmark(filling, 'near', RELATIONS.near),
  'side of it': (filling) => withLandmark(filling, filling.side, towards(filling.side)),
}
