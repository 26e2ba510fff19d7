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
  /** Holds still and keeps its grip. The motion never resumes by itself. */
  stop(): void
}
