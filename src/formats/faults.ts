import { InputError } from '../core/errors.ts'

const NOT_ALLOWED = 'permission was denied. Change its permissions, or choose another place.'
const FULL = 'the disk is full. Free some space and try again.'
const RESTORE = 'Restore it from a copy.'
const DAMAGED = `the project is damaged. ${RESTORE}`
const BAD_DISK = 'the disk could not be read or written. Check that it is connected and has space.'
const NOT_A_FOLDER = 'a part of this path is a file, not a folder. Choose another path.'

/** By the code that the system or SQLite gives. */
const CURES = new Map([
  ['ENOENT', 'there is no such file or folder. Check the path.'],
  ['EISDIR', 'this is a folder. Name a file.'],
  ['ENOTDIR', NOT_A_FOLDER],
  ['EEXIST', NOT_A_FOLDER],
  ['ENAMETOOLONG', 'the name is too long. Choose a shorter one.'],
  ['EACCES', NOT_ALLOWED],
  ['EPERM', NOT_ALLOWED],
  ['EROFS', 'this disk is read-only. Choose another place.'],
  ['ELOOP', 'a link in this path leads back to itself. Choose another path.'],
  ['EBUSY', 'another program has this open. Close it there, and try again.'],
  ['ENOTEMPTY', 'this folder holds other files. Name a new one.'],
  ['EFBIG', 'this disk cannot hold so large a file. Choose another disk.'],
  ['EIO', BAD_DISK],
  ['ENOSPC', FULL],
  ['EDQUOT', FULL],
  ['SQLITE_FULL', FULL],
  ['SQLITE_READONLY', NOT_ALLOWED],
  ['SQLITE_CANTOPEN', NOT_ALLOWED],
  ['SQLITE_IOERR_SHMSIZE', FULL],
  ['SQLITE_IOERR', BAD_DISK],
  ['SQLITE_BUSY', 'another program is writing to this project. Try again when it has finished.'],
  ['SQLITE_CORRUPT', DAMAGED],
  ['SQLITE_NOTADB', DAMAGED],
])

/** The whole code, then its family: SQLite's extended codes add a third part, as in SQLITE_IOERR_WRITE. */
function codesOf(error: unknown): string[] {
  const code = String((error as NodeJS.ErrnoException).code)
  return [code, code.split('_', 2).join('_')]
}

export const hasCode = (error: unknown, ...codes: string[]): boolean =>
  codesOf(error).some((code) => codes.includes(code))

/** A fault of the disk at `path` as a message with its cure. Any other error is given back as it is. */
export function explainFault(error: unknown, path: string): unknown {
  const cure = codesOf(error)
    .map((code) => CURES.get(code))
    .find(Boolean)
  return cure ? new InputError(`${path}: ${cure}`) : error
}

export const damagedProject = (file: string, detail: string): InputError =>
  new InputError(`${file}: the project is damaged (${detail}). ${RESTORE}`)

export async function atPath<T>(path: string, work: () => T | Promise<T>): Promise<T> {
  try {
    return await work()
  } catch (error) {
    throw explainFault(error, path)
  }
}
