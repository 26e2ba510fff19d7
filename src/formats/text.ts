import { readFile, stat } from 'node:fs/promises'
import { InputError } from '../core/errors.ts'

const MAX_FILE_MEGABYTES = 500
const LONGEST_QUOTE = 60

const FILE_FAULTS = new Map([
  ['ENOENT', 'there is no such file or folder. Check the path.'],
  ['ENOTDIR', 'there is no such file or folder. Check the path.'],
  ['EISDIR', 'this is a folder. Name a file in it.'],
  ['EACCES', 'you may not read this. Change its permissions.'],
  ['ERR_ENCODING_INVALID_ENCODED_DATA', 'this is not UTF-8 text, or it is cut short. Save it again as UTF-8.'],
])

/** Throws a failure to read `path` again, in words that the user can act on. */
export function failToRead(path: string, error: NodeJS.ErrnoException): never {
  throw new InputError(`${path}: ${FILE_FAULTS.get(error.code ?? '') ?? `it cannot be read (${error.message}).`}`)
}

export async function readText(path: string): Promise<string> {
  const { size } = await stat(path).catch((error) => failToRead(path, error))
  if (size > MAX_FILE_MEGABYTES * 1e6) {
    throw new InputError(`${path}: a file may hold at most ${MAX_FILE_MEGABYTES} MB. Split it into several.`)
  }
  return readFile(path)
    .then((bytes) => new TextDecoder('utf-8', { fatal: true }).decode(bytes))
    .catch((error) => failToRead(path, error))
}

export interface Line {
  /** Without the white space at either end. */
  text: string
  /** Counted from 1. */
  number: number
  /** An error that names this line. */
  fault(message: string): InputError
}

/** The lines of a file that are not blank. */
export async function readLines(path: string): Promise<Line[]> {
  return (await readText(path)).split(/\r\n?|\n/).flatMap((raw, index) => {
    const text = raw.trim()
    const number = index + 1
    return text
      ? { text, number, fault: (message: string) => new InputError(`${path}, line ${number}: ${message}`) }
      : []
  })
}

/** A value as a message shows it. */
export function quote(value: unknown): string {
  const text = typeof value === 'number' ? String(value) : JSON.stringify(value)
  return text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}…` : text
}
