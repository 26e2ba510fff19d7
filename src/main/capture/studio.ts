import { InputError } from '../../core/errors.ts'
import type { Backend } from '../backend.ts'
import { backlogOf, type Backlog } from './backlog.ts'
import { startCamera, type Camera } from './camera.ts'
import type { CaptureState, Glimpse } from './recorder.ts'
import type { CameraChoice } from './sources/index.ts'

const IDLE: CaptureState = { camera: null, take: null, problem: null }

/** The main thread's side of recording. It puts the user's commands in order, and hands finished takes on. */
class Studio {
  state = IDLE
  readonly #backend: Backend
  readonly #backlog: Backlog
  #connected?: { camera: Camera; project: string; lastTake?: string }
  #turn: Promise<unknown> = Promise.resolve()

  constructor(backend: Backend) {
    this.#backend = backend
    this.#backlog = backlogOf(backend)
    backend.events.on('leave', () => backend.finishFirst(this.disconnect()))
  }

  connect(choice: CameraChoice): Promise<void> {
    const { project } = this.#backend.inProject({})
    return this.#inTurn(async () => {
      await this.#close()
      // A fault here is met again, and reported, when the takes are listed.
      const shelve = (): void => void this.#backlog.catchUp(project).catch(() => {})
      const takeEnded = (id: string): void => {
        connected.lastTake = id
        shelve()
      }
      const show = (state: CaptureState): void => this.#show(state)
      const camera = startCamera(project, { state: show, takeEnded }, (problem) => {
        if (this.#connected === connected) this.#connected = undefined
        show({ ...IDLE, problem })
        shelve()
      })
      const connected: { camera: Camera; project: string; lastTake?: string } = (this.#connected = { camera, project })
      try {
        await camera.calls.connect(choice)
        show(await camera.calls.state())
      } catch (error) {
        await this.#close()
        throw error
      }
    })
  }

  disconnect(): Promise<void> {
    return this.#inTurn(() => this.#close())
  }

  async glimpse(): Promise<Glimpse | undefined> {
    return this.#connected?.camera.calls.glimpse().catch(() => undefined)
  }

  withCamera<T>(use: (camera: Camera['calls']) => Promise<T>): Promise<T> {
    return this.#inTurn(async () => {
      if (!this.#connected) throw new InputError('No camera is connected. Connect one first.')
      const { calls } = this.#connected.camera
      const result = await use(calls)
      this.#show(await calls.state())
      return result
    })
  }

  toggle(): Promise<void> {
    return this.withCamera(async (camera) =>
      (await camera.state()).take ? camera.stop(true) : camera.start('take', false),
    )
  }

  async discard(thenStart: boolean): Promise<{ id: string } | null> {
    // The next take starts at once: the store may be busy.
    const { project, id } = await this.withCamera(async (camera) => {
      const connected = this.#connected!
      await camera.stop(false)
      const { lastTake } = connected
      connected.lastTake = undefined
      if (thenStart) await camera.start('take', lastTake !== undefined)
      return { project: connected.project, id: lastTake }
    })
    const { queries, jobs } = this.#backend.workers
    await this.#backlog.catchUp(project)
    if (!id || !(await queries.run('findTake', { project, id }))) return null
    await this.#backend.announce(jobs.run('discardTake', { project, id }))
    return { id }
  }

  async #close(): Promise<void> {
    const { camera } = this.#connected ?? {}
    this.#connected = undefined
    await camera?.close()
    if (camera) this.#show(IDLE)
  }

  #show(state: CaptureState): void {
    this.#backend.push('capture', (this.state = state))
  }

  #inTurn<T>(work: () => Promise<T>): Promise<T> {
    const result = this.#turn.then(work)
    this.#turn = result.catch(() => {})
    return result
  }
}

const studios = new WeakMap<Backend, Studio>()

/** The one that recording and the robot share. */
export function studioOf(backend: Backend): Studio {
  if (!studios.has(backend)) studios.set(backend, new Studio(backend))
  return studios.get(backend)!
}
