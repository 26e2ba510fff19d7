import { readFile, stat } from 'node:fs/promises'
import { InputError } from '../core/errors.ts'
import { atPath, explainFault } from './faults.ts'

const MAX_FILE_MEGABYTES = 500
const LONGEST_QUOTE = 60

/** Throws a failure to read `path` again, in words that the user can act on. */
export function failToRead(path: string, error: NodeJS.ErrnoException): never {
  const explained = explainFault(error, path)
  throw explained === error ? new InputError(`${path}: it cannot be read (${error.message}).`) : explained
}

export async function readBytes(path: string): Promise<Buffer> {
  const { size } = await stat(path).catch((error) => failToRead(path, error))
  if (size > MAX_FILE_MEGABYTES * 1e6) {
    throw new InputError(`${path}: a file may hold at most ${MAX_FILE_MEGABYTES} MB. Split it into several.`)
  }
  return readFile(path).catch((error) => failToRead(path, error))
}

export function readText(path: string): Promise<string> {
  return atPath(path, async () => new TextDecoder('utf-8', { fatal: true }).decode(await readBytes(path)))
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
