// Files that were damaged, lost, or moved from under the program.
import {
  closeSync,
  existsSync,
  openSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  truncateSync,
  writeSync,
} from 'node:fs'
import { describe, expect, it } from 'vitest'
import { seededRandom } from '../../src/core/random.ts'
import { processTake } from '../../src/main/capture/intake.ts'
import { backUp } from '../../src/main/labelling/backup.ts'
import { handOver, mergeFile } from '../../src/main/labelling/hand-over.ts'
import { readData } from '../../src/main/read-data.ts'
import { withStore } from '../../src/main/store/database.ts'
import { exportProject, importCorpora } from '../../src/main/transfer.ts'
import { scratch } from '../scratch.ts'
import { serve, startTake, until } from './product.ts'
import {
  author,
  corpus,
  filesIn,
  importInto,
  litterIn,
  quiet,
  RECORDED_TAKE,
  RECORDING,
  releasedProject,
  reopen,
  takeFile,
} from './projects.ts'

const PAGE = 4096

describe('a damaged project.sqlite', () => {
  it.each([0, 1, 100, PAGE, 20 * PAGE, -PAGE, -512, -1])(
    'cut at byte %i is refused, and left as it is',
    async (length) => {
      const { at } = scratch()
      const [project, file] = [releasedProject(at('p')), at('p', 'project.sqlite')]
      truncateSync(file, length < 0 ? statSync(file).size + length : length)
      const files = filesIn(project)
      for (const use of [() => readData(project), () => importInto(project, corpus('new', 1))])
        await expect(use()).rejects.toThrow(/project\.sqlite: the project is damaged.*Restore it from a copy/)
      expect(filesIn(project)).toEqual(files)
    },
  )

  it('with any one page spoiled gives the right export or a message', async () => {
    const { at } = scratch()
    const exported = (project) => exportProject(project, at('out'), quiet).then(() => readFileSync(at('out'), 'utf8'))
    const [right, random] = [await exported(releasedProject(at('p'))), seededRandom(1)]
    const outcomes = new Set()
    for (let page = 0; page < statSync(at('p', 'project.sqlite')).size / PAGE; page++) {
      const file = openSync(`${releasedProject(at('p'))}/project.sqlite`, 'r+')
      writeSync(
        file,
        Uint8Array.from({ length: PAGE }, () => (page % 2) * 256 * random()),
        0,
        PAGE,
        page * PAGE,
      )
      closeSync(file)
      outcomes.add(
        await exported(at('p')).then(
          (text) => text === right,
          ({ name }) => name,
        ),
      )
    }
    expect(outcomes).toEqual(new Set([true, 'InputError']))
  })
})

it('names a recording that is missing, saves the rest, and gets it back from a hand-over', async () => {
  const { at } = scratch()
  const project = releasedProject(at('p'))
  const whole = { project, path: at('part'), queue: {}, recordings: true }
  const content = await reopen(project)
  await handOver(whole, quiet)
  rmSync(takeFile(project, RECORDED_TAKE))
  const missing = `${takeFile(project, RECORDED_TAKE)}: this recording is missing`
  await expect(handOver({ ...whole, path: at('again') }, quiet)).rejects.toThrow(missing)
  await expect(processTake(project, RECORDED_TAKE, { progress: quiet })).rejects.toThrow(missing)
  await handOver({ ...whole, path: at('again'), recordings: false }, quiet)
  await backUp({ project, path: at('backup') }, quiet)
  expect(await readData(at('backup'))).toEqual(await readData(project))

  await mergeFile({ project, path: at('part'), author }, quiet)
  expect([await reopen(project), litterIn(project)]).toEqual([content, []])
  expect(readFileSync(takeFile(project, RECORDED_TAKE)).equals(readFileSync(RECORDING))).toBe(true)
})

describe('a project that goes while it is open', () => {
  const GONE = 'was moved or deleted while it was open'

  it('is not made again by the next write, and a take in hand goes with it whole', async () => {
    const { at, file } = scratch()
    const { api } = await serve(await importInto(at('p'), corpus('own', 1)))
    const [[demonstration], id] = [await api.labels.queue({}), await startTake(api)]
    renameSync(at('p'), at('moved'))
    await api.capture.toggle()
    await expect(api.capture.toggle()).rejects.toThrow(GONE)
    await expect(api.labels.add({ author, sentences: [{ demonstration, text: 'more' }] })).rejects.toThrow(GONE)
    await expect(api.demonstrations.import({ paths: [file('data.jsonl', corpus('new', 1))] })).rejects.toThrow(GONE)
    expect([existsSync(at('p')), await api.projects.current()]).toEqual([false, null])
    await api.projects.open({ path: at('moved') })
    expect(await api.takes.list()).toMatchObject([{ id, loss: null }])
    expect(litterIn(at('moved')).filter((name) => name.startsWith('recordings'))).toEqual([])
  })

  it('ends a take whose file is deleted, and does not call it saved', async () => {
    const { at } = scratch()
    const { api } = await serve(await importInto(at('p'), []))
    await startTake(api)
    rmSync(at('p'), { recursive: true })
    expect(await until(async () => (await api.capture.state()).problem)).toMatch(/^The take was lost/)
  })

  it('does not report a job as done when it went in the middle', async () => {
    const project = await importInto(scratch().at('p'), [])
    const remove = () => rmSync(project, { recursive: true, force: true })
    await expect(
      importCorpora(project, [{ name: 'a', kind: 'import', examples: corpus('new', 2) }], remove),
    ).rejects.toThrow(GONE)
    await expect(withStore(project, quiet)).rejects.toThrow('not a project')
  })
})
