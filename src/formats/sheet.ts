import iconv from 'iconv-lite'
import { chardet } from 'jschardet'
import { extname } from 'node:path'
import Papa from 'papaparse'
import { InputError } from '../core/errors.ts'
import { LIMITS } from '../core/limits.ts'
import { grouped } from '../core/text/quote.ts'
import { readWithLineFeeds } from './text.ts'

export interface Row {
  /** As a spreadsheet counts it. */
  number: number
  cells: string[]
}

export interface Table {
  header: string[]
  /** Those under the header that are not blank. */
  rows: Row[]
}

const EXCEL_CSV = 'windows-1252'
const DELIMITERS = [',', '\t', ';', '|']
/** A spreadsheet runs a cell that starts like this, unless an apostrophe comes first. */
const FORMULA = /^'*[=+\-@\t\r]/

export function printCsv(
  rows: (string | number | null)[][],
  { forSpreadsheets = true, newline = '\r\n' } = {},
): string {
  // Without the mark, Excel takes the file for its local code page.
  return `${forSpreadsheets ? '\uFEFF' : ''}${Papa.unparse(rows, { escapeFormulae: forSpreadsheets && FORMULA, newline })}${newline}`
}

const unescaped = (cell: string): string => (cell.startsWith("'") && FORMULA.test(cell) ? cell.slice(1) : cell)

/** Code pages are often mistaken for each other, so a guess counts only where it gives the same text as Excel's usual one. */
function asWindows1252(bytes: Uint8Array): string | undefined {
  const { encoding } = chardet.detect(bytes, {
    encodingEra: chardet.EncodingEra.MODERN_WEB,
    maxBytes: bytes.length + 1,
  })
  const isKnown = encoding && iconv.encodingExists(encoding)
  return isKnown && iconv.decode(bytes, encoding) === iconv.decode(bytes, EXCEL_CSV) ? EXCEL_CSV : undefined
}

export const readSavedText = (path: string): Promise<string> => readWithLineFeeds(path, asWindows1252)

type IsHeader = (cells: string[]) => boolean

const headerRow = (cells: string[][], isHeader: IsHeader): number =>
  cells.slice(0, LIMITS.titleRows + 1).findIndex(isHeader)

const tooLarge = (path: string): InputError =>
  new InputError(`${path}: a table may hold at most ${grouped(LIMITS.tableCells)} cells. Split it into several.`)

/** Split at the first delimiter that gives a header, if any does. */
async function readDelimited(path: string, isHeader: IsHeader): Promise<string[][][]> {
  const text = await readSavedText(path)
  for (const delimiter of DELIMITERS) {
    const split = (preview: number): Papa.ParseResult<string[]> =>
      Papa.parse(text, { delimiter, newline: '\n', preview })
    // A quoted cell may hold many delimiters, so this bound is loose. The exact one follows.
    for (let at = 0, count = 0; (at = text.indexOf(delimiter, at) + 1);)
      if (++count > 3 * LIMITS.tableCells) throw tooLarge(path)
    if (headerRow(split(LIMITS.titleRows + 1).data, isHeader) < 0) continue
    const { data, errors } = split(0)
    if (errors.length === 0) return [data]
    throw new InputError(`${path}, row ${errors[0].row! + 1}: a quotation mark is not closed, or not doubled. Mend it.`)
  }
  return []
}

/** The table under the first row that `isHeader` accepts: in every sheet of a workbook, or in a text. */
export async function readTables(path: string, isHeader: IsHeader): Promise<Table[]> {
  const sheets =
    extname(path).toLowerCase() === '.xlsx'
      ? await (await import('./workbook.ts')).readSheets(path)
      : await readDelimited(path, isHeader)
  return sheets.flatMap((cells) => {
    const top = headerRow(cells, isHeader)
    if (top < 0) return []
    const header = cells[top].slice(0, cells[top].findLastIndex((cell) => cell.trim()) + 1)
    if (cells.length * header.length > LIMITS.tableCells) throw tooLarge(path)
    const isContent = (row: string[]): boolean =>
      row.some((cell) => cell.trim()) && !header.every((name, at) => name === row[at])
    const rows = cells.flatMap((row, at) =>
      at > top && isContent(row) ? { number: at + 1, cells: row.map(unescaped) } : [],
    )
    return { header, rows }
  })
}
