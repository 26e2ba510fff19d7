import { randomUUID } from 'node:crypto'
import type { RunOptions } from './pool.ts'

export interface Job {
  id: string
  kind: 'sample' | 'import' | 'export' | 'learn' | 'experiment' | 'process' | 'check'
  /** From 0 to 1. */
  fraction: number
  stage: string
}

/** The long jobs that the user can watch and cancel. */
export class JobBoard {
  readonly #running = new Map<Job, AbortController>()
  readonly #onChange: (jobs: Job[]) => void

  constructor(onChange: (jobs: Job[]) => void) {
    this.#onChange = onChange
  }

  list(): Job[] {
    return [...this.#running.keys()].map((job) => ({ ...job }))
  }

  async track<T>(kind: Job['kind'], work: (options: RunOptions) => Promise<T>): Promise<T> {
    const job: Job = { id: randomUUID(), kind, fraction: 0, stage: 'Starting' }
    const controller = new AbortController()
    const onProgress = (fraction: number, stage: string): void => {
      Object.assign(job, { fraction, stage })
      this.#onChange(this.list())
    }
    this.#running.set(job, controller)
    this.#onChange(this.list())
    try {
      return await work({ onProgress, signal: controller.signal })
    } finally {
      this.#running.delete(job)
      this.#onChange(this.list())
    }
  }

  /** A job that has just ended is no fault. */
  cancel(id: string): void {
    for (const [job, controller] of this.#running) if (job.id === id) controller.abort()
  }
}
