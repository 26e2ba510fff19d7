import { InputError } from '../errors.ts'
import { LIMITS } from '../limits.ts'
import { splitLines } from '../text/lines.ts'
import { grouped } from '../text/quote.ts'

/** Where a piece of text starts. Lines and columns count from 1; a form outside any file has no line. */
export interface Place {
  name: string
  line?: number
  column: number
}

export interface Line {
  text: string
  place: Place
}

/** The error for a fault `offset` characters into `source`, which may run over several lines. */
export function faultAt(source: Line, offset: number, message: string): InputError {
  const { name, line, column } = placeIn(source, offset)
  return new InputError(`${name}${line === undefined ? '' : `, line ${line}`}, column ${column}: ${message}`)
}

function placeIn({ text, place }: Line, offset: number): Place {
  const before = text.slice(0, offset).split('\n')
  if (place.line === undefined || before.length === 1) return { ...place, column: place.column + offset }
  return { name: place.name, line: place.line + before.length - 1, column: before.at(-1)!.length + 1 }
}

export function requireShort(source: Line): void {
  if (source.text.length <= LIMITS.formCharacters) return
  throw faultAt(
    source,
    0,
    `this has more than ${grouped(LIMITS.formCharacters)} characters. Simplify it, or check its brackets.`,
  )
}

export function slice(source: Line, start: number, end?: number): Line {
  return { text: source.text.slice(start, end), place: placeIn(source, start) }
}

/** Every line of a file, with `//` comments and trailing space taken off. */
export function linesOf({ name, text }: { name: string; text: string }): Line[] {
  return splitLines(text.replace(/^\uFEFF/, ''), name).map((line, index) => ({
    text: line.replace(/(?<!:)\/\/.*/, '').trimEnd(),
    place: { name, line: index + 1, column: 1 },
  }))
}
