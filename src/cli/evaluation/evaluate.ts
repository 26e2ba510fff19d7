import { mkdtempSync, rmSync } from 'node:fs'
import { constants, tmpdir } from 'node:os'
import { join, resolve } from 'node:path'
import { InputError } from '../../core/errors.ts'
import { DEFAULT_SETTINGS, PRESETS } from '../../core/experiments/presets.ts'
import { settingsSchema, type Settings } from '../../core/experiments/settings.ts'
import { exportResults, printJson } from '../../main/experiments/export.ts'
import { reportOn } from '../../main/experiments/report.ts'
import { runExperiment } from '../../main/experiments/run.ts'
import { createExperiment, repeatExperiment } from '../../main/experiments/set-up.ts'
import { DEFAULT_SEED } from '../../main/seed.ts'
import { withStore } from '../../main/store/database.ts'
import { getExperiment, shortId, type Experiment } from '../../main/store/experiments.ts'
import { canWrite } from '../../main/store/folder.ts'
import type { EvaluateOptions } from '../commands/evaluate.ts'
import { say, showProgress } from '../messages.ts'
import { grammarPaths, readGrammar } from './grammar-files.ts'
import { checkFolder, printReport } from './output.ts'
import { projectIn, projectWithSources } from './sources.ts'

function settingsOf({ preset, method, ...options }: EvaluateOptions): Settings {
  const base = preset ? PRESETS[preset].settings : DEFAULT_SETTINGS
  const { data, error } = settingsSchema.safeParse({
    ...base,
    seed: DEFAULT_SEED,
    ...options,
    methods: method ?? base.methods,
  })
  if (error) throw new InputError(`--${error.issues[0].path.join()}: ${error.issues[0].message}.`)
  return data
}

/** Trials reach the main thread through a store, so a run that is not kept needs one too. */
function temporaryFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), 'groundwork-'))
  process.once('exit', () => rmSync(folder, { recursive: true, force: true }))
  for (const signal of ['SIGINT', 'SIGTERM'] as const)
    process.once(signal, () => process.exit(128 + constants.signals[signal]))
  return folder
}

async function chooseExperiment(project: string, data: string[], options: EvaluateOptions): Promise<Experiment> {
  const { resume, repeatRun, test, source, testSource } = options
  const idIn = (run: string | true): string | undefined => (run === true ? undefined : run)
  if (resume !== undefined) return withStore(project, (store) => getExperiment(store, idIn(resume)))
  if (repeatRun !== undefined) return repeatExperiment({ project, id: idIn(repeatRun) })
  const settings = settingsOf(options)
  const origin = {
    ...(source ? { sources: source } : { paths: data.map((path) => resolve(path)) }),
    testSources: testSource,
    testPaths: test?.map((path) => resolve(path)),
  }
  return createExperiment({
    project,
    settings,
    origin,
    sourcesIn: source && projectWithSources(data),
    grammar: await readGrammar(options, settings.methods),
    resumeMatching: true,
  })
}

export async function evaluate(data: string[], options: EvaluateOptions): Promise<void> {
  const { out, json, workers, resume, repeatRun, test = [] } = options
  const dataProject = projectIn(data)
  const isKept = (resume ?? repeatRun) !== undefined
  if (options.testSource && !options.source)
    throw new InputError('--test-source needs --source too, to name what to train on.')
  if (isKept && !dataProject)
    throw new InputError(`${data.join(', ')}: no run is kept here. Name one project, or the folder that --out named.`)
  if (out) await checkFolder(out, [...data, ...test, ...grammarPaths(options)])

  const keptIn = dataProject && (isKept || canWrite(dataProject)) ? dataProject : out
  const project = keptIn ?? temporaryFolder()
  const experiment = await chooseExperiment(project, data, options)
  const { id, finishedTrials, trials } = experiment
  if (finishedTrials < trials) {
    if (finishedTrials > 0) say(`Resuming run ${shortId(experiment)}: ${finishedTrials} of ${trials} trials are done.`)
    await runExperiment({ project, id }, { workers, onProgress: showProgress() })
  }

  const report = await withStore(project, (store) => reportOn(store, id))
  if (report.variants.length === 0) {
    const reasons = report.refusals.map(({ method, reason }) => `${method}: ${reason}`)
    throw new InputError(`${data.join(', ')}: no method could learn.\n${reasons.join('\n')}`)
  }
  if (out) await exportResults(out, report, showProgress())
  for (const fault of report.faults) say(fault)
  const kept = keptIn
    ? `Run ${shortId(experiment)} is kept in ${keptIn}; "groundwork failures ${keptIn}" says what failed.`
    : 'Add --out DIR to keep a run, draw its figures and see what failed.'
  say(`Took ${process.uptime().toFixed(1)} s. ${out ? `Wrote tables and figures to ${out}. ` : ''}${kept}`)
  process.stdout.write(json ? printJson(report) : printReport(report))
  if (report.faults.length > 0 || report.repetition?.isExact === false) process.exitCode = 1
}
