import type { MessagePort } from 'node:worker_threads'
import { throttled, type OnProgress } from '../progress.ts'

export class Cancelled extends Error {
  override name = 'Cancelled'
  override message = 'Cancelled.'
}

/** Slots of the memory that a task shares with the main thread. A busy worker can read it, but not its messages. */
export const IS_CANCELLED = 0
/** Clear while the task waits in the queue, and during interruptible work. */
export const IS_SHIELDED = 1

/** What a running task knows of its job. */
export interface Control {
  /** Throws `Cancelled` once the job is, which rolls back any open transaction. */
  progress: OnProgress
  /** Lets a cancel end the thread at once during `work`, which must therefore write nothing and use no store. */
  interruptible<T>(work: () => T | Promise<T>): Promise<T>
}

export interface TaskMessage {
  name: string
  input: unknown
  flags: Int32Array
  progressPort: MessagePort
}

/** Errors travel as data, because cloning one loses its name. */
export type TaskAnswer = { result?: unknown; error?: { name: string; message: string; stack?: string } }

export type Task = (input: never, control: Control) => unknown

const PROGRESS_INTERVAL_MS = 50

/** The worker's end: makes its default export from its tasks. */
export function taskRunner(tasks: Record<string, Task>): (message: TaskMessage) => Promise<TaskAnswer> {
  return async ({ name, input, flags, progressPort }) => {
    const report = throttled((fraction, stage) => progressPort.postMessage([fraction, stage]), PROGRESS_INTERVAL_MS)
    const checkCancelled = (): void => {
      if (Atomics.load(flags, IS_CANCELLED)) throw new Cancelled()
    }
    // Each thread sets its own flag and then reads the other's, so at least one of them sees both.
    const setShield = (value: 0 | 1): void => {
      Atomics.store(flags, IS_SHIELDED, value)
      checkCancelled()
    }
    const control: Control = {
      progress(fraction, stage) {
        checkCancelled()
        report(fraction, stage)
      },
      async interruptible(work) {
        setShield(0)
        try {
          return await work()
        } finally {
          setShield(1)
        }
      },
    }
    try {
      setShield(1)
      return { result: await tasks[name](input as never, control) }
    } catch (thrown) {
      const error = thrown as Error
      return { error: { name: error.name, message: error.message, stack: error.stack } }
    }
  }
}
