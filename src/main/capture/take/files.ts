import { randomBytes } from 'node:crypto'
import { existsSync, readdirSync, readFileSync, statfsSync, statSync } from 'node:fs'
import { writeFile } from 'node:fs/promises'
import { hostname } from 'node:os'
import { dirname, join } from 'node:path'

export const takesFolder = (project: string): string => join(project, 'recordings')
export const takePath = (project: string, id: string): string => join(takesFolder(project), `${id}.mcap`)

/** Lies beside a take while it is written. It names the writer, and holds the space to finish in should the disk fill. */
export const claimPath = (take: string): string => `${take}.open`

/** For the index of an hour's take, and the project's own log. */
const RESERVE_BYTES = 20 << 20
const BLOCK_BYTES = 1 << 20
/** A process number may be used again, and one on another machine cannot be checked: a writer also has to write. */
const SILENCE_MS = 10 * 60_000

export async function claim(take: string): Promise<void> {
  // Starting with less would use up what the last full disk left for the project.
  if ((freeBytes(dirname(take)) ?? Infinity) < 3 * RESERVE_BYTES) throw Object.assign(new Error(), { code: 'ENOSPC' })
  // Random, so that no file system can compress it away.
  const filling = Array<Buffer>(RESERVE_BYTES / BLOCK_BYTES).fill(randomBytes(BLOCK_BYTES))
  return writeFile(claimPath(take), [`${process.pid} ${hostname()}\n`, ...filling])
}

export function isBeingWritten(take: string): boolean {
  try {
    const [, pid, host] = /^(\d+) (.*)\n/.exec(readFileSync(claimPath(take)).toString('utf8', 0, 300))!
    if (host === hostname()) process.kill(Number(pid), 0)
    const { mtimeMs } = statSync(take, { throwIfNoEntry: false }) ?? statSync(claimPath(take))
    return Date.now() - mtimeMs < SILENCE_MS
  } catch (error) {
    // The writer is another user's.
    return (error as NodeJS.ErrnoException).code === 'EPERM'
  }
}

/** The ids of the files that nobody is writing and the store does not know, the oldest first. */
export function strayTakes(project: string, isKnown: (id: string) => unknown): string[] {
  const names = existsSync(takesFolder(project)) ? readdirSync(takesFolder(project)) : []
  const age = (id: string): number => statSync(takePath(project, id), { throwIfNoEntry: false })?.mtimeMs ?? 0
  return names
    .flatMap((name) => /^([\w-]+)\.mcap$/.exec(name)?.[1] ?? [])
    .filter((id) => !isKnown(id) && !isBeingWritten(takePath(project, id)))
    .sort((a, b) => age(a) - age(b))
}

export function freeBytes(folder: string): number | null {
  try {
    const { bavail, bsize } = statfsSync(folder)
    return bavail * bsize
  } catch {
    return null
  }
}
