import Database from 'better-sqlite3'
import { mkdirSync } from 'node:fs'
import { join } from 'node:path'
import { InputError } from '../../core/errors.ts'
import { atPath } from '../../formats/faults.ts'
import { isProject, PROJECT_FILE } from './folder.ts'
import { MIGRATIONS } from './migrations.ts'

export type Store = Database.Database

/** "GRWK", in the file's header. */
const APPLICATION_ID = 0x4752574b
/** Longer than a large import holds the write lock. Only workers and commands write, so the page never waits. */
const WAIT_FOR_WRITER_MS = 120_000

/**
 * Runs `work` on the project in `folder`, brought up to date. Opening is cheap, and a project that is
 * closed between calls is one whole file, safe to copy.
 */
export function withStore<T>(
  folder: string,
  work: (store: Store) => T | Promise<T>,
  { create = false } = {},
): Promise<T> {
  if (!create && !isProject(folder)) {
    const cure = 'Choose a project folder, or make one by importing data.'
    return Promise.reject(new InputError(`${folder}: this is not a project, as it holds no ${PROJECT_FILE}. ${cure}`))
  }
  const file = join(folder, PROJECT_FILE)
  return atPath(file, async () => {
    if (create) mkdirSync(folder, { recursive: true })
    const store = new Database(file, { timeout: WAIT_FOR_WRITER_MS })
    try {
      const version = checkedVersion(store)
      store.pragma('journal_mode = WAL')
      store.pragma('synchronous = FULL')
      store.pragma('foreign_keys = ON')
      if (version < MIGRATIONS.length) migrate(store)
      return await work(store)
    } finally {
      store.close()
    }
  })
}

/** Only reads, so a file that is refused stays as it was. */
function checkedVersion(store: Store): number {
  const { version, application, tables } = store
    .prepare(
      `SELECT user_version AS version, application_id AS application, (SELECT count(*) FROM sqlite_schema) AS tables
       FROM pragma_user_version, pragma_application_id`,
    )
    .get() as Record<string, number>
  if (version > MIGRATIONS.length) {
    throw new InputError(
      `${store.name}: this project comes from a newer Groundwork (format ${version}; this one reads up to ${MIGRATIONS.length}). Update Groundwork to open it.`,
    )
  }
  if (tables > 0 && application !== APPLICATION_ID)
    throw new InputError(`${store.name}: this database is not a Groundwork project. Choose another folder.`)
  return version
}

function migrate(store: Store): void {
  write(store, () => {
    // Asked again under the lock: another program may have got here first.
    for (const migration of MIGRATIONS.slice(checkedVersion(store))) store.exec(migration)
    store.pragma(`application_id = ${APPLICATION_ID}`)
    store.pragma(`user_version = ${MIGRATIONS.length}`)
  })
}

/** All of `work` or none of it. Takes the lock first, so two writers queue and neither fails. */
export function write<T>(store: Store, work: () => T): T {
  return store.transaction(work).immediate()
}
