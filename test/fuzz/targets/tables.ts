import assert from 'node:assert/strict'
import { strFromU8, unzipSync, zipSync } from 'fflate'
import writeWorkbook from 'write-excel-file/node'
import { pick } from '../../../src/core/random.ts'
import { kitchenExamples } from '../../../src/core/simulator/kitchen/examples.ts'
import { sampleExamples } from '../../../src/core/simulator/sample.ts'
import { sentenceSchema } from '../../../src/formats/schema.ts'
import { printSentenceTable, readSentenceRows } from '../../../src/formats/sentence-table.ts'
import { printCsv } from '../../../src/formats/sheet.ts'
import { mutateBytes, mutateFile, mutateJsonFile, mutateOneOf } from '../mutate.ts'
import type { Files, Target } from '../target.ts'

async function readRows(path: string) {
  for (const { sentence, fault } of await readSentenceRows(path)) {
    if (fault) continue
    sentenceSchema.parse({ id: '-', ...sentence })
    assert.ok(JSON.stringify(sentence) && sentence.text)
  }
}

export function delimited(): Target {
  const text = printSentenceTable([sampleExamples(1)[0], kitchenExamples(1, 1)[0]])
  const texts = [
    text,
    'Day 1\t\nscene id\tsentence 1\tsentence 2\na\t"lift ""it"""\t\'=1\n',
    'Clip;Text\na;the red one\n',
  ]
  return {
    sound: { in: text },
    damage: (random) => ({ in: mutateFile(random, pick(random, texts)) }),
    extremes: {
      'only commas': () => ({ in: ','.repeat(4e7) }),
      'only line breaks': () => ({ in: '\n'.repeat(2e7) }),
      'no headings': () => ({ in: 'a,b,c,d\n'.repeat(2e5) }),
      'a wide heading over many rows': () => ({ in: `id${',sentence'.repeat(1e5)}\n${'a,b\n'.repeat(1e5)}` }),
      'a heading of digits': () => ({ in: `id,sentence,${'1'.repeat(1e6)}x\na,b\n` }),
      'only quotation marks': () => ({ in: `id,sentence\na,${'"a'.repeat(5e5)}` }),
    },
    read: () => readRows('in'),
  }
}

export function turk(): Target {
  const header = ['AssignmentId', 'WorkerId', 'AssignmentStatus', 'SubmitTime', 'Input.demonstration']
  const row = ['1', 'W', 'Submitted', 'Mon Jan 05 10:00:00 PST 2026', 'a']
  const table = (column: string, answer: string) =>
    printCsv(
      [
        [...header, column],
        [...row, answer],
      ],
      { forSpreadsheets: false },
    )
  const answers = [{ sentence: 'lift it', note: 'none' }]
  return {
    sound: { in: table('Answer.taskAnswers', JSON.stringify(answers)) },
    damage: (random) => ({
      in:
        random() < 0.5
          ? table('Answer.taskAnswers', Buffer.from(mutateJsonFile(random, answers)).toString())
          : mutateFile(random, table('Answer.sentence', 'lift it')),
    }),
    read: () => readRows('in'),
  }
}

export async function workbook(): Promise<Target> {
  const rows = [['Day 1'], ['scene', 'sentence', 'written_at'], [12, 'lift it', new Date(0)], ['b', '拿起', true]]
  const file = await writeWorkbook(rows, { dateFormat: 'yyyy-mm-dd' }).toBuffer()
  const parts = Object.fromEntries(
    Object.entries(unzipSync(file))
      .filter(([, bytes]) => bytes.length)
      .map(([name, bytes]) => [name, strFromU8(bytes)]),
  )
  const zipped = (files: Files) => ({
    'in.xlsx': zipSync(
      Object.fromEntries(Object.entries(files).map(([name, content]) => [name, Buffer.from(content)])),
      { level: 1, mtime: '2026-01-01' },
    ),
  })
  const SHEET = 'xl/worksheets/sheet1.xml'
  const withRows = (xml: string) =>
    zipped({ ...parts, [SHEET]: parts[SHEET].replace('</sheetData>', `${xml}</sheetData>`) })
  const cell = (column: string, row: number) => `<row r="${row}"><c r="${column}${row}"><v>1</v></c></row>`
  return {
    sound: { 'in.xlsx': file },
    damage: (random) =>
      pick(random, [
        () => ({ 'in.xlsx': mutateBytes(random, zipped(parts)['in.xlsx']) }),
        () => zipped(mutateOneOf(random, parts)),
        () => zipped({ ...parts, [SHEET]: mutateFile(random, parts[SHEET]) }),
      ])(),
    extremes: {
      'a stray cell in the last corner': () => withRows(cell('XFD', 1_048_576)),
      'a cell past the last row': () => withRows(cell('A', 4e9)),
      'a cell past the last column': () => withRows(cell('ZZZZZZZ', 5)),
      'a date out of range': () => zipped({ ...parts, [SHEET]: parts[SHEET].replace('25569', '1e300') }),
    },
    read: () => readRows('in.xlsx'),
  }
}
