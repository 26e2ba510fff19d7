import { execFileSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { describe, expect, it, onTestFinished } from 'vitest'
import { withStore } from '../../src/main/store/database.ts'
import { parseLines, scratch } from '../scratch.ts'
import { canMount, readOnlyView, UNPRIVILEGED } from './disks.ts'
import { run, serve, succeed } from './product.ts'
import {
  author,
  copyOf,
  corpus,
  filesIn,
  importInto,
  olderProject,
  RECORDED_TAKE,
  RECORDING,
  releasedProject,
  reopen,
  takeFile,
} from './projects.ts'

function withoutPermission(path: string) {
  execFileSync('chmod', ['-R', 'a-w', path])
  onTestFinished(() => void execFileSync('chmod', ['-R', 'u+w', path]))
  return { through: UNPRIVILEGED }
}

const WAYS = {
  'a read-only disk': readOnlyView,
  'a folder that the user may not write to': withoutPermission,
  'a file that the user may not write to': (project) => withoutPermission(`${project}/project.sqlite`),
}

describe.skipIf(!canMount).each(Object.entries(WAYS))('a project in %s', (_, lock) => {
  it('can be exported, learned from, evaluated, handed over and backed up, but not changed', async () => {
    const { at, file } = scratch()
    const project = releasedProject(at('p'))
    const [content, files, launch] = [await reopen(project), filesIn(project), await lock(project)]
    await succeed(['export', '--project', project, '--out', at('out.jsonl')], launch)
    await succeed(['learn', project, '--method=text-only', '--out', at('model.json')], launch)
    await succeed(['evaluate', project, '--method=text-only', '--folds=2'], launch)
    await succeed(['hand-over', '--project', project, '--out', at('part')], launch)
    await succeed(['backup', '--project', project, '--out', at('backup')], launch)
    expect(await reopen(at('backup'))).toEqual(content)
    for (const args of [
      ['import', file('data.jsonl', corpus('new', 1))],
      ['merge', at('part')],
      ['ingest', RECORDING],
    ])
      expect((await run([...args, '--project', project], launch)).stderr).toContain(
        `${project}: this project is read-only`,
      )
    expect(filesIn(project)).toEqual(files)
  })

  it('can be looked at in the workbench, even with a take that waits to be listed', async () => {
    const project = releasedProject(scratch().at('p'))
    copyOf(RECORDING, takeFile(project, 'waiting'))
    const files = filesIn(project)
    const { api } = await serve(project, await lock(project))
    const [demonstration] = await api.labels.queue({})
    expect(await api.takes.list()).toHaveLength(2)
    expect(await api.takes.picture({ id: RECORDED_TAKE, time: 0, view: 'colour' })).toBeTruthy()
    expect((await api.models.report((await api.models.list())[0])).lexicon).not.toEqual([])
    await expect(api.labels.add({ author, sentences: [{ demonstration, text: 'more' }] })).rejects.toThrow(
      'is read-only',
    )
    await expect(api.takes.discard({ id: RECORDED_TAKE })).rejects.toThrow('is read-only')
    await api.capture.connect({ kind: 'simulator' })
    await expect(api.capture.toggle()).rejects.toThrow('is read-only')
    expect(filesIn(project)).toEqual(files)
  })

  it.each(['of an older version', 'whose last changes are still in its log'])('is read whole: one %s', async (kind) => {
    const { at } = scratch()
    const [source, project, examples] = [await importInto(at('source'), []), at('p'), corpus('own', 10)]
    await withStore(source, async () => {
      await importInto(source, examples)
      // By another process, since closing a file drops this one's locks on it.
      if (kind.includes('log')) execFileSync('cp', ['-r', source, project])
    })
    if (kind.includes('older')) olderProject(source, project, 1)
    await succeed(['export', '--project', project, '--out', at('out.jsonl')], await lock(project))
    expect(parseLines(readFileSync(at('out.jsonl'), 'utf8'))).toEqual(examples)
  })
})

it.skipIf(!canMount)('follows a project that someone else is still changing', async () => {
  const project = await importInto(scratch().at('p'), corpus('own', 1))
  const { api } = await serve(project, await readOnlyView(project))
  await importInto(project, corpus('new', 2))
  expect(await api.projects.current()).toMatchObject({ demonstrations: 3 })
})
