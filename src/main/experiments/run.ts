import { availableParallelism } from 'node:os'
import { Pool, type RunOptions } from '../jobs/pool.ts'
import { WORKER_FILE } from '../jobs/worker-file.ts'
import type { Tasks } from '../jobs/worker.ts'

/** The share of a trial's time that learning takes. */
const LEARNING = 0.9

/**
 * Runs the trials that are not stored yet, each of which stores itself. The threads are the experiment's own, so no
 * other job waits behind it. If one crashes, the other trials still run.
 */
export async function runExperiment(
  experiment: { project: string; id: string },
  { onProgress, signal, workers = availableParallelism() }: RunOptions & { workers?: number } = {},
): Promise<void> {
  const pool = new Pool<Tasks>(WORKER_FILE, workers, Infinity)
  try {
    const trials = await pool.run('listTrials', experiment, { signal })
    const totalWork = trials.reduce((sum, { work }) => sum + work, 0)
    const shares = trials.map(({ isFinished }) => Number(isFinished))
    let doneWork = trials.reduce((sum, { work }, number) => sum + work * shares[number], 0)
    let finished = trials.filter(({ isFinished }) => isFinished).length
    function report(number: number, share: number): void {
      const gain = Math.max(0, share - shares[number])
      shares[number] += gain
      doneWork += gain * trials[number].work
      if (share === 1) finished++
      onProgress?.(Math.min(1, doneWork / totalWork), `${finished} of ${trials.length} trials`)
    }

    const waiting = [...trials.keys()].filter((number) => !trials[number].isFinished).values()
    const errors: unknown[] = []
    async function takeTrials(): Promise<void> {
      for (const number of waiting) {
        const options = { signal, onProgress: (fraction: number): void => report(number, LEARNING * fraction) }
        await pool.run('runTrial', { ...experiment, number }, options).then(
          () => report(number, 1),
          (error) => errors.push(error),
        )
        if (signal?.aborted) return
      }
    }
    report(0, 0)
    await Promise.all(Array.from({ length: workers }, takeTrials))
    if (errors.length > 0) throw errors.at(-1)
  } finally {
    await pool.close()
  }
}
