import { basename } from 'node:path'
import product from '../../../package.json' with { type: 'json' }
import { InputError } from '../../core/errors.ts'
import { countSentences } from '../../core/evaluation/splits.ts'
import { forLearning, type Example } from '../../core/example.ts'
import type { Settings } from '../../core/experiments/settings.ts'
import { planTrials, type ExperimentData } from '../../core/experiments/trial.ts'
import { withoutSuggested } from '../../core/labelling/annotation.ts'
import { withoutSecondVersions } from '../../core/labelling/versions.ts'
import { readData } from '../read-data.ts'
import { withStore } from '../store/database.ts'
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
import { examplesIn, findSources } from '../store/sources.ts'

async function readAll(paths: string[]): Promise<Example[]> {
  const corpora: Example[][] = []
  for (const path of paths) corpora.push(await readData(path))
  return corpora.flat()
}

export interface ExperimentRequest extends Pick<Design, 'settings' | 'origin' | 'grammar'> {
  /** Where to keep the run. */
  project: string
  /** The project whose sources `origin` names, if that is another. */
  sourcesIn?: string
  /** Gives back an unfinished run with the same settings and data, if there is one, in place of a new one. */
  resumeMatching?: boolean
}

interface Corpus {
  name: string
  examples: Example[]
}

/** Nothing if neither sources nor files are named. */
async function readCorpus(project: string, sources?: string[], paths?: string[]): Promise<Corpus | undefined> {
  if (sources) {
    return withStore(project, (store) => ({
      name: findSources(store, sources)
        .map(({ name }) => name)
        .join(', '),
      examples: examplesIn(store, sources),
    }))
  }
  return paths && { name: paths.map((path) => basename(path)).join(', '), examples: await readAll(paths) }
}

/** Held-out examples are never trained on. Unless another test set is named, they are the test set. */
async function readOrigin(
  project: string,
  origin: Origin,
  settings: Settings,
): Promise<{ name: string; data: ExperimentData }> {
  const { name = '', examples = [] } = (await readCorpus(project, origin.sources, origin.paths)) ?? {}
  const named = await readCorpus(project, origin.testSources, origin.testPaths)
  const heldOut = settings.withoutHeldOut ? [] : examples.filter((example) => example.heldOut)
  const test = named?.examples ?? (heldOut.length > 0 ? heldOut : undefined)
  const cleaned = (all: Example[]): Example[] =>
    (settings.withoutSuggested ? all.map(withoutSuggested) : all).map(withoutSecondVersions)
  return {
    name: named ? `${name}, tested on ${named.name}` : name,
    data: { examples: cleaned(forLearning(examples)), test: test && cleaned(test) },
  }
}

function notesOn({ examples, test = [] }: ExperimentData, { sizes }: Settings, tried: Set<number | null>): string[] {
  const untried = sizes.filter((size) => !tried.has(size))
  const keyOf = (example: Example): string => example.group ?? fingerprint(example)
  const trained = new Set(test.length > 0 ? examples.map(keyOf) : [])
  const overlap = countSentences(test.filter((example) => trained.has(keyOf(example))))
  const generated = [...examples, ...test].flatMap(({ sentences }) => sentences.filter((each) => each.generated)).length
  return [
    untried.length > 0 && `There are too few sentences to train on ${untried.join(' or ')}, so that is left out.`,
    test.length > 0 &&
      test.every(({ heldOut }) => heldOut) &&
      "The corpus's own held-out test set takes the place of folds.",
    overlap > 0 && `${overlap} of the test sentences share an example or a group with the training data.`,
    generated > 0 && `${generated} of the sentences were generated. Expect lower scores on people's own words.`,
  ].filter((note) => note !== false)
}

/** Reads and checks everything, and only then stores the run, making the project if need be. */
export async function createExperiment(request: ExperimentRequest): Promise<Experiment> {
  const { project, settings, origin, grammar, resumeMatching } = request
  const { name, data } = await readOrigin(request.sourcesIn ?? project, origin, settings)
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

/** Stored paths are never opened: the project may be someone else's, and name any file. */
async function notesOnRepeat(project: string, { origin, settings, dataFingerprint }: Experiment): Promise<string[]> {
  if (origin.paths ?? origin.testPaths) return [KEPT_COPY]
  const isSame = await readOrigin(project, origin, settings).then(
    ({ data }) => fingerprint(data) === dataFingerprint,
    (error) => (error instanceof InputError ? false : Promise.reject(error)),
  )
  return isSame ? [] : [`The data has changed or moved since. ${KEPT_COPY}`]
}

/** A new run with the settings, seed and data of an earlier one, however its files or sources have changed since. */
export async function repeatExperiment({ project, id }: { project: string; id?: string }): Promise<Experiment> {
  const earlier = await withStore(project, (store) => getExperiment(store, id))
  const { settings, name, origin, grammar, sentences, testSentences, trials, dataFingerprint } = earlier
  const notes = [
    ...earlier.notes.filter((note) => !note.endsWith(KEPT_COPY)),
    ...(await notesOnRepeat(project, earlier)),
  ]
  const design = { settings, name, origin, grammar, sentences, testSentences, trials, notes, repeatOf: earlier.id }
  return withStore(project, (store) => addExperiment(store, design, getExperimentData(store, earlier), dataFingerprint))
}
