/** Metres from a corner of the table top, with z up. */
export type Vec3 = [number, number, number]

export interface SceneObject {
  id: string
  position: Vec3
  size: Vec3
  yaw?: number
  rgb?: Vec3
  /** A string is a category; numbers are clustered. */
  features?: Record<string, string | number[]>
}

export interface Scene {
  table: [number, number]
  objects: SceneObject[]
  gripper?: { position: Vec3; holding: string | null }
}

/** Has either `to`, the object's final centre, or `held: true`. */
export interface Move {
  object: string
  to?: Vec3
  held?: boolean
  /** The atomic actions seen, in order. */
  actions?: string[]
}
