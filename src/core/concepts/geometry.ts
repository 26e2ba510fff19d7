import type { Tag } from '../example.ts'
import type { Concept } from './concept.ts'

/**
 * What perception gives without learning. Which word goes with which is always learned.
 * Each entry is its tag and how to say it to a person.
 */
const GEOMETRY = {
  stack: ['shape', 'a stack of objects'],
  corner: ['location', 'a corner of the table'],
  edge: ['location', 'an edge of the table'],
  centre: ['location', 'the centre of the table'],
  table: ['location', 'the table top'],
  // Of a corner or an edge: it lies on that side. Of an object: it is further that way than its look-alikes.
  'x-high': ['location', 'the side where x is greatest'],
  'x-low': ['location', 'the side where x is least'],
  'y-high': ['location', 'the side where y is greatest'],
  'y-low': ['location', 'the side where y is least'],
  highest: ['location', 'higher than its look-alikes'],
  lowest: ['location', 'lower than its look-alikes'],
  'nearest-to-moved': ['location', 'nearer to the moved object than its look-alikes'],
  alone: ['location', 'on the table with nothing on it'],
  on: ['relation', 'rests on'],
  at: ['relation', 'is at a part of the table'],
  nearest: ['relation', 'is nearer to something than its look-alikes'],
} as const satisfies Record<string, readonly [Tag, string]>

export type GeometryId = keyof typeof GEOMETRY

export const GEOMETRY_SPACE = 'geometry'

export const GEOMETRY_CONCEPTS: Concept[] = Object.entries(GEOMETRY).map(([id, [tag]]) => ({
  id,
  space: GEOMETRY_SPACE,
  tag,
  count: 0,
}))

export function describeGeometry(id: GeometryId): string {
  return GEOMETRY[id][1]
}
