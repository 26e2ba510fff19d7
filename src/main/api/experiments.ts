import { z } from 'zod'
import { InputError } from '../../core/errors.ts'
import { MEASURE_NAMES } from '../../core/evaluation/judge.ts'
import { TAGS } from '../../core/example.ts'
import { settingsSchema, type Settings } from '../../core/experiments/settings.ts'
import { TABLES, type TableName } from '../../core/experiments/tables.ts'
import { FIGURE_FORMATS, type FigureFormat } from '../../core/experiments/figure-style.ts'
import type { Report } from '../experiments/report.ts'
import { runExperiment } from '../experiments/run.ts'
import { TABLE_FORMATS, type TableFormat } from '../experiments/table-files.ts'
import type { DamagedRun, Experiment } from '../store/experiments.ts'
import type { FailureDetail, FailurePage, FailureQuery } from '../store/failures.ts'
import type { Source } from '../store/sources.ts'
import { byId, call, destinationSchema, nothing, type Area } from './call.ts'
import { seedFileSchema, type SeedFile } from './models.ts'

export type { DamagedRun, FailureDetail, Report, Source, TableFormat }

export interface ListedExperiment extends Experiment {
  isRunning: boolean
}

export interface ExperimentsApi {
  sources(): Promise<Source[]>
  /** Newest first. */
  list(): Promise<(ListedExperiment | DamagedRun)[]>
  /** Stores a run, with a copy of its data, and runs none of it. `testSources` take the place of folds. */
  create(input: {
    sources: string[]
    testSources?: string[]
    files?: SeedFile[]
    settings: Settings
  }): Promise<Experiment>
  /** As `create`, with the settings, seed and data of an earlier run. */
  repeat(input: { id: string }): Promise<Experiment>
  /** A job. Runs the trials that are not stored yet; a cancel keeps those that have finished. */
  run(input: { id: string }): Promise<void>
  delete(input: { id: string }): Promise<void>
  report(input: { id: string }): Promise<Report>
  /** The text of a file. */
  table(input: { id: string; table: TableName; format: TableFormat }): Promise<string>
  /** A file's bytes, in base 64. */
  figure(input: { id: string; figure: string; format: FigureFormat }): Promise<string>
  /** A job. Writes every table and figure into a folder, as `groundwork evaluate --out` does. */
  export(input: { id: string; path: string; overwrite?: boolean }): Promise<void>
  /** The most confident first. `limit` is at most 500. */
  failures(input: FailureQuery): Promise<FailurePage>
  failure(input: { id: string; key: number }): Promise<FailureDetail>
}

const sourcesSchema = z.array(z.string()).min(1, 'choose some data')
const createSchema = z.object({
  sources: sourcesSchema,
  testSources: sourcesSchema.optional(),
  files: z.array(seedFileSchema).default([]),
  settings: settingsSchema,
})
const tableSchema = byId.extend({ table: z.enum(Object.keys(TABLES) as TableName[]), format: z.enum(TABLE_FORMATS) })
const figureSchema = byId.extend({ figure: z.string(), format: z.enum(FIGURE_FORMATS) })
const failuresSchema = byId.extend({
  variant: z.string(),
  size: z.int().nullable(),
  measure: z.enum(MEASURE_NAMES),
  slip: z.tuple([z.enum(TAGS), z.enum(TAGS).nullable()]).optional(),
  threshold: z.number().optional(),
  search: z.string().max(500).optional(),
  offset: z.int().min(0),
  limit: z.int().min(0).max(500),
})

export const experimentsApi: Area<ExperimentsApi> = (backend) => {
  const { queries, jobs } = backend.workers
  const running = new Set<string>()
  function checkIdle(id: string): void {
    if (running.has(id)) throw new InputError('This experiment is running. Wait for it, or cancel it.')
  }

  /** Resampling is slow on a large run, so showing it again and exporting it reuse the last report. */
  let last: { key: string; report: Report } | undefined
  async function reportOn(id: string): Promise<Report> {
    const input = backend.inProject({ id })
    const keyAt = (finishedTrials: number): string => JSON.stringify([input, finishedTrials])
    const key = keyAt(await queries.run('countFinishedTrials', input))
    if (last?.key === key) return last.report
    const report = await jobs.run('reportExperiment', input)
    last = { key: keyAt(report.experiment.finishedTrials), report }
    return report
  }

  return {
    sources: call(nothing, (input) => jobs.run('listSources', backend.inProject(input))),
    list: call(nothing, async (input) => {
      const experiments = await queries.run('listRuns', backend.inProject(input))
      return experiments.map((experiment) => ({ ...experiment, isRunning: running.has(experiment.id) }))
    }),
    create: call(createSchema, ({ settings, files, ...origin }) =>
      jobs.run('createExperiment', backend.inProject({ origin, settings, files })),
    ),
    repeat: call(byId, (input) => jobs.run('repeatExperiment', backend.inProject(input))),
    run: call(byId, (input) => {
      const experiment = backend.inProject(input)
      checkIdle(input.id)
      running.add(input.id)
      return backend.board.track('experiment', (options) =>
        runExperiment(experiment, options).finally(() => running.delete(input.id)),
      )
    }),
    delete: call(byId, (input) => {
      checkIdle(input.id)
      return jobs.run('deleteExperiment', backend.inProject(input))
    }),
    report: call(byId, ({ id }) => reportOn(id)),
    table: call(tableSchema, async ({ id, ...file }) => jobs.run('tableFile', { ...file, report: await reportOn(id) })),
    figure: call(figureSchema, async ({ id, ...file }) =>
      jobs.run('figureFile', { ...file, report: await reportOn(id) }),
    ),
    export: call(byId.and(destinationSchema), async ({ id, path }) =>
      backend.runJob('export', 'exportResults', { path, report: await reportOn(id) }),
    ),
    failures: call(failuresSchema, (input) => queries.run('listFailures', backend.inProject(input))),
    failure: call(byId.extend({ key: z.int() }), (input) => queries.run('getFailure', backend.inProject(input))),
  }
}
