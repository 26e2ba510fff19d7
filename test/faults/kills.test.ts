// SIGKILL at seeded random moments. Only a kill that is shown to have interrupted the work counts; one that came too
// late is checked like the others, and drawn again. KILLS=20 runs a tenth of them.
import { once } from 'node:events'
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { afterAll, describe, expect, it } from 'vitest'
import { pick, randomBelow, seededRandom } from '../../src/core/random.ts'
import { sampleExamples } from '../../src/core/simulator/sample.ts'
import { importRecording, processTake } from '../../src/main/capture/intake.ts'
import { TakeReader } from '../../src/main/capture/take/reader.ts'
import { handOver, mergeFile } from '../../src/main/labelling/hand-over.ts'
import { withStore } from '../../src/main/store/database.ts'
import { MIGRATIONS } from '../../src/main/store/migrations.ts'
import { listTakes } from '../../src/main/store/takes.ts'
import { scratch } from '../scratch.ts'
import { serve, start, succeed, until, type Launch } from './product.ts'
import {
  author,
  contentOf,
  copyOf,
  corpus,
  expectSound,
  importInto,
  inDatabase,
  litterIn,
  olderProject,
  quiet,
  RECORDED_TAKE,
  RECORDING,
  releasedProject,
  reopen,
  takeFile,
} from './projects.ts'

const KILLS = Number(process.env.KILLS ?? 200)

/** How each kill ended, by the work that it interrupted. */
const tally: Record<string, Record<string, number>> = {}
afterAll(() => console.table(tally))

/** Waits for the moment to kill, or for the work to end. By default it is drawn from the time the work takes. */
type Moment = (work: Promise<unknown>, spanMs?: number) => Promise<unknown>
const TOO_LATE = 'too late'

/** `trial` starts the work, awaits `moment` once it is under way, kills, checks, and names the outcome. */
async function killRepeatedly(name: string, percent: number, trial: (moment: Moment) => Promise<string>) {
  const random = seededRandom(Object.values(name).reduce((sum, letter) => sum + letter.charCodeAt(0), 0))
  const [wanted, outcomes] = [Math.ceil((KILLS * percent) / 100), (tally[name] ??= {})]
  const durations: number[] = []
  // Only quick runs are ever timed, after the first, so the latest alone would never reach the end of a slow one.
  const moment: Moment = async (work, spanMs = Math.max(...durations.slice(-3))) => {
    const began = performance.now()
    const waits = spanMs > 0 ? [setTimeout(random() * spanMs, false)] : []
    if (await Promise.race([work.then(() => true), ...waits])) durations.push(performance.now() - began)
  }
  let interrupted = 0
  for (let trials = 0; interrupted < wanted && trials < 10 * wanted + 10; trials++) {
    const outcome = await trial(moment)
    outcomes[outcome] = (outcomes[outcome] ?? 0) + 1
    if (outcome !== TOO_LATE) interrupted++
  }
  expect(interrupted).toBe(wanted)
}

/** SQLite keeps its log only while the project is open. */
const isOpen = (project: string) => existsSync(join(project, 'project.sqlite-wal'))

/** Kills a command between its opening of the project and its closing. Says whether it did. */
async function killWhileOpen(project: string, args: string[], moment: Moment, launch?: Launch) {
  const { child, ended, kill } = start([...args, '--project', project], launch)
  const hasEnded = () => child.exitCode !== null || child.signalCode !== null
  await until(() => isOpen(project) || hasEnded(), 1)
  await moment(until(() => !isOpen(project) || hasEnded(), 1))
  const wasOpen = isOpen(project)
  const { signal, code, stderr } = await (wasOpen ? kill() : ended)
  if (!signal) expect(code, stderr).toBe(0)
  return signal === 'SIGKILL' && isOpen(project)
}

/** For a command that is all or nothing. `again` does the same in this process, as the user's second try. */
async function killCommand(name: string, percent: number, template: string, args: string[], again) {
  const project = `${template}-copy`
  const before = await reopen(copyOf(template, project))
  await again(project)
  const after = await reopen(project)
  expect(after).not.toEqual(before)
  await killRepeatedly(name, percent, async (moment) => {
    const wasInterrupted = await killWhileOpen(copyOf(template, project), args, moment)
    const found = await reopen(project)
    expect(wasInterrupted ? [before, after] : [after]).toContainEqual(found)
    await again(project)
    expect([await reopen(project), litterIn(project)]).toEqual([after, []])
    return !wasInterrupted ? TOO_LATE : found.demonstrations === after.demonstrations ? 'kept whole' : 'undone'
  })
}

const untilLost = (work: Promise<unknown>) =>
  work.then(
    () => false,
    (error) => (error.name === 'Lost' ? true : Promise.reject(error)),
  )

describe('importing', () => {
  const examples = corpus('new', 2000)

  it.each([
    ['a project', 10, (path) => releasedProject(path)],
    ['a new project', 5, (path) => path],
  ])('into %s', (name, percent, make) => {
    const { at, file } = scratch()
    const args = ['import', file('data.jsonl', examples)]
    return killCommand(`import into ${name}`, percent, make(at('p')), args, (project) => importInto(project, examples))
  })
})

it('merging, with recordings', async () => {
  const { at } = scratch()
  const [path, theirs] = [at('part.groundwork'), await importInto(releasedProject(at('theirs')), corpus('new', 500))]
  await handOver({ project: theirs, path, queue: {}, recordings: true }, quiet)
  const ours = await importInto(at('ours'), corpus('own', 100))
  await killCommand('merge', 20, ours, ['merge', path], (project) => mergeFile({ project, path, author }, quiet))
})

it('labelling', async () => {
  const project = await importInto(scratch().at('p'), corpus('own', 3))
  const random = seededRandom(1)
  const stored = () =>
    withStore(project, (store) => store.prepare(`SELECT body ->> 'text' FROM sentences`).pluck().all().toSorted())
  let [texts, edits] = [(await stored()) as string[], 0]

  /** Gives the call, and the sentences that the project will then have. */
  async function nextEdit({ labels }, ids: string[], earlier?: string[]): Promise<[() => Promise<unknown>, string[]]> {
    const { sentenceIds, example } = await labels.get({ id: pick(random, ids) })
    const [id, old, text] = [sentenceIds.at(-1), example.sentences.at(-1)?.text, `edit ${edits++}`]
    const others = texts.filter((each) => each !== old)
    const kind = pick(random, ['add', 'add', 'reword', 'delete', 'undo'])
    if (kind === 'undo' && earlier) return [() => labels.retrace({ author, direction: 'undo' }), earlier]
    if (kind === 'reword' && id) return [() => labels.reword({ author, id, text }), [...others, text]]
    if (kind === 'delete' && id) return [() => labels.delete({ author, id }), others]
    const sentences = ids.map((demonstration, at) => ({ demonstration, text: `${text}.${at}` }))
    return [() => labels.add({ author, sentences }), [...texts, ...sentences.map((sentence) => sentence.text)]]
  }

  // Each server opens the project as the last kill left it.
  const trial = async (moment: Moment) => {
    const { api, kill } = await serve(project)
    const ids = await api.labels.queue({})
    let [earlier, lastMs]: [string[] | undefined, number] = [undefined, 0]
    // The first edit starts a thread. The last that is left to finish says how long an edit takes.
    for (let left = 2 + randomBelow(random, 3); left > 0; left--) {
      const [edit, next] = await nextEdit(api, ids, earlier)
      const began = performance.now()
      await edit()
      ;[earlier, texts, lastMs] = [next === earlier ? undefined : texts, next.toSorted(), performance.now() - began]
    }
    const [edit, next] = await nextEdit(api, ids, earlier)
    const editing = untilLost(edit())
    await moment(editing, lastMs)
    const [, wasInterrupted] = await Promise.all([kill(), editing])
    await reopen(project)
    const [before, after] = [texts, next.toSorted()]
    texts = (await stored()) as string[]
    expect(wasInterrupted ? [before, after] : [after]).toContainEqual(texts)
    expect(litterIn(project)).toEqual([])
    return !wasInterrupted ? TOO_LATE : String(texts) === String(after) ? 'kept whole' : 'undone'
  }
  await killRepeatedly('label', 20, trial)
})

describe('recording', () => {
  it('from the camera', async () => {
    const { at } = scratch()
    const template = await importInto(at('template'), [])
    const trial = async (moment: Moment) => {
      const project = copyOf(template, at('p'))
      const { api, kill } = await serve(project)
      await api.capture.connect({ kind: 'simulator', seed: 1 })
      /** By the take's id: the frames that the server has said are saved, and whether it has said the take is whole. */
      const told = new Map<string, { frames: number; isWhole?: true }>()
      async function record() {
        while (told.size < 2) {
          if (told.size > 0) await api.capture.toggle()
          const id = await until(async () => {
            const { take, camera } = await api.capture.state()
            told.set(take!.id, { frames: camera!.flow.frames })
            return camera!.flow.frames >= 4 ? take!.id : undefined
          })
          await api.capture.toggle()
          told.get(id)!.isWhole = true
        }
      }
      await api.capture.toggle()
      const recording = untilLost(record())
      await moment(recording)
      await Promise.all([kill(), recording])
      const wasWriting = (readdirSync(project, { recursive: true }) as string[]).some((name) =>
        name.endsWith('.mcap.open'),
      )
      await reopen(project)
      const takes = await withStore(project, listTakes)
      for (const [id, { frames, isWhole }] of told) {
        const take = takes.find((each) => each.id === id)
        expect(take?.flow.frames ?? 0).toBeGreaterThanOrEqual(frames)
        if (isWhole) expect(take!.loss).toBeNull()
      }
      for (const { id, flow } of takes) {
        const reader = new TakeReader(takeFile(project, id))
        expect(reader.frames.filter((frame) => reader.isSound(frame))).toHaveLength(flow.frames)
      }
      // An empty claim with no take goes later, once it cannot be that of a writer who is starting.
      expect(
        litterIn(project).filter((name) => !name.endsWith('.open') || existsSync(join(project, name.slice(0, -5)))),
      ).toEqual([])
      return !wasWriting ? TOO_LATE : takes.some(({ loss }) => loss) ? 'recovered' : 'before a frame, or after the last'
    }
    await killRepeatedly('record', 12, trial)
  })

  it('from a file', async () => {
    const { at } = scratch()
    const template = await importInto(at('template'), corpus('own', 3))
    async function ingest(project: string) {
      const { take } = await importRecording(project, RECORDING, {}, quiet)
      if (!take.isProcessed) await processTake(project, take.id, { progress: quiet })
      return reopen(project)
    }
    const after = await ingest(copyOf(template, at('p')))
    await killRepeatedly('ingest', 3, async (moment) => {
      const wasInterrupted = await killWhileOpen(copyOf(template, at('p')), ['ingest', RECORDING], moment)
      const { takes } = await reopen(at('p'))
      expect([await ingest(at('p')), litterIn(at('p'))]).toEqual([after, []])
      expect(readFileSync(takeFile(at('p'), RECORDED_TAKE)).equals(readFileSync(RECORDING))).toBe(true)
      return !wasInterrupted ? TOO_LATE : takes.length > 0 ? 'kept whole' : 'undone'
    })
  })
})

describe('migrating', () => {
  const NEXT_RELEASE = { entry: [join(import.meta.dirname, 'next-release.ts')] }
  const versions = MIGRATIONS.map((_, at) => at + 1)

  it.each(versions)('from version %i', async (version) => {
    const { at, file } = scratch()
    const source = await importInto(at('source'), corpus('own', 5000))
    const content = await reopen(source)
    const isNewest = version === MIGRATIONS.length
    const [launch, target] = isNewest ? [NEXT_RELEASE, version + 1] : [undefined, MIGRATIONS.length]
    const template = olderProject(source, at('template'), version)
    // It adds nothing, so that migrating is all that it does to the project.
    const args = ['import', file('known.jsonl', corpus('own', 1))]
    const stateOf = (database) => ({
      version: database.pragma('user_version', { simple: true }),
      schema: database.prepare('SELECT sql FROM sqlite_schema').pluck().all(),
    })
    await succeed([...args, '--project', copyOf(template, at('p'))], launch)
    const [before, after] = [inDatabase(template, stateOf), inDatabase(at('p'), stateOf)]
    expect([before.version, after.version]).toEqual([version, target])

    await killRepeatedly(`migrate from ${version}`, 16 / versions.length, async (moment) => {
      const wasInterrupted = await killWhileOpen(copyOf(template, at('p')), args, moment, launch)
      const found = inDatabase(copyOf(at('p'), at('peek')), (database) => (expectSound(database), stateOf(database)))
      expect([before, after]).toContainEqual(found)
      await (isNewest ? succeed([...args, '--project', at('p')], launch) : reopen(at('p')))
      expect(inDatabase(at('p'), (database) => [stateOf(database), contentOf(database)])).toEqual([after, content])
      expect(litterIn(at('p'))).toEqual([])
      return !wasInterrupted ? TOO_LATE : found.version === target ? 'kept whole' : 'undone'
    })
  })
})

describe('learning', () => {
  const examples = sampleExamples(1).slice(0, 10)

  it('in the workbench', async () => {
    const project = await importInto(scratch().at('p'), examples)
    const stored = () => withStore(project, (store) => store.prepare('SELECT file FROM models').pluck().all())
    let models = 0
    await killRepeatedly('learn in the workbench', 8, async (moment) => {
      const { api, events, kill } = await serve(project)
      const learning = untilLost(api.models.learn({ method: 'joint' }))
      await new Promise((resolve) => events.on('jobs', ([job]) => job?.stage === 'Starting' || resolve(job)))
      await moment(learning)
      const [, wasInterrupted] = await Promise.all([kill(), learning])
      const { history } = await reopen(project)
      const files = await stored()
      expect(wasInterrupted ? [models, models + 1] : [models + 1]).toContain(files.length)
      expect([new Set(files).size, history.at(-1), litterIn(project)]).toEqual([1, files.length, []])
      const isKept = files.length > models
      models = files.length
      return !wasInterrupted ? TOO_LATE : isKept ? 'kept whole' : 'undone'
    })
  })

  it('over an older model file', async () => {
    const { at } = scratch()
    mkdirSync(at('out'))
    const args = ['learn', await importInto(at('p'), examples), '--out', at('out', 'model.json')]
    await succeed(args)
    const [model, content] = [readFileSync(args[3], 'utf8'), await reopen(at('p'))]
    await killRepeatedly('learn a file', 6, async (moment) => {
      writeFileSync(args[3], 'older')
      const { child, ended, kill } = start(args)
      // Its first report of progress.
      await once(child.stderr, 'data')
      await moment(ended)
      const wasInterrupted = !(await kill()).stderr.includes('Wrote')
      const found = readFileSync(args[3], 'utf8')
      expect(found === model || (wasInterrupted && found === 'older')).toBe(true)
      expect(await reopen(at('p'))).toEqual(content)
      return !wasInterrupted ? TOO_LATE : found === model ? 'kept whole' : 'undone'
    })
    await succeed(args)
    expect(readdirSync(at('out'))).toEqual(['model.json'])
  })
})
