// SQLite cannot read a project without writing an index beside it. Where it may not, it reads a copy in memory.
import Database from 'better-sqlite3'
import { readFileSync, statSync } from 'node:fs'
import { isUpToDate, migrate } from './schema.ts'

/** The two bytes of the header that ask for a write-ahead log, and the value that asks for none. */
const [LOG_MODE_AT, NO_LOG] = [18, 1]

const LOGS = ['-wal', '-journal']

function stampOf(file: string): string {
  const stats = ['', ...LOGS].map((suffix) => statSync(file + suffix, { throwIfNoEntry: false }))
  return JSON.stringify([file, stats.map((each) => each && [each.ino, each.size, each.mtimeMs])])
}

function bytesOf(file: string): Buffer {
  if (!LOGS.some((suffix) => statSync(file + suffix, { throwIfNoEntry: false })?.size)) return readFileSync(file)
  // A log holds the latest changes. Whoever wrote it also left the index.
  const store = new Database(file, { readonly: true })
  try {
    return store.serialize()
  } finally {
    store.close()
  }
}

function load(file: string): Database.Database {
  const bytes = bytesOf(file)
  bytes.subarray(LOG_MODE_AT, LOG_MODE_AT + 2).fill(NO_LOG)
  const open = (content: Buffer, readonly: boolean): Database.Database =>
    // Messages name a store's file.
    Object.create(new Database(content, { readonly }), { name: { value: file } })
  const store = open(bytes, true)
  if (isUpToDate(store)) return store
  const older = open(bytes, false)
  migrate(older)
  return open(older.serialize(), true)
}

let last: { stamp: string; store: Database.Database } | undefined

/** Read-only and up to date. It is kept for the next call, so do not close it. */
export function snapshotOf(file: string): Database.Database {
  // Asked again after loading, since a user who may write could have done so meanwhile.
  for (let stamp = stampOf(file); stamp !== last?.stamp; stamp = stampOf(file)) last = { stamp, store: load(file) }
  return last.store
}
