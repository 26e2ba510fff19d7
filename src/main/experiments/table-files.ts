import { flatRows, printLatex } from '../../core/experiments/print.ts'
import { TABLES, type TableName } from '../../core/experiments/tables.ts'
import { printCsv } from '../../formats/sheet.ts'
import type { Report } from './report.ts'

export const TABLE_FORMATS = ['csv', 'tex'] as const

export type TableFormat = (typeof TABLE_FORMATS)[number]

export function tableFile(report: Report, name: TableName, format: TableFormat): string {
  const table = TABLES[name](report)
  if (format === 'tex') return printLatex(table, [report.protocol, ...report.notes])
  return printCsv(flatRows(table), { newline: '\n' })
}
