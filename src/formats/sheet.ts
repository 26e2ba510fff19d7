import iconv from 'iconv-lite'
import { chardet } from 'jschardet'
import { extname } from 'node:path'
import Papa from 'papaparse'
import readWorkbook from 'read-excel-file/node'
import { InputError } from '../core/errors.ts'
import { readBytes } from './text.ts'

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

const DELIMITERS = [',', '\t', ';', '|']
/** A spreadsheet runs a cell that starts like this, unless an apostrophe comes first. */
const FORMULA = /^'*[=+\-@\t\r]/

export function printCsv(rows: string[][], { forSpreadsheets = true } = {}): string {
  // Without the mark, Excel takes the file for its local code page.
  return `${forSpreadsheets ? '\uFEFF' : ''}${Papa.unparse(rows, { escapeFormulae: forSpreadsheets && FORMULA })}\r\n`
}

const unescaped = (cell: string): string => (cell.startsWith("'") && FORMULA.test(cell) ? cell.slice(1) : cell)

/** The text of a file, in whichever encoding a spreadsheet saved it. */
export async function readSavedText(path: string): Promise<string> {
  const bytes = await readBytes(path)
  const { encoding } = chardet.detect(bytes, {
    maxBytes: bytes.length + 1,
    excludeEncodings: ['utf-8-sig'],
    // Otherwise a few accents pass for a code page of DOS or the old Mac.
    encodingEra: chardet.EncodingEra.MODERN_WEB,
  })
  if (!encoding || !iconv.encodingExists(encoding))
    throw new InputError(`${path}: this is not text. Save it as CSV in UTF-8, or as .xlsx.`)
  return iconv.decode(bytes, encoding).replace(/\r\n?/g, '\n')
}

interface Grid {
  cells: string[][]
  /** Why it cannot be trusted. */
  fault?: string
}

async function sheetsOf(path: string): Promise<Grid[]> {
  const sheets = await readWorkbook(await readBytes(path), { parseNumber: String, trim: false }).catch(() => {
    throw new InputError(`${path}: this workbook is damaged, or has a password. Save it again as plain .xlsx.`)
  })
  const textOf = (cell: unknown): string => (cell instanceof Date ? cell.toISOString() : String(cell ?? ''))
  return sheets.map(({ data }) => ({ cells: data.map((row) => row.map(textOf)) }))
}

function* splitsOf(text: string): Generator<Grid> {
  for (const delimiter of DELIMITERS) {
    const { data, errors } = Papa.parse<string[]>(text, { delimiter, newline: '\n' })
    const fault = errors[0] && `row ${errors[0].row! + 1}: a quotation mark is not closed, or not doubled. Mend it.`
    yield { cells: data, fault }
  }
}

/** The table under the first row that `isHeader` accepts: in every sheet of a workbook, or in a text by any delimiter. */
export async function readTables(path: string, isHeader: (cells: string[]) => boolean): Promise<Table[]> {
  const isWorkbook = extname(path).toLowerCase() === '.xlsx'
  const tables: Table[] = []
  for (const { cells, fault } of isWorkbook ? await sheetsOf(path) : splitsOf(await readSavedText(path))) {
    const top = cells.findIndex(isHeader)
    if (top < 0) continue
    if (fault) throw new InputError(`${path}, ${fault}`)
    const header = cells[top].slice(0, cells[top].findLastIndex((cell) => cell.trim()) + 1)
    const rows = cells
      .map((row, at) => ({ number: at + 1, cells: row.map(unescaped) }))
      .slice(top + 1)
      .filter((row) => row.cells.some((cell) => cell.trim()) && !header.every((name, at) => name === row.cells[at]))
    tables.push({ header, rows })
    if (!isWorkbook) break
  }
  return tables
}
