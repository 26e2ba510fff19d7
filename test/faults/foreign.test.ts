// A project or a hand-over from someone else. Each test has a folder `outside` beside it, which must be neither read nor changed.
import Database from 'better-sqlite3'
import { execFileSync } from 'node:child_process'
import {
  existsSync,
  linkSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs'
import { dirname } from 'node:path'
import { buffer } from 'node:stream/consumers'
import tar from 'tar-stream'
import { describe, expect, it, onTestFinished } from 'vitest'
import { directApi } from '../../src/main/api/direct.ts'
import { Backend } from '../../src/main/backend.ts'
import { importRecording, processTake, shelveTakes } from '../../src/main/capture/intake.ts'
import { TakeWriter } from '../../src/main/capture/take/writer.ts'
import { takePath } from '../../src/main/capture/take/files.ts'
import { exportResults } from '../../src/main/experiments/export.ts'
import { reportOn } from '../../src/main/experiments/report.ts'
import { repeatExperiment } from '../../src/main/experiments/set-up.ts'
import { backUp } from '../../src/main/labelling/backup.ts'
import { handOver, mergeFile } from '../../src/main/labelling/hand-over.ts'
import { writeTurkBatch } from '../../src/main/labelling/turk-batch.ts'
import { readData } from '../../src/main/read-data.ts'
import { listBin } from '../../src/main/store/bin.ts'
import { withStore } from '../../src/main/store/database.ts'
import { getExperiment } from '../../src/main/store/experiments.ts'
import { packParcel } from '../../src/main/store/parcel.ts'
import { listQueue } from '../../src/main/store/queue.ts'
import { emptyTakeBin } from '../../src/main/store/take-bin.ts'
import { getTake, listTakes } from '../../src/main/store/takes.ts'
import { takeTasks } from '../../src/main/tasks/takes.ts'
import { exportProject } from '../../src/main/transfer.ts'
import { numberedFrame } from '../frames.ts'
import { scratch } from '../scratch.ts'
import {
  author,
  corpus,
  filesIn,
  importInto,
  inDatabase,
  quiet,
  RECORDED_TAKE,
  RECORDING,
  releasedProject,
  reopen,
  takeFile,
} from './projects.ts'

function setUp() {
  const files = scratch()
  mkdirSync(files.at('outside'))
  const secret = files.file('outside/secret.mcap', 'a secret '.repeat(1000))
  let before
  return {
    ...files,
    secret,
    project: releasedProject(files.at('p')),
    /** Call once the trap is set, and again at the end. */
    expectUntouched() {
      before ??= filesIn(files.at('outside'))
      expect(filesIn(files.at('outside'))).toEqual(before)
    },
  }
}

const refused = (work: Promise<unknown>, message: RegExp) =>
  expect(work).rejects.toMatchObject({ name: 'InputError', message: expect.stringMatching(message) })

const pipe = (path: string) => execFileSync('mkfifo', [path])
const LINKS = [
  ['a symbolic link', symlinkSync],
  ['a hard link', linkSync],
  ['a link to nothing', (target, path) => symlinkSync(`${target}.new`, path)],
  ['a pipe', (_, path) => pipe(path)],
] as const

/** Everything that reads a take's file. */
const usesOf = (project: string, id: string, out: string) => [
  () => handOver({ project, path: out, queue: {}, recordings: true }, quiet),
  () => backUp({ project, path: out }, quiet),
  () => processTake(project, id, { progress: quiet }),
  () => takeTasks.takePicture({ project, id, time: 0, view: 'colour' }),
]

describe.each(LINKS)('%s', (_, link) => {
  it.each(['', '-wal', '-shm', '-journal', '-new'])('as project.sqlite%s is refused', async (suffix) => {
    const { at, project, secret, expectUntouched } = setUp()
    const path = at('p', `project.sqlite${suffix}`)
    // A hard link to a project's own database is allowed, but not one to a database that is still blank.
    if (!suffix) renameSync(path, secret)
    if (!suffix && link === linkSync) {
      rmSync(secret)
      new Database(secret).exec('VACUUM').close()
    }
    link(secret, path)
    expectUntouched()
    await refused(importInto(project, corpus('new', 1)), /this is a link/)
    await refused(withStore(project, quiet), /this is a link|not a project/)
    expectUntouched()
  })

  it("as a take's file is not read, and the labels still are", async () => {
    const { at, project, secret, expectUntouched } = setUp()
    rmSync(takeFile(project, RECORDED_TAKE))
    link(secret, takeFile(project, RECORDED_TAKE))
    expectUntouched()
    for (const use of usesOf(project, RECORDED_TAKE, at('out'))) await refused(use(), /this is a link/)
    await refused(importRecording(project, RECORDING, {}, quiet), /this is a link/)
    expect([existsSync(at('out')), (await readData(project)).length > 0]).toEqual([false, true])
    expectUntouched()
  })

  it('as an unfinished take, or beside one, is not followed when that is recovered', async () => {
    const { project, secret, expectUntouched } = setUp()
    const unfinished = readFileSync(RECORDING).subarray(0, -2000)
    writeFileSync(secret, unfinished)
    writeFileSync(takeFile(project, 'own'), unfinished)
    link(secret, takeFile(project, 'linked'))
    for (const ending of ['.open', '.reserve']) link(secret, takeFile(project, 'own') + ending)
    expectUntouched()
    const ids = (await shelveTakes(project)).map(({ id }) => id)
    expect(ids.toSorted()).toEqual(link === linkSync ? ['linked', 'own'] : ['own'])
    expectUntouched()
  })

  it('where an output is to go in the project is not written through', async () => {
    const { at, project, secret, expectUntouched } = setUp()
    link(secret, at('p', 'scores.csv'))
    expectUntouched()
    const exporting = exportProject(project, at('p', 'scores.csv'), quiet)
    if (link === linkSync) expect((await exporting).demonstrations).toBeGreaterThan(0)
    else await refused(exporting, /this is a link/)
    expectUntouched()
  })
})

it('goes on using a project of which a snapshot was made with hard links, even during a take', async () => {
  const { at, project } = setUp()
  const writer = await TakeWriter.create(takePath(project, 'new'), { kind: 'take', source: 'test' })
  await writer.add(numberedFrame(0))
  execFileSync('cp', ['-al', project, at('snapshot')])
  expect(await shelveTakes(project)).toEqual([])
  await writer.add(numberedFrame(1))
  await writer.close(() => null)
  expect(await shelveTakes(project)).toMatchObject([{ id: 'new', loss: null, flow: { frames: 2 } }])
  await importInto(project, corpus('new', 1))
  await handOver({ project, path: at('part'), queue: {}, recordings: true }, quiet)
  await backUp({ project, path: at('backup') }, quiet)
  expect(await reopen(at('backup'))).toEqual(await reopen(project))
  expect(await takeTasks.takePicture({ project, id: RECORDED_TAKE, time: 0, view: 'colour' })).toBeTruthy()
})

it('writes results again over those that a snapshot shares', async () => {
  const { at, project } = setUp()
  const report = await withStore(project, (store) => reportOn(store, getExperiment(store).id))
  await exportResults(project, report)
  execFileSync('cp', ['-al', project, at('snapshot')])
  await exportResults(project, { ...report, notes: ['Written again.'] })
  const pageIn = (folder) => readFileSync(at(folder, 'figures.html'), 'utf8')
  expect(['p', 'snapshot'].map((folder) => pageIn(folder).includes('Written again.'))).toEqual([true, false])
})

it('uses no recordings folder that is a link', async () => {
  const { at, project, expectUntouched } = setUp()
  await handOver({ project, path: at('part'), queue: {}, recordings: true }, quiet)
  renameSync(at('p', 'recordings'), at('outside', 'recordings'))
  symlinkSync(at('outside', 'recordings'), at('p', 'recordings'))
  writeFileSync(takeFile(project, 'unfinished'), readFileSync(RECORDING).subarray(0, -2000))
  expectUntouched()
  expect(await shelveTakes(project)).toEqual([])
  for (const use of [
    ...usesOf(project, RECORDED_TAKE, at('out')),
    () => mergeFile({ project, path: at('part'), author }, quiet),
    () => importRecording(project, RECORDING, {}, quiet),
    async () => TakeWriter.create(takePath(project, 'new'), { kind: 'take', source: 'test' }),
  ])
    await refused(use(), /recordings: this is a link/)
  expectUntouched()
})

it.each(['../../outside/secret', 'ABSOLUTE', '..\\..\\outside\\secret'])(
  "makes no path of a take's id %s",
  async (given) => {
    const { at, project, expectUntouched } = setUp()
    const id = given.replace('ABSOLUTE', at('outside', 'secret'))
    inDatabase(project, (database) => {
      database.pragma('foreign_keys = OFF')
      for (const change of ['takes SET id = :id WHERE id = :old', 'clips SET take = :id WHERE take = :old'])
        database.prepare(`UPDATE ${change}`).run({ id, old: RECORDED_TAKE })
    })
    expectUntouched()
    for (const use of usesOf(project, id, at('out'))) await refused(use(), /names no file/)
    inDatabase(project, (database) => database.exec(`DELETE FROM clips; UPDATE takes SET set_aside = '[]'`))
    await refused(
      withStore(project, (store) => emptyTakeBin(store, { ids: [id] })),
      /names no file/,
    )
    expect(existsSync(at('out'))).toBe(false)
    expectUntouched()
  },
)

it("makes no path of a demonstration's id", async () => {
  const { at, expectUntouched } = setUp()
  const project = await importInto(at('other'), corpus('own', 1))
  inDatabase(project, (database) =>
    database.exec(
      `PRAGMA foreign_keys = OFF; UPDATE demonstrations SET id = '../outside/picture'; DELETE FROM sentences`,
    ),
  )
  expectUntouched()
  await writeTurkBatch({ project, path: at('batch'), queue: {}, address: 'https://example.org/' }, quiet)
  expect(readdirSync(at('batch')).filter((name) => name.endsWith('.jpg'))).toHaveLength(2)
  expectUntouched()
})

it.each(['figures', 'figures/precision-recall.svg'])(
  'writes no results through a link at %s in a project',
  async (name) => {
    const { at, project, secret, expectUntouched } = setUp()
    mkdirSync(dirname(at('p', name)), { recursive: true })
    symlinkSync(name === 'figures' ? at('outside') : secret, at('p', name))
    expectUntouched()
    const report = await withStore(project, (store) => reportOn(store, getExperiment(store).id))
    await refused(exportResults(project, report), /this is a link/)
    expectUntouched()
  },
)

it('refuses a journal that names a file for SQLite to delete', async () => {
  const { at, project, secret, expectUntouched } = setUp()
  const [magic, name, trailer] = [Buffer.from('d9d505f920a163d7', 'hex'), Buffer.from(secret), Buffer.alloc(8)]
  trailer.writeUInt32BE(name.length)
  trailer.writeUInt32BE(
    name.reduce((sum, byte) => sum + byte),
    4,
  )
  writeFileSync(at('p', 'project.sqlite-journal'), Buffer.concat([magic, Buffer.alloc(508), name, trailer, magic]))
  expectUntouched()
  await refused(withStore(project, quiet), /names another file/)
  expectUntouched()
})

describe('a database that was tampered with', () => {
  it.each([
    ['CREATE TRIGGER wipe AFTER INSERT ON sessions BEGIN DELETE FROM sentences; END', /trigger.*"wipe"/],
    [
      'DROP TABLE models; CREATE VIEW models AS WITH n AS (SELECT 1 UNION ALL SELECT * FROM n) SELECT * FROM n',
      /lacks models\./,
    ],
    ['CREATE VIRTUAL TABLE words USING fts5 (text)', /"words"/],
    ['DROP TABLE revisions', /damaged \(it lacks revisions\./],
    ['DROP INDEX demonstrations_for_search', /lacks demonstrations_for_search/],
    ['ALTER TABLE takes DROP COLUMN problem', /lacks takes\.problem/],
    ['PRAGMA user_version = -1', /not a Groundwork project/],
    ['PRAGMA user_version = 2', /damaged/],
  ])('is refused, and left as it is: %s', async (sql, message) => {
    const { project } = setUp()
    inDatabase(project, (database) => database.exec(sql))
    const files = filesIn(project)
    await refused(importInto(project, corpus('new', 1)), message)
    expect(filesIn(project)).toEqual(files)
  })

  it('is not one to which its user has added a table, a view or an index, and its schema is not trusted', async () => {
    const { project } = setUp()
    inDatabase(project, (database) =>
      database.exec(
        'CREATE TABLE notes (x); CREATE VIEW names AS SELECT name FROM takes; CREATE INDEX mine ON takes (name)',
      ),
    )
    expect(await withStore(project, (store) => store.pragma('trusted_schema', { simple: true }))).toBe(0)
  })

  const take = (project) => withStore(project, (store) => getTake(store, RECORDED_TAKE))
  it.each([
    ['demonstrations', 'body', '{', readData],
    ['demonstrations', 'body', '{"id": "a", "scene": {"objects": 7}}', readData],
    ['sentences', 'body', '{"id": "a", "text": 7}', readData],
    ['takes', 'report', 'none', (project) => withStore(project, listTakes)],
    ['takes', 'processed', '{"start": 0, "end": 9e9, "objects": 7}', take],
    ['takes', 'corrections', '{"edits": 7}', take],
    ['bin', 'record', '{', (project) => withStore(project, listBin)],
  ])('names the row whose %s.%s is %s', async (table, column, text, use) => {
    const { project } = setUp()
    inDatabase(project, (database) => database.prepare(`UPDATE ${table} SET ${column} = ?`).run(text))
    await refused(use(project), new RegExp(`damaged \\(${table}.${column}, row \\d+\\)`))
  })

  it('repeats an experiment without opening the paths that it stores', async () => {
    const { at, project } = setUp()
    // Opening it would never return.
    pipe(at('outside', 'data.jsonl'))
    const origin = JSON.stringify({ paths: [at('outside', 'data.jsonl')] })
    inDatabase(project, (database) =>
      database
        .prepare(`UPDATE runs SET settings = json_set(settings, '$.origin', json(?)) WHERE kind = 'experiment'`)
        .run(origin),
    )
    expect((await repeatExperiment({ project })).repeatOf).toBeDefined()
  })

  it('learns again from the seed files that a model keeps, never from the paths in their names', async () => {
    const { at, project } = setUp()
    const backend = new Backend({ projectsFolder: at() })
    onTestFinished(() => backend.shutDown())
    const { projects, models } = directApi(backend)
    await projects.open({ path: project })
    const { id } = await models.import({ path: `${import.meta.dirname}/../fixtures/0.1.0/models/ccg-forms.json` })
    pipe(at('outside', 'seed.lex'))
    const files = [{ kind: 'lexicons' as const, name: at('outside', 'seed.lex'), kept: { model: id, at: 99 } }]
    await refused(models.learn({ method: 'ccg', files }), /does not keep/)
  })
})

describe('a hand-over', () => {
  const nested = (depth: number) => `${'['.repeat(depth)}${']'.repeat(depth)}`
  const first = (rows, change) => [{ ...rows[0], ...change }, ...rows.slice(1)]
  const [FOREIGN, DAMAGED] = [/not a hand-over file/, /hand-over is damaged at/]
  /** Each changes the labels, or the entries that follow them, in place. */
  const HARMS: Record<string, [(made: { parcel; entries; secret: string; header }) => unknown, RegExp]> = {
    'an entry that climbs out': [
      ({ entries }) => entries.push({ name: 'recordings/../../outside/secret.mcap' }),
      FOREIGN,
    ],
    'an entry with an absolute name': [({ entries, secret }) => entries.push({ name: secret }), FOREIGN],
    'an entry named as the database': [({ entries }) => entries.push({ name: 'project.sqlite' }), FOREIGN],
    ...Object.fromEntries(
      ['symlink', 'link', 'directory', 'fifo', 'character-device'].map((type) => [
        `a recording of the type ${type}`,
        [({ entries, secret }) => Object.assign(entries[0], { type, linkname: secret }), FOREIGN],
      ]),
    ),
    'a recording twice': [({ entries }) => entries.push(entries[0]), FOREIGN],
    'the labels twice': [({ entries }) => entries.push({ name: 'labels.json' }), FOREIGN],
    'a recording too few': [({ entries }) => entries.pop(), FOREIGN],
    'labels that claim to be 8 GB': [({ header }) => (header.pax = { size: String(8e9) }), FOREIGN],
    'a recording that claims to be 8 GB': [({ entries }) => (entries[0].pax = { size: String(8e9) }), FOREIGN],
    "a take's id that climbs out": [
      ({ parcel }) => (parcel.takes = first(parcel.takes, { id: '../../outside/secret' })),
      DAMAGED,
    ],
    'a take twice': [({ parcel }) => parcel.takes.push(parcel.takes[0]), DAMAGED],
    'a demonstration twice': [({ parcel }) => parcel.demonstrations.push(parcel.demonstrations[0]), DAMAGED],
    'a report of the wrong shape': [({ parcel }) => (parcel.takes[0].report = '{"id": "../x"}'), DAMAGED],
    'tracks of the wrong shape': [({ parcel }) => (parcel.takes[0].processed = '{"objects": 7}'), DAMAGED],
    'corrections nested 20,000 deep': [
      ({ parcel }) => (parcel.takes[0].corrections = `{"x": ${nested(20_000)}}`),
      DAMAGED,
    ],
    'a field nested 20,000 deep': [
      ({ parcel }) => (parcel.demonstrations[0].sentences[0].body.extra = 'NESTED'),
      DAMAGED,
    ],
  }

  async function archiveWith(harm) {
    const made = setUp()
    const parcel = await withStore(made.project, (store) => packParcel(store, listQueue(store, {}), true))
    const [header, entries] = [
      { name: 'labels.json' },
      parcel.takes.map(({ id }) => ({ name: `recordings/${id}.mcap` })),
    ]
    harm({ parcel, entries, header, secret: made.secret })
    const archive = tar.pack()
    archive.entry(header, JSON.stringify(parcel).replace('"NESTED"', nested(20_000)))
    for (const entry of entries) archive.entry({ ...entry }, 'type' in entry ? undefined : 'frames')
    archive.finalize()
    writeFileSync(made.at('part'), await buffer(archive as never))
    return { ...made, merge: (project) => mergeFile({ project, path: made.at('part'), author }, quiet) }
  }

  it('is taken when nothing is wrong with it', async () => {
    const { at, merge } = await archiveWith(quiet)
    await merge(at('new'))
    expect((await reopen(at('new'))).takes).toHaveLength(2)
  })

  it.each(Object.entries(HARMS))('with %s is refused, and leaves nothing', async (_, [harm, message]) => {
    const { at, merge, expectUntouched } = await archiveWith(harm)
    expectUntouched()
    await refused(merge(at('new')), message)
    expect(readdirSync(at()).toSorted()).toEqual(['outside', 'p', 'part'])
    expectUntouched()
  })

  it('never replaces a recording that the project has', async () => {
    const { project, merge } = await archiveWith(quiet)
    const files = filesIn(`${project}/recordings`)
    await merge(project)
    expect(filesIn(`${project}/recordings`)).toEqual(files)
  })

  it("is refused if a feature of its differs in kind from the project's", async () => {
    const withShape = (id, shape) =>
      corpus(id, 1).map((example) => ({
        ...example,
        scene: { ...example.scene, objects: [{ ...example.scene.objects[0], features: { shape } }] },
      }))
    const { at } = scratch()
    await handOver(
      {
        project: await importInto(at('theirs'), withShape('a', [1, 2])),
        path: at('part'),
        queue: {},
        recordings: true,
      },
      quiet,
    )
    await importInto(at('ours'), [...corpus('plain', 3), ...withShape('b', 'cube')])
    await refused(
      mergeFile({ project: at('ours'), path: at('part'), author }, quiet),
      /in this project it is a category/,
    )
  })
})
