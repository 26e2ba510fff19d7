import { MessageChannel } from 'node:worker_threads'
import { Piscina } from 'piscina'
import { InputError } from '../../core/errors.ts'
import { hasCode } from '../../formats/faults.ts'
import type { OnProgress } from '../progress.ts'
import { Cancelled, IS_CANCELLED, IS_SHIELDED, type Task, type TaskAnswer, type TaskMessage } from './control.ts'

export interface RunOptions {
  onProgress?: OnProgress
  signal?: AbortSignal
}

/** Worker threads that run the tasks of one module. They start when needed; a crashed one is replaced. */
export class Pool<Tasks extends Record<string, Task>> {
  readonly #threads: Piscina<TaskMessage, TaskAnswer>

  constructor(filename: string, maxThreads: number, idleTimeout: number) {
    this.#threads = new Piscina({ filename, minThreads: 0, maxThreads, idleTimeout })
    // A thread that dies between tasks has lost nothing.
    this.#threads.on('error', (error) => console.error(error))
  }

  async run<Name extends keyof Tasks & string>(
    name: Name,
    input: Parameters<Tasks[Name]>[0],
    { onProgress, signal }: RunOptions = {},
  ): Promise<Awaited<ReturnType<Tasks[Name]>>> {
    if (signal?.aborted) throw new Cancelled()
    const flags = new Int32Array(new SharedArrayBuffer(2 * Int32Array.BYTES_PER_ELEMENT))
    const { port1, port2: progressPort } = new MessageChannel()
    port1.on('message', ([fraction, stage]) => onProgress?.(fraction, stage))
    const kill = new AbortController()
    const cancel = (): void => {
      Atomics.store(flags, IS_CANCELLED, 1)
      if (!Atomics.load(flags, IS_SHIELDED)) kill.abort()
    }
    signal?.addEventListener('abort', cancel)

    const { result, error } = await this.#threads
      .run({ name, input, flags, progressPort }, { transferList: [progressPort], signal: kill.signal })
      .catch((crash: Error) => {
        if (kill.signal.aborted) throw new Cancelled()
        const [what, cure] = hasCode(crash, 'ERR_WORKER_OUT_OF_MEMORY')
          ? ['ran out of memory', 'Try again with less data']
          : [`crashed (${crash.message})`, 'Try again']
        throw new InputError(`The background worker ${what}. What was saved is safe. ${cure}.`)
      })
      .finally(() => {
        port1.close()
        signal?.removeEventListener('abort', cancel)
      })
    if (error) throw Object.assign(new Error(), error)
    return result as Awaited<ReturnType<Tasks[Name]>>
  }

  /** Waits for the tasks under way: cancel long ones first. */
  close(): Promise<void> {
    return this.#threads.close()
  }
}
