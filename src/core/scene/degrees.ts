import { LIMITS } from '../limits.ts'
import { isLevel, offsetFrom } from './offset.ts'
import { distanceToPlace, PLACES, planarDistance, SIDES, type Side } from './places.ts'
import type { Scene } from './scene.ts'
import { findSupports, topOf, widthOf } from './support.ts'

/** A scene with what graded relations need of it. Objects go by index, and lengths by the typical object's width. */
export class Layout {
  readonly scene: Scene
  readonly count: number
  readonly unit: number
  readonly supports: Int32Array
  /** The centre and the half extent of the box round the objects: people place things among the others. */
  readonly middle: [number, number]
  readonly reach: [number, number]

  constructor(scene: Scene) {
    this.scene = scene
    this.count = scene.objects.length
    const typical = scene.objects.map(widthOf).sort((a, b) => a - b)[this.count >> 1] || 1
    this.unit = Math.max(1 / LIMITS.magnitude, typical)
    this.supports = findSupports(scene)
    const [xs, ys] = [0, 1].map((axis) => scene.objects.map(({ position }) => position[axis]))
    const halved = (values: number[], sign: number): number => (Math.max(...values) + sign * Math.min(...values)) / 2
    this.middle = [halved(xs, 1), halved(ys, 1)]
    this.reach = [Math.max(this.unit, halved(xs, -1)), Math.max(this.unit, halved(ys, -1))]
  }

  /** Between centres. */
  distance(object: number, other: number): number {
    return this.distanceTo(object, this.scene.objects[other].position)
  }

  distanceTo(object: number, [x, y]: number[]): number {
    return planarDistance(this.scene.objects[object].position, [x, y]) / this.unit
  }

  /** Between rims. */
  gap(object: number, other: number): number {
    const { objects } = this.scene
    const rims = (widthOf(objects[object]) + widthOf(objects[other])) / 2 / this.unit
    return Math.max(0, this.distance(object, other) - rims)
  }

  /** How far the object is from the middle of the objects, in this direction. */
  along(object: number, [dx, dy]: readonly number[]): number {
    const [x, y] = this.scene.objects[object].position
    return ((x - this.middle[0]) * dx + (y - this.middle[1]) * dy) / this.unit
  }

  /** The cosine between the direction and the way from landmark to object; nothing if one is over the other. */
  bearing(object: number, landmark: number, [dx, dy]: readonly number[]): number | undefined {
    const { direction } = offsetFrom(this.scene.objects[landmark], this.scene.objects[object])
    return isLevel(direction) ? direction[0] * dx + direction[1] * dy : undefined
  }

  /** It rests in the other, with its base well below the other's rim. */
  isInside(object: number, other: number): boolean {
    const [inner, outer] = [this.scene.objects[object], this.scene.objects[other]]
    const depth = topOf(outer) - (topOf(inner) - inner.size[2])
    const isWithin = planarDistance(inner.position, outer.position) < widthOf(outer) / 2
    return isWithin && widthOf(inner) < widthOf(outer) && depth > outer.size[2] / 3 && depth < 1.1 * outer.size[2]
  }

  isOn(object: number, other: number): boolean {
    return this.supports[object] === other && !this.isInside(object, other)
  }

  /** From 0 to 1: how nearly the other two lie on opposite sides of the object, and close by. */
  between(object: number, first: number, second: number): number {
    const [a, b] = [this.distance(object, first), this.distance(object, second)]
    if (a < 0.5 || b < 0.5 || first === second) return 0
    const cosine = (a * a + b * b - this.distance(first, second) ** 2) / (2 * a * b)
    return rising(-cosine, 0.4, 0.2) * fading(this.gap(object, first) + this.gap(object, second), 4)
  }
}

/** A relation that holds more or less. Truths run from 0 to 1; degrees order objects, for superlatives. */
export interface Graded {
  /** Of an object and a landmark. */
  pair?: (layout: Layout, object: number, landmark: number) => number
  pairDegree?: (layout: Layout, object: number, landmark: number) => number
  /** Of an object and the scene as a whole: its degree, and the truth of that degree. */
  degree?: (layout: Layout, object: number) => number
  truth?: (degree: number, layout: Layout) => number
}

export const rising = (value: number, half: number, softness: number): number =>
  1 / (1 + Math.exp((half - value) / softness))
export const fading = (length: number, half: number): number => 1 / (1 + (length / half) ** 2)
const aligned = (cosine: number | undefined): number => (cosine === undefined ? 0 : rising(cosine, 0.65, 0.13))

function towards(side: Side): Record<string, Graded> {
  const way = SIDES[side]
  const reach = (layout: Layout): number => layout.reach[way[0] ? 0 : 1] / layout.unit
  const offCentre = (layout: Layout, object: number): number => layout.along(object, [way[1], way[0]])
  const fromSeat = (layout: Layout, object: number): number =>
    Math.hypot(1.5 * reach(layout) - layout.along(object, way), offCentre(layout, object))
  const ordered = {
    pairDegree: (layout, object, landmark) => layout.along(object, way) - layout.along(landmark, way),
    degree: (layout, object) => layout.along(object, way),
  } satisfies Graded
  return {
    [side]: {
      ...ordered,
      pair: (layout, object, landmark) =>
        aligned(layout.bearing(object, landmark, way)) * fading(layout.gap(object, landmark), 6),
      truth: (degree, layout) => rising(degree / reach(layout), 0.15, 0.15),
    },
    // Close by on that side; of the table, close to someone who sits there.
    [`close ${side}`]: {
      pair: (layout, object, landmark) =>
        aligned(layout.bearing(object, landmark, way)) * fading(layout.gap(object, landmark), 1),
      degree: (layout, object) => -fromSeat(layout, object),
      truth: (degree, layout) => rising(degree / reach(layout), -1.2, 0.2),
    },
    [`far from ${side}`]: { degree: fromSeat, truth: (degree, layout) => rising(degree / reach(layout), 1.8, 0.2) },
  }
}

function inLine(way: readonly number[]): Graded {
  return {
    pair: (layout, object, landmark) =>
      aligned(Math.abs(layout.bearing(object, landmark, way) ?? 0)) * fading(layout.gap(object, landmark), 1),
    degree: (layout, object) => -Math.abs(layout.along(object, [way[1], way[0]])),
    truth: (degree) => fading(degree, 1.2),
  }
}

function atPlace(kind: 'corner' | 'edge' | 'centre'): Graded {
  const places = PLACES.filter((place) => place.kind === kind)
  return {
    degree: ({ scene: { objects, table }, unit }, object) =>
      -Math.min(...places.map((place) => distanceToPlace(place, objects[object], table))) / unit,
    truth: (degree, { scene, unit }) => fading((degree * unit) / Math.min(...scene.table), 0.14),
  }
}

/** A measure of the object itself, and its opposite. */
function opposites(names: [string, string], degree: NonNullable<Graded['degree']>): Record<string, Graded> {
  const truth = (value: number): number => rising(value, 0, 0.3)
  return {
    [names[0]]: { degree, truth },
    [names[1]]: { degree: (layout, object) => -degree(layout, object), truth },
  }
}

function clearance(layout: Layout, object: number): number {
  let least = 5
  for (let other = 0; other < layout.count; other++) {
    if (other !== object) least = Math.min(least, layout.gap(object, other))
  }
  return least
}

const apart = (layout: Layout, object: number, landmark: number): boolean =>
  layout.bearing(object, landmark, SIDES['x-high']) !== undefined

/** What perception offers a word to mean. Which word goes with which is learned. */
export const GRADED: Record<string, Graded> = {
  ...Object.assign({}, ...(Object.keys(SIDES) as Side[]).map(towards)),
  'in line x': inLine(SIDES['x-high']),
  'in line y': inLine(SIDES['y-high']),
  near: {
    pair: (layout, object, landmark) => +apart(layout, object, landmark) * fading(layout.gap(object, landmark), 0.8),
    pairDegree: (layout, object, landmark) => -layout.distance(object, landmark),
  },
  far: {
    pair: (layout, object, landmark) => 1 - fading(layout.gap(object, landmark), 3),
    pairDegree: (layout, object, landmark) => layout.distance(object, landmark),
  },
  touching: { pair: (layout, object, landmark) => rising(-layout.gap(object, landmark), -0.3, 0.1) },
  diagonal: {
    pair: (layout, object, landmark) => {
      const cosine = layout.bearing(object, landmark, SIDES['x-high']) ?? 0
      return (4 * cosine ** 2 * (1 - cosine ** 2)) ** 3 * fading(layout.gap(object, landmark), 1.5)
    },
  },
  on: { pair: (layout, object, landmark) => +layout.isOn(object, landmark) },
  under: { pair: (layout, object, landmark) => +layout.isOn(landmark, object) },
  inside: { pair: (layout, object, landmark) => +layout.isInside(object, landmark) },
  around: { pair: (layout, object, landmark) => +layout.isInside(landmark, object) },
  corner: atPlace('corner'),
  edge: atPlace('edge'),
  centre: atPlace('centre'),
  ...opposites(['alone', 'crowded'], (layout, object) => clearance(layout, object) - 0.7),
  ...opposites(['high', 'low'], ({ scene, unit }, object) => {
    const { position, size } = scene.objects[object]
    return (3 * (position[2] - size[2] / 2)) / unit - 0.7
  }),
  ...opposites(['large', 'small'], ({ scene, unit }, object) => 6 * Math.log(widthOf(scene.objects[object]) / unit)),
}

/** The name of the same relation for someone who has walked `turns` quarters of the way round the table. */
export function turned(name: string, turns: number): string {
  const round: Side[] = ['x-high', 'y-high', 'x-low', 'y-low']
  return name.replace(/[xy]-(high|low)$/, (side) => round[(round.indexOf(side as Side) + turns) % 4])
}

const REVERSES = new Map(
  [
    ['high', 'low'],
    ['on', 'under'],
  ].flatMap(([one, other]): [string, string][] => [
    [one, other],
    [other, one],
  ]),
)

/** The name of the relation that runs the other way, across the table or up from it. */
export function reversed(name: string): string {
  return REVERSES.get(name) ?? turned(name, 2)
}
