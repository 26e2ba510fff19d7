import { InputError } from '../../core/errors.ts'
import type { TableFrame } from '../../core/vision/table-frame.ts'
import { DamagedData } from '../../formats/pictures.ts'
import type { PendingFrame, SensedFrame } from '../../formats/recordings/recording.ts'

/** A camera or a file. A new kind is a module in sources/ and a line in its index. */
export interface FrameSource {
  name: string
  /** Where the table is, if the source knows. */
  table?: TableFrame
  /** Ends after `close`, or with the file. Throws `InputError` when the camera is lost. */
  frames: AsyncIterable<SensedFrame>
  close(): void | Promise<void>
}

/** So many damaged frames in a row are a wrong topic or format, not an accident. */
const MOST_DAMAGED = 100
/** Seconds. A frame that is out of order by less is only late. */
const CLOCK_JUMP = 1

/** Decodes each frame in turn. A damaged one counts as skipped, as does any fault once a sound frame has come. */
export async function* decoded(
  pending: Iterable<PendingFrame> | AsyncIterable<PendingFrame>,
  onDamage?: (fault: InputError) => void,
): AsyncGenerator<SensedFrame> {
  let damaged = 0
  let last = -Infinity
  for await (const decode of pending) {
    try {
      const frame = await decode()
      if (frame.time < last - CLOCK_JUMP) throw new InputError("the camera's clock jumped back.")
      last = frame.time
      yield { ...frame, skipped: (frame.skipped ?? 0) + damaged }
      damaged = 0
    } catch (error) {
      if (!(error instanceof InputError) || (last === -Infinity && !(error instanceof DamagedData))) throw error
      if (!onDamage && damaged === MOST_DAMAGED)
        throw new InputError(`The camera's frames cannot be used: ${error.message}`)
      onDamage?.(error)
      damaged++
    }
  }
}

/** Seconds to wait for the first frame, and for each later one. */
export interface Patience {
  first: number
  next: number
}

const PATIENCE: Patience = { first: 10, next: 5 }
/** Enough to ride out a pause of the disk, and few enough that memory stays flat. */
const MOST_WAITING = 15

/** Between a camera, which does not wait, and its reader. When the reader falls behind, the oldest frames are dropped. */
export class FrameQueue {
  readonly #waiting: PendingFrame[] = []
  #dropped = 0
  #isClosed = false
  #wake = (): void => {}

  push(frame: PendingFrame): void {
    if (this.#waiting.push(frame) > MOST_WAITING) {
      this.#waiting.shift()
      this.#dropped++
    }
    this.#wake()
  }

  close(): void {
    this.#isClosed = true
    this.#wake()
  }

  /** `advice` says what to check when no frame comes. */
  frames(advice: () => string, patience = PATIENCE): AsyncIterable<SensedFrame> {
    return decoded(this.#pending(advice, patience))
  }

  async *#pending(advice: () => string, { first, next }: Patience): AsyncGenerator<PendingFrame> {
    for (let hasBegun = false; ; hasBegun = true) {
      if (this.#waiting.length === 0 && !this.#isClosed) await this.#arrival(hasBegun ? next : first)
      if (this.#isClosed) return
      const [decode, dropped] = [this.#waiting.shift(), this.#dropped]
      if (!decode)
        throw new InputError(
          `${hasBegun ? 'The camera stopped sending frames' : `No frame came in ${first} s`}. ${advice()}`,
        )
      this.#dropped = 0
      yield () => decode().then((frame) => ({ ...frame, skipped: (frame.skipped ?? 0) + dropped }))
    }
  }

  async #arrival(seconds: number): Promise<void> {
    const { promise, resolve } = Promise.withResolvers<void>()
    const timer = setTimeout((this.#wake = resolve), 1000 * seconds)
    await promise
    clearTimeout(timer)
  }
}

/** Seconds since 1970 by this machine's clock, without its steps. */
export const now = (): number => (performance.timeOrigin + performance.now()) / 1000
