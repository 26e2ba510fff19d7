// A take that meets a full disk is in test/e2e/takes.test.ts.
import { existsSync, readFileSync } from 'node:fs'
import { describe, expect, it } from 'vitest'
import { handOver } from '../../src/main/labelling/hand-over.ts'
import { parseLines, scratch } from '../scratch.ts'
import { canMount, smallDisk } from './disks.ts'
import { run, serve, succeed } from './product.ts'
import {
  author,
  corpus,
  importInto,
  litterIn,
  olderProject,
  quiet,
  RECORDING,
  releasedProject,
  reopen,
} from './projects.ts'

/** Kilobytes left: for nothing, for SQLite's index alone, for a part of the work, and on until all of it fits. */
const ROOM = [0, 36, 100, 400, 1200, 4000]
const FULL = /^error: \S+: the disk is full\. Free some space and try again\.$/m

describe.skipIf(!canMount)('on a full disk', () => {
  const inputs = {
    import: async ({ file }) => file('data.jsonl', corpus('new', 300)),
    'import-sentences': async ({ file }) =>
      file(
        'rows.csv',
        ['demonstration,sentence', ...corpus('own', 200).map(({ id }) => `${id},lift ${id}`)].join('\n'),
      ),
    ingest: async () => RECORDING,
    async merge({ at }) {
      await handOver({ project: releasedProject(at('theirs')), path: at('part'), queue: {}, recordings: true }, quiet)
      return at('part')
    },
  }

  it.each(Object.keys(inputs))('%s says so, loses nothing, and works once there is room', async (command) => {
    const [files, disk] = [scratch(), await smallDisk(8)]
    const local = await importInto(files.at('p'), corpus('own', 200))
    const args = [command, await inputs[command](files), '--project']
    const project = disk.copy(local, disk.at('p'))
    const before = await reopen(local)
    await succeed([...args, local])
    const after = await reopen(local)
    const codes = []
    for (const room of ROOM) {
      disk.clear()
      disk.leave(room)
      const { code, stderr } = await run([...args, project], disk)
      const found = await reopen(disk.copy(project, files.at('copy')))
      codes.push(code)
      expect(litterIn(files.at('copy'))).toEqual([])
      if (code === 0) {
        expect(found).toEqual(after)
        break
      }
      expect(stderr).toMatch(FULL)
      // A take may be in before its demonstrations are.
      expect(found).toEqual(
        command === 'ingest' && found.takes.length > 0 ? { ...found, sentences: before.sentences } : before,
      )
    }
    expect([codes[0], codes[1], codes.at(-1)]).toEqual([1, 1, 0])
  })

  it.each([0, 36, 200])('a first import with %i kB left can be tried again', async (room) => {
    const [{ file }, disk] = [scratch(), await smallDisk(8)]
    const args = ['import', file('data.jsonl', corpus('new', 300)), '--project', disk.at('p')]
    disk.leave(room)
    expect((await run(args, disk)).stderr).toMatch(FULL)
    disk.clear()
    expect((await succeed(args, disk)).stderr).toContain('Added 300')
    expect(disk.list(disk.at('p'))).toEqual(['project.sqlite'])
  })

  it.each([
    ['export', '--project'],
    ['hand-over', '--project'],
    ['learn', '--method=text-only'],
    ['backup', '--project'],
    ['turk-batch', '--address=https://example.org/', '--project'],
  ])('%s leaves what it would have replaced, and no draft', async (...command) => {
    const [{ at, file }, disk] = [scratch(), await smallDisk(8)]
    const isFile = !['backup', 'turk-batch'].includes(command[0])
    if (isFile) disk.copy(file('old', 'older'), disk.at('out'))
    const args = [...command, releasedProject(at('p')), '--out', disk.at('out')]
    disk.leave(8)
    expect((await run(args, disk)).stderr).toContain(`error: ${disk.at('out')}: the disk is full`)
    expect(disk.list()).toEqual(isFile ? ['out'] : [])
    if (isFile) expect(readFileSync(disk.copy(disk.at('out'), at('copy')), 'utf8')).toBe('older')
  })

  it('evaluate says so, and finishes once there is room', async () => {
    const [{ file }, disk] = [scratch(), await smallDisk(16)]
    const args = [
      'evaluate',
      file('data.jsonl', corpus('own', 20)),
      '--method=text-only',
      '--folds=2',
      '--out',
      disk.at('out'),
    ]
    for (const room of [0, 200]) {
      disk.clear()
      disk.leave(room)
      expect((await run(args, disk)).stderr).toMatch(FULL)
    }
    disk.clear()
    await succeed(args, disk)
    expect(disk.list(disk.at('out')).filter((name) => /^\.|sqlite./.test(name))).toEqual([])
  })

  it.each([false, true])('a project can still be saved to another disk (older: %s)', async (isOlder) => {
    const [{ at }, disk] = [scratch(), await smallDisk(8)]
    const source = await importInto(at('p'), corpus('own', 200))
    const project = disk.copy(isOlder ? olderProject(source, at('older'), 1) : source, disk.at('p'))
    disk.leave(0)
    await succeed(['export', '--project', project, '--out', at('out.jsonl')], disk)
    expect(parseLines(readFileSync(at('out.jsonl'), 'utf8'))).toEqual(corpus('own', 200))
    await succeed(['backup', '--project', project, '--out', at('backup')], disk)
    expect(await reopen(at('backup'))).toEqual(await reopen(source))
  })

  it('the workbench opens a project, refuses each write, and goes on once there is room', async () => {
    const [{ at }, disk] = [scratch(), await smallDisk(8)]
    const project = disk.copy(releasedProject(at('p')), disk.at('p'))
    const before = await reopen(at('p'))
    disk.leave(0)
    // The list of recent projects is on that disk too.
    const { api } = await serve(project, { ...disk, env: { GROUNDWORK_HOME: disk.at() } })
    const [[demonstration], [take], [model]] = await Promise.all([
      api.labels.queue({}),
      api.takes.list(),
      api.models.list(),
    ])
    const label = () => api.labels.add({ author, sentences: [{ demonstration, text: 'one more' }] })
    await api.capture.connect({ kind: 'simulator' })
    await expect(api.capture.toggle()).rejects.toThrow('the disk is full')
    await api.capture.disconnect()
    for (const write of [
      label,
      () => api.models.learn({ method: 'text-only' }),
      () => api.models.export({ id: model.id, path: disk.at('model.json') }),
      () => api.takes.discard(take),
      () => api.projects.create({ name: 'new' }),
    ])
      await expect(write()).rejects.toMatchObject({
        name: 'InputError',
        message: expect.stringContaining('the disk is full'),
      })
    expect(await reopen(disk.copy(project, at('copy')))).toEqual(before)
    expect(existsSync(disk.copy(disk.at('model.json'), at('model.json')))).toBe(false)

    disk.clear()
    await label()
    expect((await api.labels.get({ id: demonstration }))!.example.sentences.at(-1)!.text).toBe('one more')
    await api.projects.create({ name: 'new' })
    expect(await api.projects.recent()).toMatchObject([{ name: 'new' }])
  })
})
