import * as fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { demonstration, scratch } from '../../../test/scratch.ts'
import { describeFailure } from '../../core/experiments/describe-failure.ts'
import { allFigures } from '../../core/experiments/figures.ts'
import { TABLES } from '../../core/experiments/tables.ts'
import { describeOutcome } from '../../core/scene/describe.ts'
import { sampleExamples } from '../../core/simulator/sample.ts'
import { withStore } from '../store/database.ts'
import { deleteExperiment, getExperiment, getExperimentData, listRuns } from '../store/experiments.ts'
import { getFailure, listFailures } from '../store/failures.ts'
import { listSources } from '../store/sources.ts'
import { getTrialResults } from '../store/trials.ts'
import { importCorpora } from '../transfer.ts'
import { RESULT_FILES } from './export.ts'
import { reportOn } from './report.ts'
import { runExperiment } from './run.ts'
import { createExperiment, repeatExperiment } from './set-up.ts'
import { tableFile } from './table-files.ts'

const sample = sampleExamples(1)
  .filter(({ moves }) => moves)
  .slice(0, 36)
  .map((example, index) => ({ ...example, group: `layout ${index % 9}` }))
const sentences = sample.flatMap((example) => example.sentences)

const SETTINGS = {
  methods: ['hungarian', 'text-only'],
  folds: 3,
  repeats: 1,
  sizes: [],
  seed: 7,
  unseenAsFunction: false,
}

function laboratory() {
  const files = scratch()
  const project = files.at('project')
  const inStore = (work) => withStore(project, work)
  const origin = { paths: [files.file('data.jsonl', sample)] }
  return {
    ...files,
    project,
    inStore,
    create: (settings = {}, rest = {}) =>
      createExperiment({ project, origin, settings: { ...SETTINGS, ...settings }, ...rest }),
    async finish({ id }, workers = 1) {
      await runExperiment({ project, id }, { workers })
      return inStore((store) => reportOn(store, id))
    },
  }
}

it('gives the same results with one worker, with two, and after a cancel', async () => {
  const { project, create, finish, inStore } = laboratory()
  const alone = await finish(await create({ sizes: [10] }), 1)

  const { id, trials } = await repeatExperiment({ project })
  const controller = new AbortController()
  const onProgress = (_, stage) => parseInt(stage) >= 2 && controller.abort()
  await expect(runExperiment({ project, id }, { workers: 2, signal: controller.signal, onProgress })).rejects.toThrow(
    'Cancelled',
  )
  const kept = await inStore((store) => getTrialResults(store, id))
  expect(kept.length).toBeGreaterThanOrEqual(2)
  expect(kept.length).toBeLessThan(trials)
  expect((await inStore((store) => reportOn(store, id))).notes[0]).toMatch(/^Unfinished/)
  expect((await create({ sizes: [10] }, { resumeMatching: true })).id).toBe(id)
  expect((await create({ sizes: [10], seed: 8 }, { resumeMatching: true })).id).not.toBe(id)

  const resumed = await finish({ id }, 2)
  // Their times show that the kept trials were not run again.
  expect(await inStore((store) => getTrialResults(store, id))).toEqual(expect.arrayContaining(kept))
  expect(resumed.repetition.isExact).toBe(true)
  expect(resumed.comparisons).toEqual(alone.comparisons)
  expect(resumed.variants.map(({ bySize }) => bySize)).toEqual(alone.variants.map(({ bySize }) => bySize))
})

it('tests every sentence once in a repeat, splits no group, and pages the failures of each score', async () => {
  const { create, finish, inStore } = laboratory()
  const { experiment, variants } = await finish(await create({ methods: ['hungarian'], repeats: 2 }))
  const { id } = experiment
  const trials = await inStore((store) => getTrialResults(store, id))
  for (const folds of Map.groupBy(trials, ({ repeat }) => repeat).values()) {
    const groups = folds.map((trial) => trial.variants[0].credits.map(({ group }) => group))
    expect(groups.flat()).toHaveLength(sentences.length)
    expect(groups.flatMap((held) => [...new Set(held)])).toHaveLength(9)
  }

  const page = (rest) =>
    inStore((store) =>
      listFailures(store, {
        id,
        variant: 'hungarian',
        size: null,
        measure: 'execution',
        offset: 0,
        limit: 500,
        ...rest,
      }),
    )
  const { total, rows } = await page({})
  expect(100 - (100 * total) / (2 * sentences.length)).toBeCloseTo(variants[0].scores.execution.value)
  expect((await page({ offset: 3, limit: 2 })).rows).toEqual(rows.slice(3, 5))
  const failure = await inStore((store) => getFailure(store, { id, key: rows[0].key }))
  expect(failure.example).toEqual(sample.find((example) => example.id === failure.example.id))
  expect(rows[0]).toMatchObject({
    text: failure.example.sentences[failure.sentence].text,
    reason: failure.reasons.execution,
  })

  const { id: sentenceId, text } = failure.example.sentences[failure.sentence]
  for (const search of [sentenceId, text.toUpperCase()])
    expect(new Set((await page({ search })).rows.map((row) => row.text))).toContain(text)
  expect((await page({ search: "no such ' sentence" })).total).toBe(0)

  const { threshold, precision, recall } = variants[0].precisionRecall.at(-2)
  const right = (recall / 100) * 2 * sentences.length
  expect((await page({ measure: 'precision', threshold })).total).toBeCloseTo((100 * right) / precision - right)

  const { gold, given, words } = variants[0].tagCounts.find((count) => count.gold !== count.given)
  const slips = await page({ measure: 'tags', slip: [gold, given] })
  const tags = await inStore((store) => slips.rows.flatMap(({ key }) => getFailure(store, { id, key }).tags))
  expect(tags.filter((pair) => pair[0] === gold && pair[1] === given)).toHaveLength(words)
})

it('reports a method that cannot learn, scores the rest, and gives text-only under both mappings', async () => {
  const { create, finish, file } = laboratory()
  const treeless = sample.map((example) => ({
    ...example,
    sentences: example.sentences.map((sentence) => ({ ...sentence, tree: undefined })),
  }))
  const origin = { paths: [file('treeless.jsonl', treeless)] }
  const { refusals, variants } = await finish(await create({ methods: ['supervised', 'text-only'] }, { origin }))
  expect(refusals).toEqual([{ method: 'supervised', reason: expect.stringContaining('tree') }])
  expect(variants.map(({ name }) => name)).toEqual(['text-only (one-to-one)', 'text-only (many-to-one)'])
  expect(Object.keys(variants[0].scores)).toEqual(['tags'])
  expect(variants[0].scores.tags.value).toBeLessThanOrEqual(variants[1].scores.tags.value)
})

it('repeats a run exactly from its own copy, after its file has changed', async () => {
  const { project, create, finish, file, inStore } = laboratory()
  const first = await finish(await create({ methods: ['text-only'] }))
  file('data.jsonl', sample.slice(1))
  const again = await finish(await repeatExperiment({ project, id: first.experiment.id }))
  expect(again.notes.join()).toContain('the copy that the first run kept')
  expect(again.repetition.isExact).toBe(true)

  const left = await inStore((store) => {
    for (let run = 0; run < 2; run++) deleteExperiment(store, getExperiment(store).id)
    return ['experiment_examples', 'trials', 'failures'].flatMap((table) =>
      store.prepare(`SELECT 1 FROM ${table}`).all(),
    )
  })
  expect(left).toEqual([])
})

it('takes only the chosen sources, and will not mix the trials of two versions', async () => {
  const { project, create, finish, inStore } = laboratory()
  const corpora = [sample, [demonstration('other')]].map((examples, index) => ({
    name: `c${index}`,
    kind: 'import',
    examples,
  }))
  await importCorpora(project, corpora, () => {})
  const [source] = await inStore(listSources)
  const experiment = await create({}, { origin: { sources: [source.id] } })
  expect(experiment).toMatchObject({ name: 'c0', sentences: sentences.length })
  await expect(create({ folds: 10 }, { origin: { sources: [source.id] } })).rejects.toThrow('10 folds need 10 groups')
  await inStore((store) => store.exec(`UPDATE runs SET product_version = '0.0.1'`))
  await expect(finish(experiment)).rejects.toThrow('Repeat it instead')
})

it('tests on held-out examples or on a source, and folds the rest if asked', async () => {
  const { project, create } = laboratory()
  const marked = sample.slice(0, 30).map((example, index) => ({ ...example, heldOut: index < 5 }))
  const corpora = [marked, sample.slice(30)].map((examples, index) => ({ name: `c${index}`, kind: 'import', examples }))
  await importCorpora(project, corpora, () => {})
  const [held, training, other] = [marked.slice(0, 5), marked.slice(5), sample.slice(30)].map(
    (examples) => examples.flatMap((example) => example.sentences).length,
  )
  async function counts(settings, testSources?) {
    const experiment = await create(settings, { origin: { sources: ['c0'], testSources } })
    return [experiment.sentences, experiment.testSentences]
  }
  expect(await counts({})).toEqual([training, held])
  expect(await counts({ withoutHeldOut: true })).toEqual([training, undefined])
  expect(await counts({}, ['c1'])).toEqual([training, other])
  await expect(counts({}, ['c2'])).rejects.toThrow('no source "c2". Its sources are "c0", "c1".')
})

it('shows a run with any stored value changed, or says what cannot be read', async () => {
  const { create, finish, inStore } = laboratory()
  const { id } = (await finish(await create({ methods: ['hungarian'], folds: 2 }))).experiment
  const query = { id, variant: 'hungarian', size: null, measure: 'execution', offset: 0, limit: 1 }

  /** Does with the run all that the pane does. */
  function show(store) {
    expect(listRuns(store)).toHaveLength(1)
    const report = reportOn(store, id)
    for (const table of Object.values(TABLES)) table(report)
    allFigures(report)
    getExperimentData(store, report.experiment)
    for (const { key } of listFailures(store, query).rows) {
      const failure = getFailure(store, { id, key })
      describeFailure(failure, 'execution')
      if (failure.example.scene) describeOutcome(failure.example.scene, failure.reading)
    }
  }

  const columns = [
    'runs.settings',
    'trials.result',
    'trials.meanings',
    'failures.body',
    'failures.reasons',
    'experiment_examples.body',
  ]
  const values = fc.constantFrom('null', '-1', '9999', '"x"', '[]', '{}', undefined)
  await inStore((store) =>
    fc.assert(
      fc.property(fc.constantFrom(...columns), fc.nat(), values, (place, at, value) => {
        const [table, column] = place.split('.')
        const paths = store
          .prepare(`SELECT fullkey FROM json_tree((SELECT ${column} FROM ${table})) LIMIT 40`)
          .pluck()
          .all()
        const damaged = value ? `json_set(${column}, '${paths[at % paths.length]}', json('${value}'))` : `'{'`
        store.exec(`BEGIN; UPDATE ${table} SET ${column} = ${damaged}`)
        try {
          show(store)
        } catch (error) {
          if (error.name !== 'InputError') throw error
        } finally {
          store.exec('ROLLBACK')
        }
      }),
      { seed: 1, numRuns: 150 },
    ),
  )
})

describe('tables', () => {
  const conceptScores = [{ space: '=cmd|a_b', truth: '50% & {\\x}\n#1', v: -1.5, homogeneity: 0, completeness: 0 }]
  const report = { protocol: 'my_data.', notes: [], variants: [{ name: 'joint', model: { conceptScores } }] }

  it('keep text as text and numbers as numbers in CSV', () => {
    expect(tableFile(report, 'concepts', 'csv')).toContain(`joint,"'=cmd|a_b","50% & {\\x}\n#1",-1.5,0,0`)
  })

  it('come with a page of figures in which text stays text', () => {
    const page = RESULT_FILES.get('figures.html')({ protocol: '<script>.jsonl', notes: [], variants: [] })
    expect(page).toContain('<p>&lt;script&gt;.jsonl</p>')
  })

  it('escape text in LaTeX', () => {
    const latex = tableFile(report, 'concepts', 'tex')
    expect(latex).toContain(String.raw`=cmd\textbar{}a\_b & 50\% \& \{\textbackslash{}x\} \#1 & $-1.5$`)
    expect(latex).toContain(String.raw`my\_data.}`)
  })
})
