import { rm } from 'node:fs/promises'
import { join } from 'node:path'
import { Readable } from 'node:stream'
import { escape } from 'html-escaper'
import { InputError } from '../../core/errors.ts'
import { FIGURE_FORMATS, PRINT_INK, type FigureFormat } from '../../core/experiments/figure-style.ts'
import { allFigures, FIGURE_NAMES } from '../../core/experiments/figures.ts'
import { TABLES, type TableName } from '../../core/experiments/tables.ts'
import { writeAtomically } from '../output.ts'
import type { OnProgress } from '../progress.ts'
import { isProject, requirePlain } from '../store/folder.ts'
import type { Report } from './report.ts'
import { TABLE_FORMATS, tableFile } from './table-files.ts'

const figurePath = (name: string, format: FigureFormat): string => `figures/${name}.${format}`

export const printJson = (report: Report): string => `${JSON.stringify(report)}\n`

/** Every figure with its caption, to look through. */
function figuresPage(report: Report): string {
  const figures = allFigures(report).map(({ name, caption }) => {
    const links = FIGURE_FORMATS.map((format) => `<a href="${figurePath(name, format)}">${format.toUpperCase()}</a>`)
    return `<figure><img src="${figurePath(name, 'svg')}" alt="${name}"><figcaption>${escape(caption)} ${links.join(' ')}</figcaption></figure>`
  })
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<title>Groundwork figures</title>
<style>
body { margin: 24px; font: 15px/1.5 ${PRINT_INK.font}; color: ${PRINT_INK.text} }
figure { display: inline-block; width: 640px; margin: 16px; vertical-align: top }
</style>
${[report.protocol, ...report.notes].map((line) => `<p>${escape(line)}</p>`).join('\n')}
${figures.join('\n')}
`
}

type Printer = (report: Report) => string

/** Always all of them, so that none is left over from an earlier run in the same folder. */
export const RESULT_FILES = new Map<string, Printer>([
  ...(Object.keys(TABLES) as TableName[]).flatMap((name) =>
    TABLE_FORMATS.map((format): [string, Printer] => [
      `${name}.${format}`,
      (report) => tableFile(report, name, format),
    ]),
  ),
  ['results.json', printJson],
  ['figures.html', figuresPage],
])

/** In base 64. */
export async function figureFile({
  report,
  figure,
  format,
}: {
  report: Report
  figure: string
  format: FigureFormat
}): Promise<string> {
  const wanted = allFigures(report).find(({ name }) => name === figure)
  if (!wanted) throw new InputError(`This run has no figure ${figure}. Choose one that is shown.`)
  const { drawSvg, pngOf } = await import('./draw.ts')
  const svg = await drawSvg(wanted)
  return (format === 'svg' ? Buffer.from(svg) : await pngOf(svg)).toString('base64')
}

/** Writes over an earlier run's files, and touches no others. */
export async function exportResults(folder: string, report: Report, onProgress?: OnProgress): Promise<void> {
  // A project may be someone else's, with links that lead out of it.
  if (isProject(folder)) {
    requirePlain(join(folder, 'figures'), 'folder')
    for (const name of FIGURE_NAMES)
      for (const format of FIGURE_FORMATS) requirePlain(join(folder, figurePath(name, format)), 'shared file')
  }
  for (const [name, print] of RESULT_FILES) await writeAtomically(join(folder, name), print(report))
  const figures = allFigures(report)
  for (const stale of FIGURE_NAMES.filter((name) => !figures.some((figure) => figure.name === name)))
    for (const format of FIGURE_FORMATS) await rm(join(folder, figurePath(stale, format)), { force: true })

  const { drawSvg, pngOf } = await import('./draw.ts')
  for (const [done, figure] of figures.entries()) {
    onProgress?.(done / figures.length, 'Drawing the figures')
    const svg = await drawSvg(figure)
    await writeAtomically(join(folder, figurePath(figure.name, 'svg')), svg)
    await writeAtomically(join(folder, figurePath(figure.name, 'png')), Readable.from(await pngOf(svg)))
  }
}
