import Database from 'better-sqlite3'
import { utimesSync } from 'node:fs'
import { expect, it } from 'vitest'
import { handOver } from '../../src/main/labelling/hand-over.ts'
import { withStore } from '../../src/main/store/database.ts'
import { scratch } from '../scratch.ts'
import { serve, startTake, succeed, until } from './product.ts'
import {
  author,
  corpus,
  importInto,
  inDatabase,
  litterIn,
  olderProject,
  quiet,
  releasedProject,
  reopen,
  takeFile,
} from './projects.ts'

it('keeps every edit of two servers and a command, and backs up a whole project meanwhile', async () => {
  const { at, file } = scratch()
  const project = await importInto(at('p'), corpus('own', 2))
  const servers = await Promise.all([serve(project), serve(project)])
  const ids = await servers[0].api.labels.queue({})
  let [edits, isBusy] = [0, true]
  const commands = Promise.all([
    succeed(['import', file('data.jsonl', corpus('new', 2000)), '--project', project]),
    succeed(['backup', '--project', project, '--out', at('backup')]),
  ]).finally(() => (isBusy = false))
  const labelling = servers.map(async ({ api }) => {
    while (isBusy) {
      const text = `edit ${edits++}`
      await api.labels.add({ author, sentences: ids.map((demonstration) => ({ demonstration, text })) })
    }
  })
  await Promise.all([commands, ...labelling])
  for (const { api } of servers)
    expect(await api.projects.current()).toMatchObject({ demonstrations: 2002, sentences: 2002 + 2 * edits })
  await reopen(project)
  const { demonstrations, sentences } = await reopen(at('backup'))
  expect([2, 2002]).toContain(parseInt(demonstrations))
  expect(parseInt(sentences) % 2).toBe(0)
})

it.each(['new', 'older', 'backed-up'])('lets several commands open a %s project at the same moment', async (kind) => {
  const { at, file } = scratch()
  const source = await importInto(at('source'), corpus('own', 2000))
  if (kind === 'older') olderProject(source, at('p'), 1)
  if (kind === 'backed-up') await succeed(['backup', '--project', source, '--out', at('p')])
  await Promise.all(
    [...'abcd'].map((name) => succeed(['import', file(`${name}.jsonl`, corpus(name, 5)), '--project', at('p')])),
  )
  expect(parseInt((await reopen(at('p'))).demonstrations)).toBe(kind === 'new' ? 20 : 2020)
  // The last to close takes the log away, unless another closes at the same moment.
  expect(litterIn(at('p'))).toEqual([])
})

it('waits for a program that is writing to a project which has no log yet', async () => {
  const project = await importInto(scratch().at('p'), corpus('own', 1))
  inDatabase(project, (database) => database.pragma('journal_mode = DELETE'))
  const other = new Database(`${project}/project.sqlite`).exec('BEGIN IMMEDIATE')
  const opening = withStore(project, (store) => store.pragma('journal_mode', { simple: true }))
  other.close()
  expect(await opening).toBe('wal')
})

it('takes one hand-over once when two commands merge it', async () => {
  const { at } = scratch()
  await handOver({ project: releasedProject(at('theirs')), path: at('part'), queue: {}, recordings: true }, quiet)
  const merge = (project) => succeed(['merge', at('part'), '--project', project])
  await Promise.all([merge(at('p')), merge(at('p')), merge(at('alone'))])
  expect([await reopen(at('p')), litterIn(at('p'))]).toEqual([await reopen(at('alone')), []])
})

it("lets two servers record, and leaves alone the other's take, however long that one is suspended", async () => {
  const project = await importInto(scratch().at('p'), [])
  const [first, second] = await Promise.all([serve(project), serve(project)])
  const ids = await Promise.all([startTake(first.api), startTake(second.api)])
  // As a laptop whose lid was closed for a day.
  first.child.kill('SIGSTOP')
  const yesterday = new Date(Date.now() - 86_400_000)
  for (const ending of ['', '.open']) utimesSync(takeFile(project, ids[0]) + ending, yesterday, yesterday)
  await second.api.capture.disconnect()
  expect(await second.api.takes.list()).toMatchObject([{ id: ids[1], loss: null }])
  first.child.kill('SIGCONT')
  await first.api.capture.disconnect()
  for (const takes of await Promise.all([first.api.takes.list(), second.api.takes.list()]))
    expect(takes).toMatchObject([
      { id: ids[0], name: 'take-2', loss: null },
      { id: ids[1], name: 'take-1' },
    ])
  // Both may process a take. It still gives its demonstrations once.
  await until(async () => (await Promise.all([first, second].map(({ api }) => api.jobs.list()))).flat().length === 0)
  const takes = await until(async () => {
    const listed = await first.api.takes.list()
    return listed.every(({ isProcessed }) => isProcessed) ? listed : undefined
  })
  expect(takes.map(({ demonstrations }) => demonstrations)).toEqual([1, 1])
})
