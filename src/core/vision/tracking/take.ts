// What is made of a recording. All of it is plain JSON. Times are the frames' own, and places are in the table frame.
//
//   const processor = new TakeProcessor({ table })          processor.ts
//   const sceneNow = processor.push(frame, gripper)         for each frame, in order
//   const take = processor.result()                         at any time
//   const corrected = applyCorrections(take, corrections)   corrections.ts
//   const examples = examplesOf(corrected, takeId)          examples.ts, with sceneAt(take, time) for playing back
import type { SceneObject, Vec3 } from '../../scene/scene.ts'
import type { Capsule } from '../detection.ts'
import type { TableFrame } from '../table-frame.ts'

/** The robot's own account of itself at the time of a frame. */
export interface GripperState {
  /** The point between the fingers. */
  position: Vec3
  closed: boolean
  /** The wrist's turn about z, in radians. */
  yaw?: number
  /** The arm's links, where they are known. */
  arm?: Capsule[]
}

export interface Pose {
  time: number
  position: Vec3
  yaw: number
}

/** Poses in order of time, with straight lines between them. A thing at rest adds none. */
export type Track = Pose[]

/** It is in the scene from its first pose to its last. */
export interface TrackedObject extends Omit<SceneObject, 'position' | 'yaw'> {
  track: Track
}

export interface Span {
  start: number
  end: number
}

export type AtomicAction = 'approach' | 'grasp' | 'lift' | 'move' | 'rotate' | 'lower' | 'discard' | 'depart'

export interface TimedAction extends Span {
  action: AtomicAction
  object: string
}

/** What was seen, from which the actions and cuts follow. */
export interface Tracks extends Span {
  table: TableFrame
  objects: TrackedObject[]
  /** When the camera was on the move, if ever. `table` is as it stood at the first frame. */
  unsteady?: Span[]
  /** Absent with no robot state. */
  gripper?: { track: Track; closed: Span[] }
}

export interface ProcessedTake extends Tracks {
  /** In order of their starts. */
  actions: TimedAction[]
  /** The rising times, between `start` and `end`, at which one demonstration ends and the next begins. */
  cuts: number[]
}

export type ObjectEdit =
  | { kind: 'remove'; object: string }
  /** They are one object: parts of it seen together, or all of it seen at different times. It keeps the id `object`. */
  | { kind: 'merge'; object: string; other: string }
  /** It is two objects, side by side along its own x (0) or y (1), or stacked (2). By default, along its longest side. */
  | { kind: 'split'; object: string; axis?: 0 | 1 | 2 }

/** What a user changed. Kept beside the processor's result, which stays as it was. */
export interface Corrections {
  trim?: Span
  /** In place of the proposed cuts: to move, add or remove one, give them all. */
  cuts?: number[]
  /** In the order in which they were made. */
  edits?: ObjectEdit[]
}
