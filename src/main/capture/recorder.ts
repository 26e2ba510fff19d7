import { randomUUID } from 'node:crypto'
import { InputError } from '../../core/errors.ts'
import type { Scene } from '../../core/scene/scene.ts'
import type { TableFrame } from '../../core/vision/table-frame.ts'
import type { GripperState } from '../../core/vision/tracking/take.ts'
import type { SensedFrame } from '../../formats/recordings/recording.ts'
import { describeLength, Meter, type Flow } from './meter.ts'
import type { RobotState } from './robot-state.ts'
import { now, type FrameSource } from './source.ts'
import { Simulator } from './sources/simulator.ts'
import { freeBytes, takePath } from './take/files.ts'
import type { Notes } from './take/layout.ts'
import { TakeWriter } from './take/writer.ts'

/** Seconds. A camera whose stamps are further from this machine's clock has a clock of its own. */
const OWN_CLOCK = 1
/** Seconds for which a robot's state stands for the present. */
const FRESH = 0.5

export interface CaptureState {
  /** `flow` is the open take's, or else the camera's since it was connected. */
  camera: { name: string; isSimulated: boolean; flow: Flow; freeBytes: number | null } | null
  take: { id: string; bytes: number } | null
  /** Why the camera or the last take ended, if nobody asked it to. */
  problem: string | null
}

/** The latest frame, with what is known of it. */
export interface Glimpse {
  frame: SensedFrame
  table?: TableFrame
  gripper?: GripperState
  /** The simulator's scene, once its arm has come to rest. */
  simulated?: Scene
}

interface OpenTake {
  id: string
  kind: Notes['about']['kind']
  writer: TakeWriter
  ended: PromiseWithResolvers<void>
}

/** One camera and its takes. It lives in a thread of its own. Call `start`, `stop` and `close` one at a time. */
export class Recorder {
  readonly #project: string
  readonly #onTakeEnd: (id: string) => void
  readonly #meter = new Meter()
  #source?: FrameSource
  #watching = Promise.resolve()
  #closing = Promise.resolve()
  #latest?: SensedFrame
  #robot?: RobotState
  /** The camera's clock less this machine's. */
  #clockOffset = 0
  #take?: OpenTake
  #sceneAtStart?: Scene
  #problem: string | null = null

  constructor(project: string, onTakeEnd: (id: string) => void) {
    this.#project = project
    this.#onTakeEnd = onTakeEnd
  }

  /** Answers with the first frame. */
  watch(source: FrameSource): Promise<void> {
    const { promise, resolve, reject } = Promise.withResolvers<void>()
    this.#source = source
    this.#watching = this.#read(source, resolve).catch(async (error: Error) => {
      this.#source = undefined
      if (this.#latest) this.#problem = error.message
      await Promise.allSettled([this.#finish(error), source.close()])
      reject(error)
    })
    return promise
  }

  get state(): CaptureState {
    const [source, take] = [this.#source, this.#take]
    const flow = { ...(take?.writer.meter ?? this.#meter).flow, rate: this.#meter.recentRate }
    return {
      camera: source
        ? { name: source.name, isSimulated: source instanceof Simulator, flow, freeBytes: freeBytes(this.#project) }
        : null,
      take: take ? { id: take.id, bytes: take.writer.bytes } : null,
      problem: this.#problem,
    }
  }

  get glimpse(): Glimpse | undefined {
    const { table = this.#source?.table, gripper } =
      (now() - (this.#robot?.time ?? 0) < FRESH && this.#robot?.atTable) || {}
    const simulated = this.#source instanceof Simulator ? this.#source.scene : undefined
    return this.#source && this.#latest && { frame: this.#latest, table, gripper, simulated }
  }

  get simulator(): Simulator {
    if (this.#source instanceof Simulator) return this.#source
    throw new InputError('The camera is not the simulator. Connect the simulator first.')
  }

  addRobotState(state: RobotState): void {
    if (state.atTable) this.#robot = state
    this.#take?.writer.addRobotState({ ...state, time: state.time + this.#clockOffset })
  }

  /** A still ends by itself, and this answers when it has. With `again`, the simulator goes back to the last take's start. */
  async start(kind: OpenTake['kind'], again = false): Promise<void> {
    const source = this.#source
    if (!source) throw new InputError('No camera is connected. Connect one first.')
    if (this.#take) throw new InputError('A take is being recorded. Stop it first.')
    if (source instanceof Simulator) {
      if (again && this.#sceneAtStart) source.setScene(this.#sceneAtStart)
      this.#sceneAtStart = source.scene
    }
    const id = randomUUID()
    const writer = await TakeWriter.create(takePath(this.#project, id), { kind, source: source.name })
    const take = (this.#take = { id, kind, writer, ended: Promise.withResolvers<void>() })
    this.#problem = null
    if (source.table) writer.setTable(source.table)
    if (!this.#source) await this.#finish(new InputError('The camera was lost.'))
    if (kind === 'still') await take.ended.promise
  }

  /** Answers when the take is safe on the disk. */
  stop(): Promise<void> {
    return this.#finish()
  }

  async close(): Promise<void> {
    await this.#finish()
    await this.#source?.close()
    await this.#watching
  }

  async #read(source: FrameSource, onFrame: () => void): Promise<void> {
    for await (const frame of source.frames) {
      const offset = frame.time - now()
      if (!this.#take) this.#clockOffset = Math.abs(offset) > OWN_CLOCK ? offset : 0
      this.#latest = frame
      this.#meter.add(frame)
      onFrame()
      const take = this.#take
      const fault = await take?.writer.add(frame).catch((error: Error) => error)
      if (take === this.#take && (fault || take?.kind === 'still')) await this.#finish(fault || undefined)
    }
    this.#source = undefined
  }

  #finish(cause?: Error): Promise<void> {
    const take = this.#take
    this.#take = undefined
    if (take) this.#closing = Promise.all([this.#closing, this.#closeTake(take, cause)]).then(() => {})
    return this.#closing
  }

  async #closeTake({ id, writer, ended }: OpenTake, cause?: Error): Promise<void> {
    const loss = await writer.close((fault = cause) => {
      const kept = `Its first ${describeLength(writer.meter.flow)} are saved, and nothing after that.`
      return fault ? `The take ended early. ${fault.message} ${kept}` : null
    })
    this.#problem =
      loss ?? (writer.meter.flow.frames > 0 ? null : 'The take ended before a frame came, so nothing was saved.')
    ended.resolve()
    this.#onTakeEnd(id)
  }
}
