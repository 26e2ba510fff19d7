// What it takes for a file to outlast a crash or a power cut.
import { hash, randomUUID } from 'node:crypto'
import { appendFileSync, closeSync, constants, copyFileSync, fsyncSync, mkdirSync, openSync, renameSync } from 'node:fs'
import { chmod, copyFile, open, readdir, rename, rm, stat } from 'node:fs/promises'
import { hostname } from 'node:os'
import { dirname, join, resolve } from 'node:path'

/** A new name is only safe once the folder that holds it is. */
export function syncFolder(path: string): void {
  try {
    const folder = openSync(path, 'r')
    try {
      fsyncSync(folder)
    } finally {
      closeSync(folder)
    }
  } catch (error) {
    // Windows, and some shared disks, cannot sync a folder.
    if (['EIO', 'ENOSPC'].includes((error as NodeJS.ErrnoException).code!)) throw error
  }
}

export async function syncFile(path: string): Promise<void> {
  const file = await open(path, process.platform === 'win32' ? 'r+' : 'r')
  await file.sync().finally(() => file.close())
}

const OWNER_WRITES = 0o200

/** The copy is writable even if the original is not: a take may yet have to be sealed, and Windows syncs no other. */
export async function copyWritable(from: string, to: string): Promise<void> {
  await copyFile(from, to, constants.COPYFILE_FICLONE)
  const { mode } = await stat(to)
  if (!(mode & OWNER_WRITES)) await chmod(to, mode | OWNER_WRITES)
}

/** Replaces a file that has hard links by a copy of its own, made at `draft`. */
export function unlinkFromOthers(path: string, draft: string): void {
  copyFileSync(path, draft, constants.COPYFILE_FICLONE)
  appendFileSync(draft, '', { flush: true })
  renameSync(draft, path)
  syncFolder(dirname(path))
}

/** With any folders above it. */
export function makeFolder(path: string): void {
  const first = mkdirSync(path, { recursive: true })
  if (first)
    for (let made = resolve(path); made.length >= resolve(first).length; made = dirname(made)) syncFolder(dirname(made))
}

const DRAFT_PREFIX = `.groundwork-${hash('sha256', hostname()).slice(0, 8)}-`

const draftIn = (folder: string): string => join(folder, `${DRAFT_PREFIX}${process.pid}-${randomUUID()}.tmp`)

/** Lends `work` a free path in `folder`, and then removes whatever is still there. */
export async function withDraft<T>(folder: string, work: (draft: string) => Promise<T>): Promise<T> {
  const draft = draftIn(folder)
  try {
    return await work(draft)
  } finally {
    await rm(draft, { recursive: true, force: true }).catch(() => {})
  }
}

function hasEnded(pid: number): boolean {
  try {
    return !process.kill(pid, 0)
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'ESRCH'
  }
}

/** Those of programs on this machine that were killed. It never fails: litter must not stop the work in hand. */
export async function removeOldDrafts(folder: string): Promise<void> {
  for (const name of await readdir(folder).catch(() => [])) {
    if (name.startsWith(DRAFT_PREFIX) && hasEnded(parseInt(name.slice(DRAFT_PREFIX.length))))
      // Moved first: should its writer live after all, as in a container, that fails and publishes no half.
      await withDraft(folder, (draft) => rename(join(folder, name), draft)).catch(() => {})
  }
}
