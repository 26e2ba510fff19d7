import { intervalOf, isNumber, isNumberColumn, type Cell, type Table } from './tables.ts'

function cellText(cell: Cell): string {
  if (!isNumber(cell)) return cell ?? '-'
  return [cell.text, intervalOf(cell)].filter(Boolean).join(' ')
}

/** For a terminal. */
export function printText(table: Table): string {
  const lines = [table.headings, ...table.rows.map((row) => row.map(cellText))]
  const widths = table.headings.map((_, column) => Math.max(...lines.map((line) => line[column].length)))
  const printed = lines.map((line) =>
    line
      .map((text, column) => text.padEnd(widths[column]))
      .join('  ')
      .trimEnd(),
  )
  return `${table.title}\n${printed.join('\n')}\n`
}

/** Rows for a spreadsheet: numbers stay numbers, and an interval takes two more columns. */
export function flatRows({ headings, rows }: Table): (string | number | null)[][] {
  const hasInterval = headings.map((_, column) => rows.some((row) => isNumber(row[column]) && intervalOf(row[column])))
  const rounded = (value?: number): number | null => (value === undefined ? null : Number(value.toFixed(4)))
  return [
    headings.flatMap((heading, column) =>
      hasInterval[column] ? [heading, `${heading} low`, `${heading} high`] : heading,
    ),
    ...rows.map((row) =>
      row.flatMap((cell, column) => {
        const parts = isNumber(cell) ? [cell.value, cell.low, cell.high].map(rounded) : [cell, null, null]
        return hasInterval[column] ? parts : [parts[0]]
      }),
    ),
  ]
}

const LATEX_NAMES = new Map([
  ['\\', 'textbackslash'],
  ['^', 'textasciicircum'],
  ['~', 'textasciitilde'],
  ['<', 'textless'],
  ['>', 'textgreater'],
  ['|', 'textbar'],
])

function escapeLatex(text: string): string {
  return text
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .replace(/[\\^~<>|#$%&_{}]/g, (sign) => (LATEX_NAMES.has(sign) ? `\\${LATEX_NAMES.get(sign)}{}` : `\\${sign}`))
}

function latexCell(cell: Cell): string {
  if (!isNumber(cell)) return cell === null ? '--' : escapeLatex(cell)
  const interval = intervalOf(cell)
  return `$${cell.text}$${interval ? ` {\\scriptsize $${interval}$}` : ''}`
}

/** Shrinks to fit the page. `remarks` follow the title in the caption. */
export function printLatex(table: Table, remarks: string[]): string {
  const line = (cells: Cell[]): string => `    ${cells.map(latexCell).join(' & ')} \\\\`
  const columns = table.headings.map((_, column) => (isNumberColumn(table, column) ? 'r' : 'l'))
  return [
    '% Needs \\usepackage{booktabs,graphicx}',
    '\\begin{table*}',
    '  \\centering\\small',
    `  \\caption{${escapeLatex([`${table.title}.`, ...remarks].join(' '))}}`,
    '  \\resizebox{\\ifdim\\width>\\linewidth\\linewidth\\else\\width\\fi}{!}{%',
    `  \\begin{tabular}{${columns.join('')}}`,
    '    \\toprule',
    line(table.headings),
    '    \\midrule',
    ...table.rows.map(line),
    '    \\bottomrule',
    '  \\end{tabular}}',
    '\\end{table*}\n',
  ].join('\n')
}
