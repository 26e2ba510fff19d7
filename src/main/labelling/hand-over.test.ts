import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { buffer } from 'node:stream/consumers'
import tar from 'tar-stream'
import { expect, it } from 'vitest'
import { labelledProject, quiet } from '../../../test/labelled.ts'
import { demonstration } from '../../../test/scratch.ts'
import { interpret } from '../../core/vision/tracking/cuts.ts'
import { takePath, takesFolder } from '../capture/take/files.ts'
import { readData } from '../read-data.ts'
import { listBin, sendToBin } from '../store/bin.ts'
import { retrace } from '../store/history.ts'
import { rewordSentence, settleConflict } from '../store/labels.ts'
import { packParcel } from '../store/parcel.ts'
import { listQueue } from '../store/queue.ts'
import { addTake, discardTake, restoreTake, saveProcessed } from '../store/takes.ts'
import { backUp } from './backup.ts'
import { handOver, mergeFile } from './hand-over.ts'

const author = 'first labeller'
const NOTHING = { demonstrations: 0, added: 0, changed: 0, deleted: 0, conflicts: [] }

async function send(from, to, queue = {}) {
  const path = from.at('part.handover')
  await handOver({ project: from.project, path, queue, recordings: true }, quiet)
  return mergeFile({ project: to.project, path, author }, quiet)
}

async function pair() {
  const ours = await labelledProject([demonstration('a', 'one'), demonstration('b', 'two'), demonstration('c', 'six')])
  const theirs = await labelledProject([])
  await send(ours, theirs)
  const ids = await Promise.all([0, 1, 2].map(async (at) => (await ours.labelled(at)).sentenceIds[0]))
  const reword = (side, at, text) => side.use((store) => rewordSentence(store, { author, id: ids[at], text }))
  const remove = (side, at) => side.use((store) => sendToBin(store, { author, id: ids[at] }))
  return { ours, theirs, reword, remove }
}

it('hands over only the part asked for', async () => {
  const [ours, theirs] = [await labelledProject(), await labelledProject([])]
  await ours.say(1, 'خذ 🟥')
  await send(ours, theirs, { search: '🟥' })
  expect(await theirs.all()).toEqual((await ours.all()).slice(1))
})

it("takes a colleague's work once, and does not go back on later edits", async () => {
  const { ours, theirs, reword, remove } = await pair()
  await theirs.say(0, 'new')
  await reword(theirs, 1, 'deux')
  await remove(theirs, 2)
  await reword(ours, 0, 'un')
  expect(await send(theirs, ours)).toEqual({ ...NOTHING, added: 1, changed: 1, deleted: 1 })
  expect(await ours.texts()).toEqual([['un', 'new'], ['deux'], []])
  expect(await ours.use(listBin)).toMatchObject([{ text: 'six' }])
  await reword(ours, 1, 'two')
  expect(await send(theirs, ours)).toEqual(NOTHING)
  await send(ours, theirs)
  expect(await theirs.all()).toEqual(await ours.all())
})

it('keeps both sides of a conflict, and can undo the merge', async () => {
  const { ours, theirs, reword, remove } = await pair()
  await Promise.all([reword(ours, 0, 'un'), reword(theirs, 0, 'eins'), remove(ours, 1), reword(theirs, 1, 'zwei')])
  await Promise.all([reword(ours, 2, 'sechs'), remove(theirs, 2)])
  const [before, report] = [await ours.all(), await send(theirs, ours)]
  expect(report.conflicts).toEqual([
    { demonstration: 'a', ours: 'un', theirs: 'eins' },
    { demonstration: 'b', ours: null, theirs: 'zwei' },
    { demonstration: 'c', ours: 'sechs', theirs: null },
  ])
  expect(await send(theirs, ours)).toEqual(NOTHING)
  expect(await ours.texts()).toEqual([['un', 'eins'], ['zwei'], ['sechs']])

  await ours.use((store) => retrace(store, author, 'undo'))
  expect(await ours.all()).toEqual(before)
  expect(await send(theirs, ours)).toEqual(report)

  const conflicted = () => ours.use((store) => listQueue(store, { filter: 'conflicts' }))
  const { id, sentenceIds } = await ours.labelled(0)
  expect(await conflicted()).toEqual([id])
  await ours.use((store) => settleConflict(store, { author, keep: [sentenceIds[1]], drop: [sentenceIds[0]] }))
  expect([await conflicted(), await send(theirs, ours)]).toEqual([[], NOTHING])
  await send(ours, theirs)
  expect(await theirs.texts()).toEqual([['eins'], ['zwei'], ['sechs']])
})

async function withTake() {
  const made = await labelledProject([])
  const track = [0, 1].map((time) => ({ time, position: [0.1, 0.1, 0.025], yaw: 0 }))
  const table = { fromCamera: Array(12).fill(0), extent: [0.5, 0.5] }
  await made.use((store) => {
    const report = { flow: { frames: 1, seconds: 1, rate: 1, dropped: 0, lag: null }, freeBytes: null, loss: null }
    addTake(store, 't', { kind: 'still', source: 'test', createdAt: new Date().toISOString() }, report, 0, 1)
    saveProcessed(store, 't', interpret({ start: 0, end: 1, table, objects: [{ id: 'o0', size: [1, 1, 1], track }] }))
  })
  mkdirSync(takesFolder(made.project))
  writeFileSync(takePath(made.project, 't'), 'frames'.repeat(100_000))
  return made
}

it('carries recordings, and waits for a discarded take', async () => {
  const [ours, theirs] = [await withTake(), await labelledProject([])]
  await send(ours, theirs)
  expect(readFileSync(takePath(theirs.project, 't'), 'utf8')).toBe('frames'.repeat(100_000))
  expect((await theirs.labelled(0)).footage).toEqual((await ours.labelled(0)).footage)
  await theirs.say(0, 'there')
  await ours.use((store) => discardTake(store, 't'))
  await expect(send(theirs, ours)).rejects.toThrow('discarded take')
  await ours.use((store) => restoreTake(store, 't'))
  expect(await send(theirs, ours)).toEqual({ ...NOTHING, added: 1 })
})

it('refuses a file that is damaged or names other places, and leaves nothing behind', async () => {
  const source = await withTake()
  const parcel = await source.use((store) => packParcel(store, listQueue(store, {}), true))
  const archive = (labels, ...headers) => {
    const pack = tar.pack()
    pack.entry({ name: 'labels.json' }, JSON.stringify(labels))
    for (const header of headers) pack.entry({ ...header }, header.type ? undefined : 'x')
    pack.finalize()
    return buffer(pack)
  }
  const recording = { name: 'recordings/t.mcap' }
  const files = [
    await archive(parcel, recording, { name: '../outside' }),
    await archive(parcel, { ...recording, type: 'symlink', linkname: source.at('project/project.sqlite') }),
    await archive({ ...parcel, takes: [{ ...parcel.takes[0], id: '../../outside' }] }),
    await archive({ ...parcel, version: 2 }),
    await archive(parcel),
    (await archive(parcel, recording)).subarray(0, 700),
    'not an archive',
  ]
  for (const content of files) {
    writeFileSync(source.at('bad'), content)
    const merging = mergeFile({ project: source.at('new'), path: source.at('bad'), author }, quiet)
    await expect(merging).rejects.toMatchObject({ name: 'InputError' })
    expect(readdirSync(source.folder).toSorted()).toEqual(['bad', 'project'])
  }
})

it('backs up a project in the middle of a write', async () => {
  const { project, at, use, say } = await withTake()
  await use(async (store) => {
    await say(0, 'saved')
    store.exec('BEGIN IMMEDIATE; DELETE FROM sentences')
    await backUp({ project, path: at('copy') }, quiet)
  })
  expect(await readData(at('copy'))).toMatchObject([{ sentences: [{ text: 'saved' }] }])
  expect(existsSync(takePath(at('copy'), 't'))).toBe(true)
  await expect(backUp({ project, path: at('copy') }, quiet)).rejects.toThrow('holds other files')
})
