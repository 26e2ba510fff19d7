import { execFileSync, spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdirSync, readdirSync, watch, writeFileSync } from 'node:fs'
import { expect, it } from 'vitest'
import { interpret } from '../../src/core/vision/tracking/cuts.ts'
import { takePath, takesFolder } from '../../src/main/capture/take/files.ts'
import { listBin } from '../../src/main/store/bin.ts'
import { withStore, write } from '../../src/main/store/database.ts'
import { addSentences } from '../../src/main/store/labels.ts'
import { listBinnedTakes } from '../../src/main/store/take-bin.ts'
import { addTake, discardTake, getTake, saveProcessed, takeIds } from '../../src/main/store/takes.ts'
import { scratch } from '../scratch.ts'
import { GROUNDWORK } from './serve.ts'

const DISCARDED = 100

function addLabelledStill(store, project: string, id: string) {
  const about = { kind: 'still', source: 'test', createdAt: new Date().toISOString() } as const
  const flow = { frames: 1, seconds: 0, rate: 0, dropped: 0, lag: null }
  const block = { id: 'o0', size: [0.05, 0.05, 0.05], track: [{ time: 0, position: [0.1, 0.1, 0.025], yaw: 0 }] }
  const table = { fromCamera: Array(12).fill(0), extent: [0.5, 0.5] }
  writeFileSync(takePath(project, id), 'frames')
  addTake(store, id, about, { flow, freeBytes: null, loss: null }, 0, 0)
  saveProcessed(store, id, interpret({ start: 0, end: 0, table, objects: [block] }))
  const [{ demonstration }] = getTake(store, id).clips
  addSentences(store, { author: 'me', sentences: [{ demonstration, text: 'a block' }] })
}

it('loses no sentence and no kept take when emptying the bin is killed, and then finishes', async () => {
  const project = scratch().folder
  const command = [GROUNDWORK, 'empty-bin', '--project', project, '--yes']
  const files = () => readdirSync(takesFolder(project)).map((name) => name.replace('.mcap', ''))
  mkdirSync(takesFolder(project))
  await withStore(
    project,
    (store) =>
      write(store, () => {
        for (let at = 0; at <= DISCARDED; at++) addLabelledStill(store, project, `t${at}`)
        for (let at = 1; at <= DISCARDED; at++) discardTake(store, `t${at}`)
      }),
    { create: true },
  )
  const check = () =>
    withStore(project, (store) => {
      expect(store.pragma('integrity_check', { simple: true })).toBe('ok')
      // A file with no row would come back as a new take.
      expect(takeIds(store)).toEqual(expect.arrayContaining(files()))
      expect(listBinnedTakes(store).length + listBin(store).length).toBe(DISCARDED)
    })

  for (let round = 0; round < 3; round++) {
    const child = spawn(process.execPath, command, { stdio: 'ignore' })
    const watcher = watch(takesFolder(project), () => child.kill('SIGKILL'))
    await once(child, 'exit')
    watcher.close()
    await check()
  }
  execFileSync(process.execPath, command, { stdio: 'ignore' })
  await check()
  expect(files()).toEqual(['t0'])
  await withStore(project, (store) => {
    expect(store.prepare('SELECT count(*) FROM bin WHERE item != demonstration').pluck().get()).toBe(DISCARDED)
  })
})
