import { join } from 'node:path'
import { afterAll, expect, it } from 'vitest'
import { JobBoard } from './board.ts'
import { Pool } from './pool.ts'

const pool = new Pool(join(import.meta.dirname, '../../../test/pool-worker.ts'), 2, 1000)
afterAll(() => pool.close())

/** Starts a task as a job, and waits for its first report. */
async function started(task, input?) {
  const { promise: reported, resolve } = Promise.withResolvers()
  const board = new JobBoard(([job]) => job?.fraction && resolve(job))
  const ended = board.track('learn', (options) => pool.run(task, input, options)).catch((error) => error)
  return { board, ended, job: await reported }
}

it('gives back results, and errors with their names', async () => {
  expect(await pool.run('double', 21)).toBe(42)
  await expect(pool.run('refuse', null)).rejects.toMatchObject({ name: 'InputError', message: 'No.' })
})

it('runs other tasks beside one that never yields, and can cancel it', async () => {
  const { board, ended, job } = await started('spin')
  expect(job).toMatchObject({ kind: 'learn', fraction: 0.5, stage: 'Spinning' })
  expect(await pool.run('double', 1)).toBe(2)
  board.cancel(job.id)
  expect((await ended).name).toBe('Cancelled')
  expect(board.list()).toEqual([])
})

it('lets a cancelled writer clean up', async () => {
  const marks = new Int32Array(new SharedArrayBuffer(4))
  const { board, ended, job } = await started('write', marks)
  board.cancel(job.id)
  expect((await ended).name).toBe('Cancelled')
  expect(marks[0]).toBe(1)
})

it('explains a crashed worker, and goes on', async () => {
  await expect(pool.run('crash', null)).rejects.toThrow(/worker crashed.*Try again/)
  expect(await pool.run('double', 2)).toBe(4)
})
