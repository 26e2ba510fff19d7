import { basename } from 'node:path'
import product from '../../../package.json' with { type: 'json' }
import { InputError } from '../../core/errors.ts'
import { countSentences } from '../../core/evaluation/splits.ts'
import { forLearning, type Example } from '../../core/example.ts'
import type { Settings } from '../../core/experiments/settings.ts'
import { planTrials, type ExperimentData } from '../../core/experiments/trial.ts'
import { withoutSuggested } from '../../core/labelling/annotation.ts'
import { readData } from '../read-data.ts'
import { withStore } from '../store/database.ts'
import { allExamples } from '../store/demonstrations.ts'
import {
  addExperiment,
  getExperiment,
  getExperimentData,
  listExperiments,
  type Design,
  type Experiment,
  type Origin,
} from '../store/experiments.ts'
import { fingerprint } from '../store/fingerprint.ts'
import { exampleNamesIn, listSources } from '../store/sources.ts'

export interface ExperimentRequest extends Pick<Design, 'settings' | 'origin' | 'grammar'> {
  project: string
  /** Gives back an unfinished run with the same settings and data, if there is one, in place of a new one. */
  resumeMatching?: boolean
}

async function readAll(paths: string[]): Promise<Example[]> {
  const corpora: Example[][] = []
  for (const path of paths) corpora.push(await readData(path))
  return corpora.flat()
}

async function readSources(project: string, origin: Origin): Promise<{ name: string; data: ExperimentData }> {
  if ('paths' in origin) {
    const { paths, testPaths } = origin
    const data = { examples: await readAll(paths), test: testPaths && (await readAll(testPaths)) }
    const named = (all: string[]): string => all.map((path) => basename(path)).join(', ')
    return { name: named(paths) + (testPaths ? `, tested on ${named(testPaths)}` : ''), data }
  }
  return withStore(project, (store) => {
    const sources = listSources(store).filter(({ id }) => origin.sources.includes(id))
    if (origin.sources.some((id) => !sources.some((source) => source.id === id)))
      throw new InputError('That source is not in this project. Choose another from the list.')
    const names = exampleNamesIn(store, origin.sources)
    const examples = allExamples(store).filter(({ id }) => names.has(id))
    return { name: sources.map(({ name }) => name).join(', '), data: { examples } }
  })
}

/** Held-out examples are never trained on. Unless another test set is named, they are the test set. */
async function readOrigin(project: string, origin: Origin, settings: Settings): ReturnType<typeof readSources> {
  const { name, data } = await readSources(project, origin)
  const cleaned = (all: Example[]): Example[] => (settings.withoutSuggested ? all.map(withoutSuggested) : all)
  const heldOut = data.examples.filter((example) => example.heldOut)
  const test = data.test ?? (heldOut.length > 0 ? heldOut : undefined)
  return { name, data: { examples: cleaned(forLearning(data.examples)), test: test && cleaned(test) } }
}

function notesOn({ examples, test = [] }: ExperimentData, { sizes }: Settings, tried: Set<number | null>): string[] {
  const untried = sizes.filter((size) => !tried.has(size))
  const keyOf = (example: Example): string => example.group ?? fingerprint(example)
  const trained = new Set(test.length > 0 ? examples.map(keyOf) : [])
  const overlap = countSentences(test.filter((example) => trained.has(keyOf(example))))
  const generated = [...examples, ...test].flatMap(({ sentences }) => sentences.filter((each) => each.generated)).length
  return [
    untried.length > 0 && `There are too few sentences to train on ${untried.join(' or ')}, so that is left out.`,
    overlap > 0 && `${overlap} of the test sentences share an example or a group with the training data.`,
    generated > 0 && `${generated} of the sentences were generated. Expect lower scores on people's own words.`,
  ].filter((note) => note !== false)
}

/** Reads and checks everything, and only then stores the run, making the project if need be. */
export async function createExperiment(request: ExperimentRequest): Promise<Experiment> {
  const { project, settings, origin, grammar, resumeMatching } = request
  const { name, data } = await readOrigin(project, origin, settings)
  const trials = planTrials(data, settings)
  const design: Design = {
    settings,
    name,
    origin,
    grammar,
    sentences: countSentences(data.examples),
    testSentences: data.test && countSentences(data.test),
    trials: trials.length,
    notes: notesOn(data, settings, new Set(trials.map(({ size }) => size))),
  }
  const dataFingerprint = fingerprint(data)
  const matches = (other: Experiment): boolean =>
    other.finishedTrials < other.trials &&
    fingerprint([other.settings, other.grammar, other.dataFingerprint, other.productVersion]) ===
      fingerprint([settings, grammar, dataFingerprint, product.version])
  return withStore(
    project,
    (store) =>
      (resumeMatching && listExperiments(store).find(matches)) || addExperiment(store, design, data, dataFingerprint),
    { create: true },
  )
}

const KEPT_COPY = 'This repeat used the copy that the first run kept.'

/** A new run with the settings, seed and data of an earlier one, however its files or sources have changed since. */
export async function repeatExperiment({ project, id }: { project: string; id?: string }): Promise<Experiment> {
  const earlier = await withStore(project, (store) => getExperiment(store, id))
  const { settings, name, origin, grammar, sentences, testSentences, trials, dataFingerprint } = earlier
  const change = await readOrigin(project, origin, settings).then(
    ({ data }) => (fingerprint(data) === dataFingerprint ? [] : [`The data has changed since. ${KEPT_COPY}`]),
    (error) =>
      error instanceof InputError ? [`The data has changed or moved since. ${KEPT_COPY}`] : Promise.reject(error),
  )
  const notes = [...earlier.notes.filter((note) => !note.endsWith(KEPT_COPY)), ...change]
  const design = { settings, name, origin, grammar, sentences, testSentences, trials, notes, repeatOf: earlier.id }
  return withStore(project, (store) => addExperiment(store, design, getExperimentData(store, earlier), dataFingerprint))
}
