import { InputError } from '../core/errors.ts'
import { ANNOTATIONS, type Example, type Sentence } from '../core/example.ts'
import { annotationFaults } from '../core/labelling/annotation.ts'
import { wordKey } from '../core/text/tokenize.ts'
import { nestsTooDeep, sentenceSchema } from './schema.ts'
import { printCsv, readTables, type Row, type Table } from './sheet.ts'
import { isTurkHeader, readAssignments } from './turk.ts'

/** A sentence from a table, or why its row cannot be used. */
export interface SentenceRow {
  row: number
  /** As the table names it. */
  demonstration: string
  sentence: Omit<Sentence, 'id'> & { id?: string }
  fault?: string
  /** Only from Mechanical Turk. */
  assignment?: { id: string; worker: string; isRejected: boolean }
}

/** Each field's column in an export, then the other headings that it may have. */
const COLUMNS = {
  demonstration: ['demonstration', 'demo', 'scene', 'clip', 'example', 'name', 'id'],
  id: ['sentence_id'],
  text: ['sentence', 'text', 'command', 'instruction', 'description', 'utterance'],
  writtenBy: ['written_by', 'author', 'labeller', 'labeler', 'annotator'],
  writtenAt: ['written_at'],
  generated: ['generated'],
  words: ['words'],
  tree: ['tree', 'rcl'],
  logicalForm: ['logical_form'],
  annotatedBy: ['annotated_by'],
  suggested: ['suggested'],
  conflictsWith: ['conflicts_with'],
  rewordedBy: ['reworded_by'],
}
type Field = keyof typeof COLUMNS

const FIELDS = Object.keys(COLUMNS) as Field[]
const JSON_FIELDS: Field[] = ['generated', 'words', 'suggested']

const LONGEST_HEADING = 100

const headingKey = (heading: string): string =>
  wordKey(heading.trim().slice(0, LONGEST_HEADING)).replace(/[^\p{L}\p{N}]/gu, '')

/** The columns under the first of the field's headings that the table has. `sentence 2` and `scene id` count too. */
function columnsOf(header: string[], field: Field): number[] {
  const ending = field === 'text' ? /s?\d*$/ : field === 'demonstration' ? /(?<=.)(id|name)$/ : /$/
  const keys = header.map((heading) => headingKey(heading).replace(ending, ''))
  const key = COLUMNS[field].map(headingKey).find((name) => keys.includes(name))
  return keys.flatMap((each, column) => (each === key ? column : []))
}

const isSentenceHeader = (cells: string[]): boolean =>
  columnsOf(cells, 'demonstration').length > 0 && columnsOf(cells, 'text').length > 0

function jsonIn(cell: string): unknown {
  try {
    const value = JSON.parse(/^(true|false)$/i.test(cell) ? cell.toLowerCase() : cell)
    return nestsTooDeep(value) ? cell : value
  } catch {
    return cell
  }
}

function faultOf(sentence: SentenceRow['sentence']): string | undefined {
  const issue = sentenceSchema.safeParse({ id: '-', ...sentence }).error?.issues[0]
  if (issue) return `Its ${COLUMNS[issue.path[0] as Field][0]} ${issue.message}.`
  const faults = annotationFaults(sentence)
  return ANNOTATIONS.map((kind) => faults[kind]).find(Boolean)
}

function sentencesIn({ header, rows }: Table): SentenceRow[] {
  const columns = new Map(FIELDS.map((field) => [field, columnsOf(header, field)]))
  return rows.flatMap(({ number: row, cells }: Row): SentenceRow[] => {
    const filled = FIELDS.flatMap((field) => {
      const cell = cells[columns.get(field)![0]]?.trim()
      return cell ? [[field, JSON_FIELDS.includes(field) ? jsonIn(cell) : cell]] : []
    })
    const { demonstration = '', ...fields } = Object.fromEntries(filled)
    const texts = columns.get('text')!.flatMap((column) => cells[column]?.trim() || [])
    const refused = (fault: string): SentenceRow[] => [
      { row, demonstration, sentence: { text: texts[0] ?? '' }, fault },
    ]
    if (cells.slice(header.length).some((cell) => cell.trim()))
      return refused('It has more cells than there are headings. Put quotation marks round its sentence.')
    if (texts.length === 0) return refused('It has no sentence.')
    return texts.map((text, at) => {
      const sentence = at === 0 ? { ...fields, text } : { text, writtenBy: fields.writtenBy }
      return { row, demonstration, sentence, fault: faultOf(sentence) }
    })
  })
}

/** From CSV, TSV or XLSX, or a Mechanical Turk results file. */
export async function readSentenceRows(path: string): Promise<SentenceRow[]> {
  const tables = await readTables(path, (cells) => isTurkHeader(cells) || isSentenceHeader(cells))
  if (tables.length === 0)
    throw new InputError(
      `${path}: no row has the headings "demonstration" and "sentence". Add them above those columns.`,
    )
  const rows = tables.flatMap((table) =>
    isTurkHeader(table.header) ? readAssignments(table, path) : sentencesIn(table),
  )
  if (rows.length === 0) throw new InputError(`${path}: there are no rows under the headings. Add some.`)
  return rows
}

/** A row for each sentence. A demonstration that has none gets a row to fill in. */
export function printSentenceTable(examples: Example[]): string {
  const rows = examples.flatMap(({ id: demonstration, sentences }) =>
    (sentences.length > 0 ? sentences : [{}]).map((sentence: Partial<Sentence>) =>
      FIELDS.map((field) => {
        const value = { ...sentence, demonstration }[field] ?? ''
        return typeof value === 'string' ? value : JSON.stringify(value)
      }),
    ),
  )
  return printCsv([FIELDS.map((field) => COLUMNS[field][0]), ...rows])
}
