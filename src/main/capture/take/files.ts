// Where a project keeps its takes. Every path of one comes from here, so none can lead outside the project.
import { existsSync, readdirSync, statfsSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { InputError } from '../../../core/errors.ts'
import { quote } from '../../../core/text/quote.ts'
import { FileBytes } from '../../../formats/recordings/bytes.ts'
import { isPlain, requirePlain, TAKES_FOLDER } from '../../store/folder.ts'
import { isBeingWritten } from './claim.ts'

/** It is part of a file's name. */
export const TAKE_ID = /^[\w-]{1,200}$/

export const takesFolder = (project: string): string => requirePlain(join(project, TAKES_FOLDER), 'folder')

/** How every take starts: MCAP's magic, then a header that names the profile and our library. */
const OPENING = Buffer.from('\x89MCAP0\r\n\x01\x16\0\0\0\0\0\0\0\x04\0\0\0ros1\x0a\0\0\0groundwork', 'latin1')

/** A hard link to any other file would let that travel on in a hand-over. */
function isSharedTake(path: string): boolean {
  if (isPlain(path) || !isPlain(path, 'shared file')) return false
  const file = new FileBytes(path)
  try {
    return file.subarray(0, OPENING.length).equals(OPENING)
  } finally {
    file.close()
  }
}

export function takePath(project: string, id: string): string {
  if (!TAKE_ID.test(id))
    throw new InputError(`${project}: a take's id, ${quote(id)}, names no file. Restore the project from a copy.`)
  const path = join(takesFolder(project), `${id}.mcap`)
  return isSharedTake(path) ? path : requirePlain(path)
}

/** For reading. */
export function existingTakePath(project: string, id: string): string {
  const path = takePath(project, id)
  if (existsSync(path)) return path
  throw new InputError(
    `${path}: this recording is missing. Put it back from a backup, or merge a hand-over that holds it.`,
  )
}

/** The ids of the takes that have a file with this ending. What could lead outside is passed over. */
export function takesWith(project: string, ending: string): string[] {
  const folder = join(project, TAKES_FOLDER)
  const isOwn = (name: string): boolean =>
    isPlain(join(folder, name), name.endsWith('.mcap') ? 'file' : 'shared file') || isSharedTake(join(folder, name))
  return (existsSync(folder) && isPlain(folder, 'folder') ? readdirSync(folder) : [])
    .filter((name) => name.endsWith(ending) && isOwn(name))
    .map((name) => name.slice(0, -ending.length))
    .filter((id) => TAKE_ID.test(id))
}

/** The ids of the files that nobody is writing and the store does not know, the oldest first. */
export function strayTakes(project: string, isKnown: (id: string) => unknown): string[] {
  const age = (id: string): number => statSync(takePath(project, id), { throwIfNoEntry: false })?.mtimeMs ?? 0
  const strays = takesWith(project, '.mcap').filter((id) => !isKnown(id) && !isBeingWritten(takePath(project, id)))
  const ages = new Map(strays.map((id) => [id, age(id)]))
  return strays.sort((a, b) => ages.get(a)! - ages.get(b)!)
}

export function freeBytes(folder: string): number | null {
  try {
    const { bavail, bsize } = statfsSync(folder)
    return bavail * bsize
  } catch {
    return null
  }
}
