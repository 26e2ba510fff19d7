import { InputError } from '../core/errors.ts'

const NOT_ALLOWED = 'permission was denied. Change its permissions, or choose another place.'
const FULL = 'the disk is full. Free some space and try again.'
const DAMAGED = 'the project is damaged. Restore it from a copy.'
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
  ['EROFS', NOT_ALLOWED],
  ['ENOSPC', FULL],
  ['EDQUOT', FULL],
  ['ERR_ENCODING', 'this is not UTF-8 text, or it is cut short. Save it again as UTF-8.'],
  ['SQLITE_FULL', FULL],
  ['SQLITE_READONLY', NOT_ALLOWED],
  ['SQLITE_CANTOPEN', NOT_ALLOWED],
  ['SQLITE_IOERR', 'the disk could not be read or written. Check that it is connected and has space.'],
  ['SQLITE_BUSY', 'another program is writing to this project. Try again when it has finished.'],
  ['SQLITE_CORRUPT', DAMAGED],
  ['SQLITE_NOTADB', DAMAGED],
])

/** A fault of the disk at `path` as a message with its cure. Any other error is given back as it is. */
export function explainFault(error: unknown, path: string): unknown {
  // SQLite's extended codes add a third part: SQLITE_IOERR_WRITE.
  const cure = CURES.get(
    String((error as NodeJS.ErrnoException).code)
      .split('_', 2)
      .join('_'),
  )
  return cure ? new InputError(`${path}: ${cure}`) : error
}

export async function atPath<T>(path: string, work: () => T | Promise<T>): Promise<T> {
  try {
    return await work()
  } catch (error) {
    throw explainFault(error, path)
  }
}
