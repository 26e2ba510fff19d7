import type { Example, Tag } from '../../example.ts'
import type { SceneObject } from '../../scene/scene.ts'

/** A category, or a point to cluster. */
export type FeatureValue = string | number[]

/** One way of looking at the world, in which concepts are found. */
export interface FeatureSpace {
  name: string
  tag: Tag
  /** Absent where the space describes a pair of objects. */
  ofObject?(object: SceneObject): FeatureValue | undefined
  /** What to cluster. Without it, every object in every scene. */
  observe?(example: Example): FeatureValue[]
  /** The smallest difference that matters: no cluster's standard deviation is less. */
  resolution(points: number[][]): number
  /** The largest standard deviation of a cluster, where a concept must be exact enough to act on. */
  widest?: number
  /** A point more standard deviations than this from its cluster is something new. */
  reach: number
}

/** For spaces with no natural unit: a small share of the points' largest extent. */
export function relativeResolution(points: number[][]): number {
  const extents = points[0].map((_, axis) => {
    const low = points.reduce((least, point) => Math.min(least, point[axis]), Infinity)
    return points.reduce((most, point) => Math.max(most, point[axis] - low), 0)
  })
  return (Math.max(...extents) || 1) / 50
}
