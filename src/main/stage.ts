import { randomUUID } from 'node:crypto'
import { InputError } from '../core/errors.ts'
import type { Outcome, Reading } from '../core/learners/learner.ts'
import type { Move, Scene } from '../core/scene/scene.ts'
import type { Arm } from './robot/arm.ts'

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

const KEPT_PREVIEWS = 100

/** The scene in front of the arm. The arm moves only as a preview showed, and only in the scene that it showed. */
export class Stage {
  readonly #arm: Arm
  readonly #onChange: (state: DriveState) => void
  #state: DriveState
  #previews: Preview[] = []
  #motion: Promise<unknown> = Promise.resolve()

  constructor(arm: Arm, scene: Scene, onChange: (state: DriveState) => void) {
    this.#arm = arm
    this.#onChange = onChange
    this.#state = { scene, revision: 0, moving: false, action: null }
  }

  get state(): DriveState {
    return this.#state
  }

  async setScene(scene: Scene): Promise<void> {
    while (this.#state.moving) await this.stop()
    this.#revise({ scene })
  }

  async preview(text: string, read: (scene: Scene) => Promise<Reading>): Promise<Preview> {
    const { scene, revision } = this.#state
    const preview = { id: randomUUID(), text, revision, reading: await read(scene) }
    this.#previews = [preview, ...this.#previews].slice(0, KEPT_PREVIEWS)
    return preview
  }

  async carryOut(previewId: string, alternative?: number): Promise<'done' | 'stopped'> {
    const { scene, revision, moving } = this.#state
    if (moving) throw new InputError('The arm is still moving. Wait for it, or stop it first.')
    const preview = this.#previews.find(({ id }) => id === previewId)
    if (preview?.revision !== revision)
      throw new InputError('The scene has changed since that command was read. Read it again.')
    const { reading } = preview
    if (reading.problem) throw new InputError(reading.problem)
    const moves = movesOf(alternative === undefined ? reading : reading.alternatives?.[alternative])

    this.#revise({ moving: true })
    const motion = this.#arm
      .perform(scene, moves, (seen) => this.#update({ scene: seen.scene, action: seen.phase }))
      .finally(() => this.#revise({ moving: false, action: null }))
    this.#motion = motion.catch(() => {})
    return (await motion).stopped ? 'stopped' : 'done'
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
