import type { Tag } from '../example.ts'
import type { Mixture } from './mixture/mixture.ts'

/** One thing that a word can mean. Clusters have `mean`, categories `category`, actions `actions`; geometry has none. */
export interface Concept {
  /** Unique in a model, and safe as a leaf of a printed tree. */
  id: string
  space: string
  tag: Tag
  /** How many observations fell in it. */
  count: number
  mean?: number[]
  category?: string
  actions?: string[]
  /** For an action: whether the gripper holds the object before and after it. Absent for pointing. */
  grip?: { before: boolean; after: boolean }
}

/** The concepts found in one feature space. Plain data, so that it can be stored in a model and sent to the page. */
export interface ConceptSpace {
  name: string
  tag: Tag
  /** In a clustered space, concept i is component i of the mixture. */
  concepts: Concept[]
  mixture?: Mixture
  /** The length of the values observed, where they are folded into shorter points. */
  foldedFrom?: number
  curve?: { components: number; bic: number }[]
  /** Some of the clustered points, each with the index of its concept. */
  sample?: { point: number[]; concept: number }[]
}
