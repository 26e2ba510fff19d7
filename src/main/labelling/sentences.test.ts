import * as fc from 'fast-check'
import iconv from 'iconv-lite'
import { readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { expect, it } from 'vitest'
import writeWorkbook from 'write-excel-file/node'
import { labelledProject, quiet } from '../../../test/labelled.ts'
import { demonstration, scratch } from '../../../test/scratch.ts'
import { untagged } from '../../core/labelling/annotation.ts'
import { readExamples } from '../../formats/index.ts'
import { decodeColour } from '../../formats/pictures.ts'
import { printCsv, readSavedText, readTables } from '../../formats/sheet.ts'
import { sendToBin } from '../store/bin.ts'
import { retrace } from '../store/history.ts'
import { exportProject } from '../transfer.ts'
import { importSentenceFile } from './sentences.ts'
import { writeTurkBatch } from './turk-batch.ts'

const bare = (id) => ({ ...demonstration(id), sentences: [] })

async function setUp(examples = [bare('a'), bare('007')]) {
  const made = await labelledProject(examples)
  const load = (path, mode = 'whole') => importSentenceFile({ project: made.project, path, author: 'me', mode })
  return { ...made, load }
}

const TEXTS = [['the “café” cup, please'], ['lift it']]
const CLEAN = 'demonstration,sentence\na,"the “café” cup, please"\n007,lift it\n'

it.each([
  ['plain', CLEAN],
  ['a byte order mark', `\uFEFF${CLEAN}`],
  ['Windows-1252', iconv.encode(CLEAN.replaceAll('\n', '\r\n'), 'win1252')],
  [
    'UTF-16 with tabs',
    iconv.encode('Clip\tText\r\na\tthe “café” cup, please\r\n007\tlift it', 'utf16', { addBOM: true }),
  ],
  ['a title and blanks', 'Day 1;;\r;;\r Command ;notes;Scene ID\rthe “café” cup, please ;x; A\r;;\rlift it;;007\r'],
])('reads a table saved with %s', async (_, content) => {
  const { at, load, texts } = await setUp()
  writeFileSync(at('in.csv'), content)
  await load(at('in.csv'))
  expect(await load(at('in.csv'))).toMatchObject({ added: 0, known: 2 })
  expect(await texts()).toEqual(TEXTS)
})

it.each(['pose le café à côté;Zoë\r\na;don’t drop it;Zoë', 'the “red” one;', 'Würfel größer;Jürgen', 'a maçã;João'])(
  'reads a few accents in Windows-1252: %s',
  async (row) => {
    const path = scratch().at('in.csv')
    const text = `Scene;Sentence;Author\r\nscene-187;${row}\r\n`
    writeFileSync(path, iconv.encode(text, 'win1252'))
    expect(await readSavedText(path)).toBe(text.replaceAll('\r', ''))
  },
)

it('reads a workbook with several sentences to a row', async () => {
  const { at, load, texts } = await setUp([bare('12')])
  const rows = [['Labels'], ['scene', 'sentence 1', 'sentence 2'], [12, '拿起 🟥', 'ارفع المكعب']]
  await writeWorkbook(rows).toFile(at('in.xlsx'))
  await load(at('in.xlsx'))
  expect(await texts()).toEqual([['拿起 🟥', 'ارفع المكعب']])
})

it('lists each unusable row, and writes nothing unless told to go on', async () => {
  const { file, load, texts, use } = await setUp()
  const path = file('in.csv', 'demonstration,sentence,tree\na,good,\nz,lost,\na,,\na,x,y,z\na,bad,(a: b\na,good,\n')
  for (const mode of ['preview', 'whole']) {
    const { added, unusable } = await load(path, mode)
    expect(added).toBe(2)
    expect(unusable.map(({ row, reason }) => `${row} ${reason}`)).toEqual(
      [/^3 No demonstration is named "z"/, /^4 It has no sentence/, /^5 .*more cells/, /^6 RCL tree/].map((pattern) =>
        expect.stringMatching(pattern),
      ),
    )
    expect(await texts()).toEqual([[], []])
  }
  await load(path, 'usable')
  expect(await texts()).toEqual([['good', 'good'], []])
  await use((store) => retrace(store, 'me', 'undo'))
  expect(await texts()).toEqual([[], []])
  await expect(load(file('open.csv', 'scene,text\na,"oops\na,fine\n'))).rejects.toThrow('row 2: a quotation mark')
  await expect(load(file('none.csv', 'a,lift it\n'))).rejects.toThrow('no row has the headings')
})

it('gives back through CSV what went in, with no live formula', async () => {
  const awkward = ['=1+1', "'=2", '@a', '-x', '<b>x</b>', 'a\n"b", c', 'ضع 把 👩🏽‍🔬']
  const drawn = await fc.sample(fc.string({ unit: 'grapheme', minLength: 1 }), { seed: 1, numRuns: 200 })
  const sentences = [...awkward, ...drawn.flatMap((text) => text.trim() || [])].map((text, at) => ({
    id: `s${at}`,
    text,
    writtenBy: '=me',
    generated: at === 1,
    words: untagged(text),
    logicalForm: 'a:e',
    suggested: ['words'],
  }))
  const source = await setUp([{ ...demonstration('a'), sentences }])
  const path = source.at('out.csv')
  await exportProject(source.project, path, quiet)
  expect(readFileSync(path, 'utf8')).toContain(`"'=1+1","'=me"`)
  const copy = await setUp([bare('a')])
  await copy.load(path)
  expect(await copy.all()).toEqual(await source.all())
  expect(await source.load(path)).toMatchObject({ added: 0 })

  writeFileSync(path, readFileSync(path, 'utf8').replace('<b>x</b>,', '<b> x</b>,'))
  expect(await source.load(path)).toMatchObject({ added: 1, conflicts: 1 })
})

it('exports the sentences that have logical forms to SPF', async () => {
  const sentence = { id: 's', text: '拿起 杯子', logicalForm: '(lambda $0:e (mug:<e,t> $0))' }
  const { project, at } = await setUp([{ ...bare('a'), sentences: [sentence] }, demonstration('b')])
  expect(await exportProject(project, at('out.ccg'), quiet)).toMatchObject({ demonstrations: 1 })
  expect((await readExamples(at('out.ccg')))[0].sentences).toEqual([{ ...sentence, id: 'out.ccg:2' }])
})

it('leaves deleted answers in the bin when the results come again, but takes back a rejection', async () => {
  const { file, load, texts, use, labelled } = await setUp([bare('a')])
  const header = 'AssignmentId,WorkerId,AssignmentStatus,Input.demonstration,Answer.sentence'
  const results = (status) => load(file('in.csv', `${header}\n1,V,Approved,a,spam\n2,W,${status},a,lift it`))
  await results('Submitted')
  const [id] = (await labelled(0)).sentenceIds
  await use((store) => sendToBin(store, { author: 'me', id }))
  await results('Rejected')
  expect(await texts()).toEqual([[]])
  await results('Approved')
  await use((store) => retrace(store, 'me', 'undo'))
  await results('Approved')
  expect(await texts()).toEqual([['lift it']])
})

it('adds nothing from an export that is pasted in twice', async () => {
  const { project, at, file, load } = await setUp([demonstration('a')])
  await exportProject(project, at('out.csv'), quiet)
  const [header, row] = readFileSync(at('out.csv'), 'utf8').split('\r\n')
  expect(await load(file('in.csv', [header, row, row].join('\r\n')))).toMatchObject({ added: 0, known: 2 })
})

it('previews the pseudonym that it will store', async () => {
  const { file, load } = await setUp([bare('a')])
  const results = file(
    'in.csv',
    'AssignmentId,WorkerId,AssignmentStatus,Input.demonstration,Answer.sentence\n1,W,Approved,a,lift it',
  )
  const { sample } = await load(results, 'preview')
  expect(sample[0].writtenBy).toMatch(/^worker-/)
  expect((await load(results)).sample).toEqual(sample)
})

it('goes out to Mechanical Turk and comes back', async () => {
  const { project, at, file, load, all } = await setUp([
    bare('<b>😀'),
    { ...bare('p'), moves: undefined, targets: ['o0'] },
  ])
  await writeTurkBatch({ project, path: at('batch'), queue: {}, address: 'https://example.org/😀' }, quiet)
  expect(readFileSync(at('batch/input.csv'), 'utf8')).toMatch(/^[ -;=?-~\r\n]+$/)
  const [{ header, rows }] = await readTables(at('batch/input.csv'), (cells) => cells.length > 1)
  const variables = readFileSync(at('batch/template.html'), 'utf8').match(/(?<=\$\{)\w+/g)
  expect(variables.toSorted()).toEqual(header.toSorted())
  const [move, pointing] = rows.map(({ cells }) => cells[0])
  expect(readdirSync(at('batch')).filter((name) => name.endsWith('.jpg'))).toHaveLength(3)
  const circled = async (name) => {
    const { pixels } = await decodeColour(readFileSync(at('batch', name)))
    return pixels.some(
      (red, index) => index % 3 === 0 && red > 200 && pixels[index + 1] < 90 && pixels[index + 2] > 170,
    )
  }
  expect([await circled(`${move}-1.jpg`), await circled(`${pointing}-1.jpg`)]).toEqual([false, true])

  const results = (status) =>
    printCsv([
      [
        'HITId',
        'AssignmentId',
        'WorkerId',
        'AssignmentStatus',
        'SubmitTime',
        'Input.demonstration',
        'Answer.taskAnswers',
        'Approve',
        'Reject',
      ],
      [
        'h',
        '1',
        'WORKERONE',
        'Approved',
        'Tue Mar 05 10:11:12 PST 2024',
        move,
        '[{"sentence":"lift it","comments":"fun"}]',
      ],
      ['h', '2', 'WORKERTWO', status, '', move, '[{"sentence":"lift it"}]'],
      ['i', '3', 'WORKERONE', 'Submitted', '', pointing, '[{"sentence":"Please pick up the cube (WORKERONE)"}]'],
      ['i', '4', 'WORKERTWO', 'Submitted', '', pointing, '[{"sentence":"Please pick up the "}]'],
    ])
  const first = await load(file('results.csv', results('Submitted')), 'usable')
  expect(first).toMatchObject({ added: 3, unusable: [{ row: 5, reason: 'The worker wrote nothing.' }] })
  expect(await load(file('results.csv', results('Rejected')), 'usable')).toMatchObject({
    added: 0,
    known: 2,
    rejected: 1,
  })
  const [[said, ...others], [pointed]] = (await all()).map(({ sentences }) => sentences)
  expect(others).toEqual([])
  expect(said).toMatchObject({ text: 'lift it', writtenBy: pointed.writtenBy, writtenAt: '2024-03-05T18:11:12.000Z' })
  expect(readFileSync(at('project/project.sqlite'), 'latin1')).not.toMatch(/WORKER(ONE|TWO)/)

  const columns = `AssignmentId,WorkerId,Input.demonstration,Answer.comment,Answer.sentence,Approve,Reject\n9,W,p,hi,the box`
  expect((await load(file('columns.csv', columns))).sample).toMatchObject([{ text: 'the box' }])
})
