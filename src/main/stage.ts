import { randomUUID } from 'node:crypto'
import { InputError } from '../core/errors.ts'
import type { Outcome, Reading } from '../core/learners/learner.ts'
import { isSameScene } from '../core/robot/sameness.ts'
import type { Move, Scene } from '../core/scene/scene.ts'
import type { Arm } from './robot/arm.ts'

export interface DriveState {
  /** While the arm moves, `scene.gripper` and the object that it holds move with it. */
  scene: Scene
  /** Rises whenever the scene is replaced or a motion begins or ends. */
  revision: number
  moving: boolean
  /** The scene is the camera's, and each motion must be confirmed. */
  isReal: boolean
  /** The atomic action under way, such as `approach`. */
  action: string | null
}

export interface Preview {
  id: string
  text: string
  reading: Reading
  /** The scene that it was read in, and its revision. */
  scene: Scene
  revision: number
}

const KEPT_PREVIEWS = 100

/** The scene in front of the arm. The arm moves only as a preview showed, and only in the scene that it showed. */
export class Stage {
  #arm: Arm
  readonly #onChange: (state: DriveState) => void
  #state: DriveState
  #previews: Preview[] = []
  #motion: Promise<unknown> = Promise.resolve()
  #performing?: string

  constructor(arm: Arm, scene: Scene, onChange: (state: DriveState) => void) {
    this.#arm = arm
    this.#onChange = onChange
    this.#state = { scene, revision: 0, moving: false, isReal: arm.isReal, action: null }
  }

  get state(): DriveState {
    return this.#state
  }

  /** No earlier preview can be carried out on the new arm. */
  async setArm(arm: Arm, scene: Scene): Promise<void> {
    while (this.#state.moving) await this.stop()
    this.#arm = arm
    this.#revise({ scene, isReal: arm.isReal })
  }

  async setScene(scene: Scene): Promise<void> {
    while (this.#state.moving && !this.#arm.isReal) await this.stop()
    if (this.#arm.isReal)
      throw new InputError("A real arm's scene is what the camera sees. Disconnect the robot first.")
    this.#revise({ scene })
  }

  /** Takes in what a real arm's camera sees. Unless `isAfresh`, objects that have not moved stay as they were. */
  async look(isAfresh = false): Promise<void> {
    const { revision, moving } = this.#state
    const seen = !moving && (await this.#arm.look?.())
    if (!seen || revision !== this.#state.revision) return
    const { scene } = this.#state
    if (isAfresh || !isSameScene(scene, seen)) this.#revise({ scene: seen })
    else this.#update({ scene: { ...scene, gripper: seen.gripper } })
  }

  async preview(text: string, read: (scene: Scene) => Promise<Reading>): Promise<Preview> {
    if (this.#arm.isReal) await this.look(true)
    const { scene, revision } = this.#state
    const preview = { id: randomUUID(), text, scene, revision, reading: await read(scene) }
    this.#previews = [preview, ...this.#previews].slice(0, KEPT_PREVIEWS)
    return preview
  }

  recall(previewId: string): Preview {
    const preview = this.#previews.find(({ id }) => id === previewId)
    if (!preview) throw new InputError('That command is too old. Give it again.')
    return preview
  }

  async carryOut(previewId: string, alternative?: number, isConfirmed = false): Promise<'done' | 'stopped'> {
    const { scene, revision, moving } = this.#state
    if (moving) throw new InputError('The arm is still moving. Wait for it, or stop it first.')
    if (this.#arm.isReal && !isConfirmed) throw new InputError('A real arm moves only when you confirm the move.')
    const preview = this.recall(previewId)
    if (preview.revision !== revision)
      throw new InputError('The scene has changed since that command was read. Read it again.')
    const { reading } = preview
    if (reading.problem) throw new InputError(reading.problem)
    const moves = movesOf(alternative === undefined ? reading : reading.alternatives?.[alternative])

    this.#performing = previewId
    this.#revise({ moving: true })
    const motion = this.#arm
      .perform(scene, moves, (seen) => this.#update({ scene: seen.scene, action: seen.phase }))
      .then((result) => (this.#update({ scene: result.scene }), result))
      .finally(() => this.#revise({ moving: false, action: null }))
    this.#motion = motion.catch(() => {})
    return (await motion).stopped ? 'stopped' : 'done'
  }

  /** Only whoever confirmed a motion can keep it going. */
  attend(previewId: string): void {
    if (previewId === this.#performing) this.#arm.attend?.()
  }

  /** Answers once the arm is still. */
  async stop(): Promise<void> {
    this.#arm.stop()
    await this.#motion
  }

  #revise(change: Partial<DriveState>): void {
    this.#update({ ...change, revision: this.#state.revision + 1 })
  }

  #update(change: Partial<DriveState>): void {
    this.#state = { ...this.#state, ...change }
    this.#onChange(this.#state)
  }
}

function movesOf({ moves = [], targets = [] }: Outcome = {}): Move[] {
  if (moves.length > 0) return moves
  if (targets.length === 1) return [{ object: targets[0], held: true }]
  throw new InputError(
    targets.length > 1
      ? `That means ${targets.length} objects, and the gripper holds only one. Name one of them.`
      : 'That reading has no move to make. Use a model whose method gives moves or targets.',
  )
}
