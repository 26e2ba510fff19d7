import type { Move, Scene } from './scene/scene.ts'

export const TAGS = ['action', 'colour', 'shape', 'location', 'direction', 'distance', 'relation', 'function'] as const
export type Tag = (typeof TAGS)[number]

export interface TaggedWord {
  text: string
  tag: Tag
}

export interface Sentence {
  id: string
  text: string
  /** Written by the simulator, not by a person. */
  generated?: boolean
  tree?: string
  words?: TaggedWord[]
  logicalForm?: string
}

/** A scene, what was done or pointed at in it, and what people said. */
export interface Example {
  id: string
  /** Examples that share a layout. A split never separates them. */
  group?: string
  scene?: Scene
  moves?: Move[]
  targets?: string[]
  sentences: Sentence[]
}
