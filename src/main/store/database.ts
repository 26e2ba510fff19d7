import Database from 'better-sqlite3'
import { existsSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { InputError } from '../../core/errors.ts'
import { atPath, damagedProject, explainFault, hasCode } from '../../formats/faults.ts'
import { FileBytes } from '../../formats/recordings/bytes.ts'
import { makeFolder } from '../disk.ts'
import { BEING_MADE, canWrite, isProject, PROJECT_FILE, projectGone, readOnlyProject, requirePlain } from './folder.ts'
import { isUpToDate, migrate } from './schema.ts'
import { snapshotOf } from './snapshot.ts'

export type Store = Database.Database

/** Longer than a large import holds the write lock. Only workers and commands write, so the page never waits. */
const WAIT_FOR_WRITER_MS = 120_000
const RETRY_MS = 10
const PAGE_BYTES = 4096
/** Ends a journal that names another file, which SQLite would then open and delete. Ours never do. */
const JOURNAL_POINTER = Buffer.from('d9d505f920a163d7', 'hex')

/**
 * Runs `work` on the project in `folder`, brought up to date. Opening is cheap, and a project that is
 * closed between calls is one whole file, safe to copy. In a read-only folder or on a full disk, only a write fails.
 */
export function withStore<T>(
  folder: string,
  work: (store: Store) => T | Promise<T>,
  { create = false } = {},
): Promise<T> {
  const file = join(folder, PROJECT_FILE)
  return atPath(file, async () => {
    if (!create && !isProject(folder)) {
      const cure = 'Choose a project folder, or make one by importing data.'
      throw new InputError(`${folder}: this is not a project, as it holds no ${PROJECT_FILE}. ${cure}`)
    }
    const { store, refusal } = await open(file)
    try {
      const { ino } = statSync(file)
      const result = await work(store)
      const isGone = statSync(file, { throwIfNoEntry: false })?.ino !== ino
      if (isGone && !refusal && store.prepare('SELECT total_changes()').pluck().get()) throw projectGone(folder)
      return result
    } catch (error) {
      if (refusal && hasCode(error, 'SQLITE_READONLY')) throw refusal
      const isOurs = ['InputError', 'Cancelled'].includes((explainFault(error, file) as Error).name)
      // What is stored is trusted until something trips over it.
      if (!isOurs) (await import('./stored-json.ts')).checkStoredJson(store)
      throw error
    } finally {
      if (!refusal) store.close()
    }
  })
}

/** All of `work` or none of it. Takes the lock first, so two writers queue and neither fails. */
export function write<T>(store: Store, work: () => T): T {
  return store.transaction(work).immediate()
}

const statements = new WeakMap<Store, Map<string, Database.Statement>>()

/** For a statement that a job runs for every row: preparing it costs more than running it. */
export function prepared(store: Store, sql: string): Database.Statement {
  const known = statements.get(store) ?? statements.set(store, new Map()).get(store)!
  return known.get(sql) ?? known.set(sql, store.prepare(sql)).get(sql)!
}

/** `refusal` says why the store is read-only, if it is. */
async function open(file: string): Promise<{ store: Store; refusal?: unknown }> {
  const folder = dirname(file)
  checkFiles(file)
  if (!isProject(folder)) {
    makeFolder(folder)
    writeFileSync(file + BEING_MADE, '')
    return { store: await openToWrite(file) }
  }
  try {
    if (canWrite(folder)) return { store: await openToWrite(file) }
  } catch (error) {
    if (!hasCode(error, 'SQLITE_FULL', 'SQLITE_IOERR', 'SQLITE_CANTOPEN', 'SQLITE_READONLY')) throw error
    return { store: snapshotOf(file), refusal: error }
  }
  return { store: snapshotOf(file), refusal: readOnlyProject(folder) }
}

/** What SQLite would follow out of the folder, or pass over in silence. */
function checkFiles(file: string): void {
  requirePlain(file, 'shared file')
  for (const suffix of ['-wal', '-shm', '-journal', BEING_MADE]) requirePlain(file + suffix)
  if (endsWithPointer(`${file}-journal`))
    throw new InputError(`${file}-journal: Groundwork did not write this, and it names another file. Remove it.`)
  if (!existsSync(file) || existsSync(file + BEING_MADE)) return
  const { size } = statSync(file)
  // A log completes a page that a full disk cut short.
  if (size === 0 || (size % PAGE_BYTES > 0 && !existsSync(`${file}-wal`)))
    throw damagedProject(file, 'its file is cut short')
}

function endsWithPointer(path: string): boolean {
  let journal: FileBytes | undefined
  try {
    journal = existsSync(path) ? new FileBytes(path) : undefined
    return !!journal?.subarray(Math.max(0, journal.size - JOURNAL_POINTER.length), journal.size).equals(JOURNAL_POINTER)
  } catch (error) {
    // Another program has just finished with it.
    if (hasCode(error, 'ENOENT')) return false
    throw error
  } finally {
    journal?.close()
  }
}

async function openToWrite(file: string): Promise<Store> {
  const store = new Database(file, { timeout: WAIT_FOR_WRITER_MS })
  try {
    const isCurrent = isUpToDate(store)
    // A blank database could be anyone's.
    if (!isCurrent && !store.pragma('user_version', { simple: true })) requirePlain(file)
    await turnOnLog(store)
    store.pragma('synchronous = FULL')
    // Without it, macOS leaves what was synced in the drive's cache.
    store.pragma('fullfsync = ON')
    if (!isCurrent) migrate(store)
    store.pragma('foreign_keys = ON')
    rmSync(file + BEING_MADE, { force: true })
    return store
  } catch (error) {
    store.close()
    throw error
  }
}

/** When two programs do this at once, to a new project or a backup, SQLite fails one without waiting. */
async function turnOnLog(store: Store): Promise<void> {
  const deadline = performance.now() + WAIT_FOR_WRITER_MS
  for (;;) {
    try {
      return void store.pragma('journal_mode = WAL')
    } catch (error) {
      if (!hasCode(error, 'SQLITE_BUSY') || performance.now() > deadline) throw error
      await setTimeout(RETRY_MS)
    }
  }
}
