import { existsSync, realpathSync } from 'node:fs'
import { join } from 'node:path'
import { InputError } from '../../core/errors.ts'
import { printText } from '../../core/experiments/print.ts'
import { TABLES, type TableName } from '../../core/experiments/tables.ts'
import type { Report } from '../../main/experiments/report.ts'
import { TABLE_FORMATS, tableFile } from '../../main/experiments/table-files.ts'
import { checkOutput, writeAtomically } from '../../main/output.ts'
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

export const printJson = (report: Report): string => `${JSON.stringify(report)}\n`

type Printer = (report: Report) => string | Promise<string>

/** Always all of them, so that none is left over from an earlier run in the same folder. */
const FILES = new Map<string, Printer>([
  ...(Object.keys(TABLES) as TableName[]).flatMap((name) =>
    TABLE_FORMATS.map((format): [string, Printer] => [
      `${name}.${format}`,
      (report) => tableFile(report, name, format),
    ]),
  ),
  ['results.json', printJson],
  ['figures.html', async (report) => (await import('../../main/experiments/figures-page.ts')).figuresPage(report)],
])

export async function checkFolder(folder: string, inputs: string[]): Promise<void> {
  const isFolder = (path: string): boolean => existsSync(path) && realpathSync(path) === realpathSync(folder)
  // It would become a project, and from then on be read as one.
  if (existsSync(folder) && !isProject(folder) && inputs.some(isFolder))
    throw new InputError(`${folder}: this is part of the data. Name another folder to write to.`)
  for (const name of FILES.keys()) await checkOutput(join(folder, name), inputs)
}

export async function writeFolder(folder: string, report: Report): Promise<void> {
  for (const [name, print] of FILES) await writeAtomically(join(folder, name), await print(report))
}
