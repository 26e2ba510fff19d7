import type { Scene, SceneObject, Vec3 } from './scene.ts'
import { widthOf } from './support.ts'

export const SIDES = { 'x-high': [1, 0], 'x-low': [-1, 0], 'y-high': [0, 1], 'y-low': [0, -1] } as const
export type Side = keyof typeof SIDES

/** A part of the table. */
export interface Place {
  kind: 'corner' | 'edge' | 'centre' | 'table'
  sides: Side[]
}

export const PLACES: Place[] = [
  ...(['x-high', 'x-low'] as const).flatMap((x) =>
    (['y-high', 'y-low'] as const).map((y): Place => ({ kind: 'corner', sides: [x, y] })),
  ),
  ...(Object.keys(SIDES) as Side[]).map((side): Place => ({ kind: 'edge', sides: [side] })),
  { kind: 'centre', sides: [] },
  { kind: 'table', sides: [] },
]

/** The nearest point to the object at which it is wholly on the table and in the place. */
export function spotIn(place: Place, object: SceneObject, table: Scene['table']): [number, number] {
  if (place.kind === 'centre') return [table[0] / 2, table[1] / 2]
  const spot: [number, number] = [object.position[0], object.position[1]]
  for (const side of place.sides) {
    const axis = SIDES[side][0] === 0 ? 1 : 0
    const inset = object.size[axis] / 2
    spot[axis] = SIDES[side][axis] > 0 ? table[axis] - inset : inset
  }
  return spot
}

export function planarDistance(a: Vec3 | [number, number], b: Vec3 | [number, number]): number {
  return Math.sqrt((a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2)
}

export function distanceToPlace(place: Place, object: SceneObject, table: Scene['table']): number {
  return planarDistance(object.position, spotIn(place, object, table))
}

/** Within three quarters of the object's width, or a twelfth of the table if that is more. */
export function isAt(place: Place, object: SceneObject, table: Scene['table']): boolean {
  return distanceToPlace(place, object, table) <= Math.max(0.75 * widthOf(object), Math.min(...table) / 12)
}
