import { InputError } from '../errors.ts'
import { LIMITS } from '../limits.ts'
import { grouped } from './quote.ts'

/** At any kind of line break. `name` is what a message calls the file. */
export function splitLines(text: string, name: string): string[] {
  const lines = text.split(text.includes('\r') ? /\r\n?|\n/ : '\n', LIMITS.fileLines + 1)
  if (lines.length <= LIMITS.fileLines) return lines
  throw new InputError(`${name}: a file may hold at most ${grouped(LIMITS.fileLines)} lines. Split it into several.`)
}
