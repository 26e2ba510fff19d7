import { relativeResolution, type FeatureSpace } from './feature-space.ts'

/** Points on the table, in metres. Only the places that demonstrations start from, end at or point to are clustered. */
export const location: FeatureSpace = {
  name: 'location',
  tag: 'location',
  ofObject: ({ position }) => position.slice(0, 2),
  observe: ({ scene, moves = [], targets = [] }) => {
    const involved = new Set([...targets, ...moves.map(({ object }) => object)])
    const starts = (scene?.objects ?? []).filter(({ id }) => involved.has(id)).map(({ position }) => position)
    return [...starts, ...moves.flatMap(({ to }) => (to ? [to] : []))].map((position) => position.slice(0, 2))
  },
  resolution: (points) => 2 * relativeResolution(points),
  reach: 3,
}
