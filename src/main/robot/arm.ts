import type { Move, Scene } from '../../core/scene/scene.ts'
import type { MotionState } from '../../core/simulator/motion.ts'

export interface Arm {
  /** A real arm moves only after the user confirms the motion. */
  readonly isReal: boolean
  /** Reports states as it goes, and gives the scene as it left it. Impossible moves are an `InputError`, before any motion. */
  perform(
    scene: Scene,
    moves: Move[],
    onState: (state: MotionState) => void,
  ): Promise<{ scene: Scene; stopped: boolean }>
  /** For an arm whose scene is the world: what is there now. */
  look?(): Promise<Scene>
  /** A sign of life from whoever watches the motion. A real arm stops without several a second. */
  attend?(): void
  /** Holds still and keeps its grip. The motion never resumes by itself. */
  stop(): void
}
