// Excel's .xlsx files.
import { strFromU8, unzipSync, zipSync } from 'fflate'
import readWorkbook from 'read-excel-file/node'
import { InputError } from '../core/errors.ts'
import { LIMITS } from '../core/limits.ts'
import { grouped } from '../core/text/quote.ts'
import { readBytes } from './text.ts'

/** A row or a cell: its column's letters, its row's number, and whether it has content. */
const ADDRESS =
  /<(?:\w+:)?(?:row|c)\s(?:[^<>]*?\s)?r\s*=\s*["']([^"'<>\d]*)([^"'<>]*)[^<>]*?(?:(?<!\/)>(?=\s*<(\w))|>|(?=<)|$)/g

/** The library fills in every cell up to the furthest, so one stray cell can ask for all the memory there is. */
function cellsSpanned(xml: string): number {
  let [row, rows, columns] = [0, 0, 0]
  for (const [, letters, digits, content] of xml.matchAll(ADDRESS)) {
    row = Math.max(row, Number(digits) || 0)
    if (!letters || !content) continue
    const column = [...letters].reduce((number, letter) => 26 * number + letter.charCodeAt(0) - 64, 0)
    ;[rows, columns] = [row, Math.max(columns, column)]
  }
  return Math.max(row, rows * columns)
}

/** The same workbook with no compression, since the library would unpack any amount. */
function withinLimits(file: Uint8Array, path: string): Buffer {
  let bytes = 0
  const parts = unzipSync(file, {
    filter({ name, size, originalSize }) {
      if (!/\.(xml|rels)$/.test(name)) return false
      if ((bytes += Math.max(size, originalSize)) <= LIMITS.fileBytes) return true
      throw new InputError(`${path}: a workbook may unpack to at most ${LIMITS.fileBytes / 1e6} MB. Split it.`)
    },
  })
  if (Object.values(parts).reduce((sum, part) => sum + cellsSpanned(strFromU8(part)), 0) > LIMITS.tableCells) {
    throw new InputError(
      `${path}: a workbook may span at most ${grouped(LIMITS.tableCells)} cells. Delete any stray cell far from the table, or split it.`,
    )
  }
  return Buffer.from(zipSync(parts, { level: 0 }).buffer)
}

const textOf = (cell: unknown): string => String((cell instanceof Date ? cell.toJSON() : cell) ?? '')

/** Each sheet's rows of cells. */
export async function readSheets(path: string): Promise<string[][][]> {
  const file = await readBytes(path)
  try {
    const sheets = await readWorkbook(withinLimits(file, path), { parseNumber: String, trim: false })
    return sheets.map(({ data }) => data.map((row) => row.map(textOf)))
  } catch (error) {
    if (error instanceof InputError) throw error
    throw new InputError(`${path}: this workbook is damaged, or has a password. Save it again as plain .xlsx.`)
  }
}
