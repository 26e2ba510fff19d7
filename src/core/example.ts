import { InputError } from './errors.ts'
import { withoutSecondVersions } from './labelling/versions.ts'
import type { Move, Scene } from './scene/scene.ts'

export const TAGS = ['action', 'colour', 'shape', 'location', 'direction', 'distance', 'relation', 'function'] as const
export type Tag = (typeof TAGS)[number]

export interface TaggedWord {
  text: string
  tag: Tag
}

export const ANNOTATIONS = ['words', 'tree', 'logicalForm'] as const
export type AnnotationKind = (typeof ANNOTATIONS)[number]

export interface Sentence {
  id: string
  text: string
  /** Written by the simulator, not by a person. */
  generated?: boolean
  tree?: string
  words?: TaggedWord[]
  logicalForm?: string
  writtenBy?: string
  /** ISO 8601. */
  writtenAt?: string
  /** Who last changed its words, if that is not its writer. */
  rewordedBy?: string
  annotatedBy?: string
  /** The annotations that a model suggested, and that were accepted unchanged. */
  suggested?: AnnotationKind[]
  /** The id of another version of this sentence, until someone chooses between them. */
  conflictsWith?: string
}

/** A scene, what was done or pointed at in it, and what people said. */
export interface Example {
  id: string
  /** Examples that share a layout. A split never separates them. */
  group?: string
  scene?: Scene
  moves?: Move[]
  targets?: string[]
  /** For a pointing example: the project's id for the demonstration whose scene it was made in. */
  snapshot?: string
  /** Part of a corpus's official test set: experiments test on it, and nothing learns from it. */
  heldOut?: boolean
  sentences: Sentence[]
}

export function forLearning(examples: Example[]): Example[] {
  const kept = examples.filter(({ heldOut }) => !heldOut).map(withoutSecondVersions)
  if (kept.length > 0 || examples.length === 0) return kept
  throw new InputError('Every example here is held out for testing. Add training data.')
}
