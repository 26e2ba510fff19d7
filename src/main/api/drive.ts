import type { Reading } from '../../core/learners/learner.ts'
import type { Scene } from '../../core/scene/scene.ts'

export interface DriveState {
  /** While the arm moves, `scene.gripper` and the object that it holds move with it. */
  scene: Scene
  /** Rises whenever the scene is replaced or a motion begins or ends. */
  revision: number
  moving: boolean
  /** The atomic action under way, such as `approach`. */
  action: string | null
}

export interface Preview {
  id: string
  text: string
  reading: Reading
  /** The revision of the scene that it was read in. */
  revision: number
}

export interface DriveApi {
  /** At first, the scene of the project's first demonstration, or else a random one. */
  state(): Promise<DriveState>
  /** The scene of a demonstration, by the project's id for it, or a new random one. Stops the arm. */
  setScene(input: { demonstration?: string }): Promise<DriveState>
  /** Reads a command with the selected model. Nothing moves. */
  read(input: { text: string }): Promise<Preview>
  /**
   * Carries out a preview, or one of its `reading.alternatives` by index, and answers when the motion ends.
   * Refused if the scene has changed since. Of `targets`, a single one is picked up.
   */
  carryOut(input: { preview: string; alternative?: number }): Promise<{ outcome: 'done' | 'stopped' }>
  stop(): Promise<void>
}
