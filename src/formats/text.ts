import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js'
import { isUtf8 } from 'node:buffer'
import { readFile, stat } from 'node:fs/promises'
import { InputError } from '../core/errors.ts'
import { LIMITS } from '../core/limits.ts'
import { splitLines } from '../core/text/lines.ts'
import { explainFault } from './faults.ts'

export { quote } from '../core/text/quote.ts'

/** Throws a failure to read `path` again, in words that the user can act on. */
export function failToRead(path: string, error: NodeJS.ErrnoException): never {
  const explained = explainFault(error, path)
  throw explained === error ? new InputError(`${path}: it cannot be read (${error.message}).`) : explained
}

export async function readBytes(path: string): Promise<Buffer> {
  const { size } = await stat(path).catch((error) => failToRead(path, error))
  if (size > LIMITS.fileBytes) {
    throw new InputError(`${path}: a file may hold at most ${LIMITS.fileBytes / 1e6} MB. Split it into several.`)
  }
  return readFile(path).catch((error) => failToRead(path, error))
}

/** Names the encoding of a file that has no byte order mark. */
type EncodingOf = (bytes: Uint8Array) => string | undefined

/** UTF-8, or UTF-16 with a byte order mark. */
export async function readText(path: string, encodingOf?: EncodingOf): Promise<string> {
  const bytes = await readBytes(path)
  const text = legacyHookDecode(bytes, encodingOf?.(bytes))
  const refuseAt = (character: string, message: string): void => {
    const at = text.indexOf(character)
    if (at >= 0) throw new InputError(`${path}, line ${splitLines(text.slice(0, at), path).length}: ${message}`)
  }
  if (!isUtf8(bytes)) refuseAt('\uFFFD', `this is not UTF-8 text, or it is cut short. Save it again as UTF-8.`)
  refuseAt('\0', `this is not UTF-8 text, or it has a stray NUL character. Save it again as UTF-8.`)
  return text
}

/** With one kind of line break. */
export const readWithLineFeeds = async (path: string, encodingOf?: EncodingOf): Promise<string> =>
  splitLines(await readText(path, encodingOf), path).join('\n')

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
  return splitLines(await readText(path), path).flatMap((raw, index) => {
    const text = raw.trim()
    const number = index + 1
    return text
      ? { text, number, fault: (message: string) => new InputError(`${path}, line ${number}: ${message}`) }
      : []
  })
}
