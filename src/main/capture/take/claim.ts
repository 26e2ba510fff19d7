// A take's writer holds a lock on an empty file beside it. The system lifts the lock when the thread or the program
// ends, and not before: a writer that has crashed is known at once, and one that is only suspended is left alone.
// SQLite takes the lock, since Node has no call for it.
import Database from 'better-sqlite3'
import { randomBytes } from 'node:crypto'
import { existsSync, rmSync } from 'node:fs'
import { writeFile } from 'node:fs/promises'
import { hasCode } from '../../../formats/faults.ts'
import { isPlain } from '../../store/folder.ts'

export const CLAIM_ENDING = '.open'

export const claimPath = (take: string): string => take + CLAIM_ENDING
const reservePath = (take: string): string => `${take}.reserve`

/** Space to finish in should the disk fill: for the index of an hour's take, and the project's own log. */
export const RESERVE_BYTES = 20 << 20
const BLOCK_BYTES = 1 << 20

/** Call before the take's file is made. Gives the function that ends the claim. */
export function claim(take: string): () => void {
  const lock = new Database(claimPath(take))
  try {
    lock.exec('PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE')
  } catch (error) {
    lock.close()
    throw error
  }
  return () => {
    lock.close()
    removeClaim(take)
  }
}

export function isBeingWritten(take: string): boolean {
  let lock: Database.Database | undefined
  try {
    const path = claimPath(take)
    if (!existsSync(path) || !isPlain(path, 'shared file')) return false
    if (!['-journal', '-wal', '-shm'].every((ending) => isPlain(path + ending))) return false
    lock = new Database(path, { readonly: true, timeout: 0 })
    lock.pragma('schema_version')
    return false
  } catch (error) {
    // A claim that cannot be opened, and has not just gone, is another user's.
    return hasCode(error, 'SQLITE_BUSY') || (hasCode(error, 'SQLITE_CANTOPEN') && existsSync(claimPath(take)))
  } finally {
    lock?.close()
  }
}

export function reserveSpace(take: string): Promise<void> {
  // Random, so that no file system can compress it away.
  const filling = Array<Buffer>(RESERVE_BYTES / BLOCK_BYTES).fill(randomBytes(BLOCK_BYTES))
  return writeFile(reservePath(take), filling, { flag: 'wx' })
}

export function freeReserve(take: string): void {
  rmSync(reservePath(take), { force: true, recursive: true })
}

export function removeClaim(take: string): void {
  freeReserve(take)
  rmSync(claimPath(take), { force: true, recursive: true })
}
