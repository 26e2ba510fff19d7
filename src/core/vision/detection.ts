import type { Scene, Vec3 } from '../scene/scene.ts'
import type { TableFrame } from './table-frame.ts'

/** The points within `radius` of a line segment in the table frame. With both ends the same, a ball. */
export interface Capsule {
  from: Vec3
  to: Vec3
  radius: number
}

export interface DetectionHints {
  /** From an earlier frame of the same take, or from calibration. */
  table?: TableFrame
  /** Where the arm's links and fingers are. Nothing inside them is an object. */
  arm?: Capsule[]
  /** The point between the fingers, in the table frame. What rises from it is the arm. */
  gripper?: Vec3
}

export interface Detection {
  table: TableFrame
  /** Object `k` has the id `o${k}`. Its `size` is along its own axes, which `yaw` turns by at most 45 degrees. */
  scene: Scene
  /** For each point of the cloud: 0, or 1 more than its object's index in the scene. */
  labels: Uint16Array
}
