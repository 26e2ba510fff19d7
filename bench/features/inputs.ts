// What the features are timed on. Each input is made once, when it is first asked for, and is never changed.
import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, renameSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join, resolve } from 'node:path'
import type { Example } from '../../src/core/example.ts'
import type { MethodName } from '../../src/core/learners/methods.ts'
import { SimulatedCamera } from '../../src/core/simulator/camera/camera.ts'
import { film } from '../../src/core/simulator/camera/film.ts'
import { sampleExamples, showcaseScene } from '../../src/core/simulator/sample.ts'
import { exampleLine } from '../../src/formats/exchange.ts'
import { readExamples } from '../../src/formats/index.ts'
import { printCsv } from '../../src/formats/sheet.ts'
import { TakeWriter } from '../../src/main/capture/take/writer.ts'
import { timeCommand, withServer } from './measure.ts'
import { corpusPath } from './needs.ts'

export const FRAME_RATE = 30
export const SENTENCES_EACH = 10
export const AUTHOR = 'bench'

const scratch = mkdtempSync(join(tmpdir(), 'groundwork-bench-'))
process.on('exit', () => rmSync(scratch, { recursive: true }))
// The servers keep their list of recent projects there.
process.env.GROUNDWORK_HOME = scratch
/** Name a folder to keep the inputs between runs, or to profile a command on them. */
const kept = resolve(process.env.BENCH_INPUTS ?? scratch)
mkdirSync(kept, { recursive: true })

const outputs = join(scratch, 'outputs')

/** A path that nothing is at, until the outputs are cleared. */
export function output(name: string): string {
  mkdirSync(outputs, { recursive: true })
  return join(mkdtempSync(`${outputs}/`), name)
}

export const clearOutputs = (): void => rmSync(outputs, { recursive: true, force: true })

/** A project for work that changes it. */
export function copyOf(project: string, copy = output('project')): string {
  cpSync(project, copy, { recursive: true })
  return copy
}

async function input(name: string, make: (draft: string) => unknown): Promise<string> {
  const [path, draft] = [join(kept, name), join(kept, `draft-${name}`)]
  if (existsSync(path)) return path
  rmSync(draft, { recursive: true, force: true })
  await make(draft)
  renameSync(draft, path)
  return path
}

const cycled = <Item>(items: Item[], count: number): Item[] =>
  Array.from({ length: count }, (_, at) => items[at % items.length])

const writeExamples = (path: string, examples: Example[]): void =>
  writeFileSync(path, examples.map(exampleLine).join('\n'))

const projectOf = (name: string, file: string): Promise<string> =>
  input(name, (draft) => timeCommand(['import', file, '--project', draft]))

export const emptyProject = (): Promise<string> =>
  input('empty', async (draft) =>
    withServer(await labProject(1), ({ api }) =>
      api.projects.create({ parent: kept, name: draft.slice(kept.length + 1) }),
    ),
  )

// Public corpora, for the learners.

const GEOQUERY_SEEDS = [
  ['--types', 'types', 'geo.types'],
  ['--ontology', 'ontologies', 'geo.consts.ont'],
  ['--ontology', 'ontologies', 'geo.preds.ont'],
  ['--lexicon', 'lexicons', 'seed.lex'],
  ['--lexicon', 'lexicons', 'np-list.lex'],
] as const

export const seedFilesFor = (
  method: MethodName,
): { option: string; kind: (typeof GEOQUERY_SEEDS)[number][1]; name: string }[] =>
  method === 'ccg'
    ? GEOQUERY_SEEDS.map(([option, kind, file]) => ({ option, kind, name: corpusPath('geoquery', file) }))
    : []

export const corpusFor = (method: MethodName): { name: string; sentences: number } =>
  method === 'ccg' ? { name: 'geoquery', sentences: 600 } : { name: 'train-robots', sentences: 2500 }

/** The method's corpus, cut short or repeated under new ids until it has this many sentences. */
export function corpusFile(method: MethodName, sentences: number): Promise<string> {
  const { name } = corpusFor(method)
  return input(`${name}-${sentences}.jsonl`, async (draft) => {
    const parts = method === 'ccg' ? Array.from({ length: 10 }, (_, at) => `fold${at}.ccg`) : ['semeval']
    const corpus = (await Promise.all(parts.map((part) => readExamples(corpusPath(name, part))))).flat()
    const examples: Example[] = []
    for (let left = sentences; left > 0; left -= examples.at(-1)!.sentences.length) {
      const example = corpus[examples.length % corpus.length]
      const id = `example-${examples.length}`
      const said = example.sentences.slice(0, left).map((sentence, nth) => ({ ...sentence, id: `${id}-${nth}` }))
      examples.push({ ...example, id, sentences: said })
    }
    writeExamples(draft, examples)
  })
}

export const corpusProject = async (method: MethodName, sentences: number): Promise<string> =>
  projectOf(`${corpusFor(method).name}-${sentences}`, await corpusFile(method, sentences))

const modelPath = (method: MethodName, sentences: number): string => join(kept, `${method}-${sentences}.json`)

export async function learnArgs(method: MethodName, sentences: number): Promise<string[]> {
  const seeds = seedFilesFor(method).flatMap(({ option, name }) => [option, name])
  return [
    'learn',
    await corpusFile(method, sentences),
    '--method',
    method,
    ...seeds,
    '--out',
    modelPath(method, sentences),
  ]
}

/** Timing `learn` leaves this behind, so a whole run learns it only once. */
export async function corpusModel(method: MethodName, sentences = corpusFor(method).sentences): Promise<string> {
  if (!existsSync(modelPath(method, sentences))) await timeCommand(await learnArgs(method, sentences))
  return modelPath(method, sentences)
}

const experimentPath = (sentences: number): string => join(kept, `experiment-${sentences}`)

/** Clears the way, since `evaluate` would only print a run that it found there. */
export async function evaluateArgs(sentences: number): Promise<string[]> {
  rmSync(experimentPath(sentences), { recursive: true, force: true })
  return ['evaluate', await corpusFile('joint', sentences), '--out', experimentPath(sentences)]
}

/** Timing `evaluate` leaves this behind too. */
export async function experiment(sentences: number): Promise<string> {
  if (!existsSync(experimentPath(sentences))) await timeCommand(await evaluateArgs(sentences))
  return experimentPath(sentences)
}

export function clouds(count: number): string[] {
  const folder = corpusPath('mosd')
  const names = readdirSync(folder).filter((name) => name.endsWith('.pcd'))
  return cycled(names, count).map((name) => join(folder, name))
}

// The simulator's demonstrations, for everything else.

let sample: Example[] | undefined

/** A lab's demonstrations, each described by ten people. */
export function labExamples(count: number): Example[] {
  return cycled((sample ??= sampleExamples(1)), count).map((example, at) => ({
    ...example,
    id: `demonstration-${at}`,
    sentences: cycled(example.sentences, SENTENCES_EACH).map(({ text }, nth) => ({
      id: `${at}-${nth}`,
      text,
      writtenBy: `labeller ${nth}`,
    })),
  }))
}

export const labFile = (count: number): Promise<string> =>
  input(`lab-${count}.jsonl`, (draft) => writeExamples(draft, labExamples(count)))

const labModel = (): Promise<string> =>
  input('lab-model.json', async (draft) => timeCommand(['learn', await labFile(100), '--out', draft]))

/** With a model in use. */
export const labProject = (count: number): Promise<string> =>
  input(`lab-${count}`, async (draft) => {
    await timeCommand(['import', await labFile(count), '--project', draft])
    const path = await labModel()
    await withServer(draft, ({ api }) => api.models.import({ path }))
  })

/** One more sentence for each demonstration. */
export const sentenceSheet = (count: number): Promise<string> =>
  input(`sentences-${count}.csv`, (draft) => {
    const rows = labExamples(count).map(({ id, sentences }) => [id, `now ${sentences[0].text}`])
    writeFileSync(draft, printCsv([['demonstration', 'sentence'], ...rows]))
  })

/** What was said during the recording, in order. */
export const transcript = (count: number): Promise<string> =>
  input(`transcript-${count}.txt`, (draft) =>
    writeFileSync(
      draft,
      labExamples(count)
        .map(({ sentences }) => sentences[0].text)
        .join('\n'),
    ),
  )

/** From a colleague who has added the sheet's sentences to a copy of the project. */
export const handOverFile = (count: number): Promise<string> =>
  input(`hand-over-${count}.groundwork`, async (draft) => {
    const project = copyOf(await labProject(count))
    await timeCommand(['import-sentences', await sentenceSheet(count), '--project', project])
    await timeCommand(['hand-over', '--project', project, '--out', draft])
  })

/** The arm moves a block there and back, again and again. */
export const recording = (frames: number): Promise<string> =>
  input(`recording-${frames}.mcap`, async (draft) => {
    const scene = showcaseScene()
    const { id: object, position } = scene.objects[2]
    const camera = new SimulatedCamera(scene.table)
    const there = [...film(camera, scene, [{ object, to: [0.2, 0.3, position[2]] }], { rate: FRAME_RATE / 2 })]
    const writer = await TakeWriter.create(draft, { kind: 'take', source: 'bench' })
    for (const [at, { frame }] of cycled([...there, ...there.toReversed()], frames).entries())
      await writer.add({ ...frame, time: (at + 1) / FRAME_RATE })
    await writer.close(() => null)
  })

export const recordedProject = (frames: number): Promise<string> =>
  input(`recorded-${frames}`, async (draft) => timeCommand(['ingest', await recording(frames), '--project', draft]))
