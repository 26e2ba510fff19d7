// Projects to do harm to, and what must hold of them afterwards.
import Database from 'better-sqlite3'
import { hash } from 'node:crypto'
import { cpSync, existsSync, readdirSync, readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { expect } from 'vitest'
import { shelveTakes } from '../../src/main/capture/intake.ts'
import { withStore } from '../../src/main/store/database.ts'
import { isProject } from '../../src/main/store/folder.ts'
import { MIGRATIONS } from '../../src/main/store/migrations.ts'
import { importCorpora } from '../../src/main/transfer.ts'
import { demonstration } from '../scratch.ts'

export const quiet = () => {}
export const author = 'labeller'

/** As the first release left it: labels, a bin, two takes, models and an experiment. */
const RELEASED = join(import.meta.dirname, '../fixtures/0.1.0/project')
export const [RECORDED_TAKE, INGESTED_TAKE] = [
  'e3fd6d1d-93ee-4fc9-aa77-90c4c09684c9',
  'f37ef50e7d68fffdc5dda4aeb6d26a8c',
]
export const takeFile = (project: string, id: string) => join(project, 'recordings', `${id}.mcap`)
export const RECORDING = takeFile(RELEASED, RECORDED_TAKE)

export function copyOf(from: string, to: string) {
  rmSync(to, { recursive: true, force: true })
  if (existsSync(from)) cpSync(from, to, { recursive: true })
  return to
}

export const releasedProject = (path: string) => copyOf(RELEASED, path)

export const corpus = (name: string, count: number) =>
  Array.from({ length: count }, (_, at) => demonstration(`${name}${at}`, `take block number ${at}`))

export async function importInto(project: string, examples) {
  await importCorpora(project, [{ name: 'data', kind: 'import', examples }], quiet)
  return project
}

/** Behind the product's back. */
export function inDatabase<T>(project: string, use: (database: Database.Database) => T) {
  const database = new Database(join(project, 'project.sqlite'))
  try {
    return use(database)
  } finally {
    database.close()
  }
}

/** The demonstrations of `source`, in a project of an earlier version. */
export function olderProject(source: string, project: string, version: number) {
  copyOf(source, project)
  rmSync(join(project, 'project.sqlite'))
  inDatabase(project, (database) => {
    const applicationId = inDatabase(source, (other) => other.pragma('application_id', { simple: true }))
    database.exec(MIGRATIONS.slice(0, version).join(';'))
    database.exec(
      `PRAGMA user_version = ${version}; PRAGMA application_id = ${applicationId}; PRAGMA journal_mode = WAL`,
    )
    database.prepare('ATTACH ? AS source').run(join(source, 'project.sqlite'))
    for (const table of ['sessions', 'demonstrations', 'sentences'])
      database.exec(`INSERT INTO main.${table} SELECT * FROM source.${table}`)
  })
  return project
}

export function expectSound(database: Database.Database) {
  expect(database.pragma('integrity_check', { simple: true })).toBe('ok')
  expect(database.pragma('foreign_key_check')).toEqual([])
}

/** What the user put in, without the ids and dates that differ from run to run. */
export function contentOf(database: Database.Database) {
  const column = (sql: string) => database.prepare(sql).pluck().all()
  const digest = (sql: string) => `${column(sql).length} rows, ${hash('sha256', column(sql).join('\n')).slice(0, 12)}`
  return {
    demonstrations: digest('SELECT body FROM demonstrations ORDER BY position'),
    sentences: digest(`SELECT search_text FROM sentences ORDER BY position`),
    sessions: column('SELECT name FROM sessions ORDER BY name'),
    takes: column('SELECT id FROM takes ORDER BY id') as string[],
    models: digest('SELECT file FROM models ORDER BY position'),
    history: column(
      'SELECT count(*) FROM steps UNION ALL SELECT count(*) FROM bin UNION ALL SELECT count(*) FROM runs',
    ),
  }
}

export const NO_CONTENT = contentOf(new Database(':memory:').exec(MIGRATIONS.join(';')))

/** Opens the project as the workbench does, checks it, and gives its content. One that was never made has none. */
export async function reopen(project: string) {
  if (!isProject(project)) return NO_CONTENT
  await shelveTakes(project)
  const content = await withStore(project, (store) => (expectSound(store), contentOf(store)))
  expect(content.takes.filter((id) => !existsSync(takeFile(project, id)))).toEqual([])
  return content
}

/** All that is in a project beyond its database and the files of its takes. */
export function litterIn(project: string) {
  const takes = inDatabase(project, contentOf).takes.map((id) => takeFile('', id))
  const expected = new Set(['project.sqlite', 'recordings', ...takes])
  return (readdirSync(project, { recursive: true }) as string[]).filter((name) => !expected.has(name))
}

/** Every file below `folder`, with a digest of its bytes. */
export const filesIn = (folder: string) =>
  Object.fromEntries(
    readdirSync(folder, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map((entry) => join(entry.parentPath, entry.name))
      .map((path) => [path.slice(folder.length + 1), hash('sha256', readFileSync(path))]),
  )
