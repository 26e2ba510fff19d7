import { z } from 'zod'
import { InputError } from '../../core/errors.ts'
import { MEASURE_NAMES } from '../../core/evaluation/judge.ts'
import { TAGS } from '../../core/example.ts'
import { settingsSchema, type Settings } from '../../core/experiments/settings.ts'
import { TABLES, type TableName } from '../../core/experiments/tables.ts'
import type { Report } from '../experiments/report.ts'
import { runExperiment } from '../experiments/run.ts'
import { TABLE_FORMATS, type TableFormat } from '../experiments/table-files.ts'
import type { Experiment } from '../store/experiments.ts'
import type { Source } from '../store/sources.ts'
import type { FailureDetail, FailurePage, FailureQuery } from '../store/trials.ts'
import { call, nothing, type Area } from './call.ts'

export type { FailureDetail, Report, Source, TableFormat }

export interface ListedExperiment extends Experiment {
  isRunning: boolean
}

export interface ExperimentsApi {
  sources(): Promise<Source[]>
  /** Newest first. */
  list(): Promise<ListedExperiment[]>
  /** Stores a run, with a copy of its data, and runs none of it. */
  create(input: { sources: string[]; settings: Settings }): Promise<Experiment>
  /** As `create`, with the settings, seed and data of an earlier run. */
  repeat(input: { id: string }): Promise<Experiment>
  /** A job. Runs the trials that are not stored yet; a cancel keeps those that have finished. */
  run(input: { id: string }): Promise<void>
  delete(input: { id: string }): Promise<void>
  report(input: { id: string }): Promise<Report>
  /** The text of a file. */
  table(input: { id: string; table: TableName; format: TableFormat }): Promise<string>
  /** The most confident first. `limit` is at most 500. */
  failures(input: FailureQuery): Promise<FailurePage>
  failure(input: { id: string; key: number }): Promise<FailureDetail>
}

const byId = z.object({ id: z.uuid() })
const createSchema = z.object({ sources: z.array(z.string()).min(1, 'choose some data'), settings: settingsSchema })
const tableSchema = byId.extend({ table: z.enum(Object.keys(TABLES) as TableName[]), format: z.enum(TABLE_FORMATS) })
const failuresSchema = byId.extend({
  variant: z.string(),
  size: z.int().nullable(),
  measure: z.enum(MEASURE_NAMES),
  slip: z.tuple([z.enum(TAGS), z.enum(TAGS).nullable()]).optional(),
  offset: z.int().min(0),
  limit: z.int().min(0).max(500),
})

export const experimentsApi: Area<ExperimentsApi> = (backend) => {
  const { queries, jobs } = backend.workers
  const running = new Set<string>()
  function checkIdle(id: string): void {
    if (running.has(id)) throw new InputError('This experiment is running. Wait for it, or cancel it.')
  }
  return {
    sources: call(nothing, (input) => queries.run('listSources', backend.inProject(input))),
    list: call(nothing, async (input) => {
      const experiments = await queries.run('listExperiments', backend.inProject(input))
      return experiments.map((experiment) => ({ ...experiment, isRunning: running.has(experiment.id) }))
    }),
    create: call(createSchema, ({ sources, settings }) =>
      jobs.run('createExperiment', backend.inProject({ origin: { sources }, settings })),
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
    report: call(byId, (input) => jobs.run('reportExperiment', backend.inProject(input))),
    table: call(tableSchema, (input) => jobs.run('experimentTable', backend.inProject(input))),
    failures: call(failuresSchema, (input) => queries.run('listFailures', backend.inProject(input))),
    failure: call(byId.extend({ key: z.int() }), (input) => queries.run('getFailure', backend.inProject(input))),
  }
}
