import { mkdtempSync, rmSync } from 'node:fs'
import { constants, tmpdir } from 'node:os'
import { basename, dirname, join, resolve } from 'node:path'
import { InputError } from '../../core/errors.ts'
import { DEFAULT_SETTINGS, PRESETS } from '../../core/experiments/presets.ts'
import { settingsSchema, type Settings } from '../../core/experiments/settings.ts'
import { reportOn } from '../../main/experiments/report.ts'
import { runExperiment } from '../../main/experiments/run.ts'
import { createExperiment, repeatExperiment } from '../../main/experiments/set-up.ts'
import { DEFAULT_SEED } from '../../main/seed.ts'
import { withStore } from '../../main/store/database.ts'
import { getExperiment, shortId, type Experiment } from '../../main/store/experiments.ts'
import { isProject, PROJECT_FILE } from '../../main/store/folder.ts'
import type { EvaluateOptions } from '../commands/evaluate.ts'
import { say, showProgress } from '../messages.ts'
import { grammarPaths, readGrammar } from './grammar-files.ts'
import { checkFolder, printJson, printReport, writeFolder } from './output.ts'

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
  const { resume, repeatRun, test } = options
  const idIn = (run: string | true): string | undefined => (run === true ? undefined : run)
  if (resume !== undefined) return withStore(project, (store) => getExperiment(store, idIn(resume)))
  if (repeatRun !== undefined) return repeatExperiment({ project, id: idIn(repeatRun) })
  const settings = settingsOf(options)
  const origin = { paths: data.map((path) => resolve(path)), testPaths: test?.map((path) => resolve(path)) }
  return createExperiment({
    project,
    settings,
    origin,
    grammar: await readGrammar(options, settings.methods),
    resumeMatching: true,
  })
}

export async function evaluate(data: string[], options: EvaluateOptions): Promise<void> {
  const { out, json, workers, resume, repeatRun, test = [] } = options
  const folder = basename(data[0]) === PROJECT_FILE ? dirname(data[0]) : data[0]
  const dataProject = data.length === 1 && isProject(folder) ? folder : undefined
  if (!dataProject && (resume ?? repeatRun) !== undefined)
    throw new InputError(`${data.join(', ')}: no run is kept here. Name one project, or the folder that --out named.`)
  if (out) await checkFolder(out, [...data, ...test, ...grammarPaths(options)])

  const keptIn = dataProject ?? out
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
  if (out) await writeFolder(out, report)
  for (const fault of report.faults) say(fault)
  const kept = keptIn
    ? `Run ${shortId(experiment)} is kept in ${keptIn}.`
    : 'Add --out DIR to keep a run and draw its figures.'
  say(`Took ${process.uptime().toFixed(1)} s. ${out ? `Wrote tables and figures to ${out}. ` : ''}${kept}`)
  process.stdout.write(json ? printJson(report) : printReport(report))
  if (report.faults.length > 0 || report.repetition?.isExact === false) process.exitCode = 1
}
