// Whether a database is a project that this version can use, and bringing it up to date.
import Database from 'better-sqlite3'
import { InputError } from '../../core/errors.ts'
import { quote } from '../../core/text/quote.ts'
import { damagedProject, hasCode } from '../../formats/faults.ts'
import { MIGRATIONS } from './migrations.ts'

/** "GRWK", in the file's header. */
const APPLICATION_ID = 0x4752574b

const setting = (store: Database.Database, name: string): number => store.pragma(name, { simple: true }) as number

/** Its indexes, and the columns of its tables. */
function partsOf(store: Database.Database): Set<string> {
  const indexes = `SELECT name FROM sqlite_schema WHERE type = 'index' AND sql IS NOT NULL`
  const columns = `SELECT tables.name || '.' || columns.name
    FROM sqlite_schema AS tables, pragma_table_info(tables.name) AS columns WHERE tables.type = 'table'`
  return new Set(store.prepare(`${columns} UNION ALL ${indexes}`).pluck().all() as string[])
}

/** The schema last found sound. A project is opened for every call, and its schema seldom changes. */
let lastSound: string | undefined

function checkParts(store: Database.Database, version: number): void {
  const rows = store.prepare('SELECT name, sql FROM sqlite_schema WHERE sql IS NOT NULL').raw().all() as string[][]
  const schema = JSON.stringify([version, rows])
  if (schema === lastSound) return
  // Those would run someone else's code at each read or edit. A view runs only for whoever asks for it by name.
  const [program] = rows.find(([, sql]) => !/^CREATE (TABLE|VIEW|(UNIQUE )?INDEX) /.test(sql)) ?? []
  if (program !== undefined) {
    throw new InputError(
      `${store.name}: this project holds a trigger or virtual table that Groundwork did not make, ${quote(program)}. Drop it with an SQLite tool.`,
    )
  }
  const model = new Database(':memory:').exec(MIGRATIONS.slice(0, version).join(';'))
  const [expected, parts] = [partsOf(model), partsOf(store)]
  model.close()
  const missing = [...expected].find((part) => !parts.has(part))
  if (missing) throw damagedProject(store.name, `it lacks ${missing}`)
  lastSound = schema
}

/** Only reads, so a file that is refused stays as it was. */
export function isUpToDate(store: Database.Database): boolean {
  store.pragma('trusted_schema = OFF')
  return store.transaction(() => {
    const version = setting(store, 'user_version')
    const isBlank = version === 0 && !store.prepare('SELECT 1 FROM sqlite_schema').get()
    if (isBlank) return false
    if (version > MIGRATIONS.length) {
      throw new InputError(
        `${store.name}: this project comes from a newer Groundwork (format ${version}; this one reads up to ${MIGRATIONS.length}). Update Groundwork to open it.`,
      )
    }
    if (version < 1 || setting(store, 'application_id') !== APPLICATION_ID)
      throw new InputError(`${store.name}: this database is not a Groundwork project. Choose another folder.`)
    checkParts(store, version)
    return version === MIGRATIONS.length
  })()
}

/** All the way, or not at all. */
export function migrate(store: Database.Database): void {
  // Otherwise a migration that rebuilds a table would delete, with the old one, every row that refers to it.
  store.pragma('foreign_keys = OFF')
  const run = store.transaction(() => {
    // Asked again under the lock: another program may have got here first.
    if (isUpToDate(store)) return
    for (const migration of MIGRATIONS.slice(setting(store, 'user_version'))) store.exec(migration)
    const orphan = store.prepare('PRAGMA foreign_key_check').pluck().get()
    if (orphan) throw damagedProject(store.name, `a row of ${orphan} refers to nothing`)
    store.pragma(`application_id = ${APPLICATION_ID}`)
    store.pragma(`user_version = ${MIGRATIONS.length}`)
  })
  try {
    run.immediate()
  } catch (error) {
    const doesNotFit = hasCode(error, 'SQLITE_ERROR', 'SQLITE_CONSTRAINT')
    throw doesNotFit
      ? damagedProject(store.name, `it cannot be brought up to date: ${(error as Error).message}`)
      : error
  }
}
