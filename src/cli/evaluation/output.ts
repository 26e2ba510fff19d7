import { existsSync, realpathSync } from 'node:fs'
import { join } from 'node:path'
import { InputError } from '../../core/errors.ts'
import { printText } from '../../core/experiments/print.ts'
import { TABLES, type TableName } from '../../core/experiments/tables.ts'
import { RESULT_FILES } from '../../main/experiments/export.ts'
import type { Report } from '../../main/experiments/report.ts'
import { checkOutput } from '../../main/output.ts'
import { isProject } from '../../main/store/folder.ts'

const PRINTED: TableName[] = ['scores', 'sizes', 'comparisons', 'concepts']

export function printReport(report: Report): string {
  const { protocol, refusals, notes, repetition } = report
  // The first measure's paired tests are enough for a terminal.
  const comparisons = report.comparisons.filter(({ measure }) => measure === report.comparisons[0].measure)
  const tables = PRINTED.map((name) => TABLES[name]({ ...report, comparisons })).filter(({ rows }) => rows.length > 0)
  const remarks = [
    ...refusals.map(({ method, reason }) => `${method} could not learn from this data. ${reason}`),
    ...notes,
    ...(repetition ? [repetition.text] : []),
  ]
  return [`${protocol}\n`, ...tables.map(printText), ...remarks.map((remark) => `${remark}\n`)].join('\n')
}

export async function checkFolder(folder: string, inputs: string[]): Promise<void> {
  const isFolder = (path: string): boolean => existsSync(path) && realpathSync(path) === realpathSync(folder)
  // It would become a project, and from then on be read as one.
  if (existsSync(folder) && !isProject(folder) && inputs.some(isFolder))
    throw new InputError(`${folder}: this is part of the data. Name another folder to write to.`)
  for (const name of RESULT_FILES.keys()) await checkOutput(join(folder, name), inputs)
}
