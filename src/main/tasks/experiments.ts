import product from '../../../package.json' with { type: 'json' }
import { InputError } from '../../core/errors.ts'
import { countSentences } from '../../core/evaluation/splits.ts'
import type { Example } from '../../core/example.ts'
import { planTrials, runTrial, type Trial } from '../../core/experiments/trial.ts'
import type { SeedFile } from '../api/models.ts'
import { exportResults, figureFile } from '../experiments/export.ts'
import { reportOn, type Report } from '../experiments/report.ts'
import { createExperiment, repeatExperiment, type ExperimentRequest } from '../experiments/set-up.ts'
import { tableFile, type TableFormat } from '../experiments/table-files.ts'
import type { TableName } from '../../core/experiments/tables.ts'
import type { Control } from '../jobs/control.ts'
import { withStore, type Store } from '../store/database.ts'
import {
  deleteExperiment,
  getExperiment,
  getExperimentData,
  inStoredOrder,
  listRuns,
  type Experiment,
} from '../store/experiments.ts'
import { getFailure, listFailures } from '../store/failures.ts'
import { listSources } from '../store/sources.ts'
import { addTrial, finishedTrialNumbers } from '../store/trials.ts'
import { inStore, type InProject } from './in-store.ts'
import { readSeedFiles } from './models.ts'

type OfExperiment = InProject & { id: string }

interface Plan {
  experiment: Experiment
  trials: Trial[]
  positions: Map<Example, number>
}

/** A run's data and settings never change, so a thread reads them once for all its trials. */
let loaded: Plan | undefined

function loadPlan(store: Store, id: string): Plan {
  if (loaded?.experiment.id === id) return loaded
  const experiment = getExperiment(store, id)
  if (experiment.productVersion !== product.version) {
    throw new InputError(
      `Groundwork ${experiment.productVersion} began this experiment, and trials of two versions cannot be mixed. Repeat it instead.`,
    )
  }
  const data = getExperimentData(store, experiment)
  const positions = new Map(inStoredOrder(data).map((example, position) => [example, position]))
  return (loaded = { experiment, trials: planTrials(data, experiment.settings), positions })
}

export const experimentTasks = {
  listSources: inStore(listSources),
  listRuns: inStore(listRuns),
  listFailures: inStore(listFailures),
  getFailure: inStore(getFailure),
  countFinishedTrials: inStore((store, { id }: OfExperiment) => getExperiment(store, id).finishedTrials),
  async createExperiment({ files, ...request }: ExperimentRequest & { files: SeedFile[] }): Promise<Experiment> {
    return createExperiment({ ...request, grammar: await readSeedFiles(request.project, files) })
  },
  repeatExperiment,
  deleteExperiment: inStore((store, { id }: OfExperiment) => deleteExperiment(store, id)),
  reportExperiment: inStore((store, { id }: OfExperiment) => reportOn(store, id)),
  tableFile: ({ report, table, format }: { report: Report; table: TableName; format: TableFormat }): string =>
    tableFile(report, table, format),
  figureFile,
  exportResults: ({ path, report }: { path: string; report: Report }, { progress }: Control): Promise<void> =>
    exportResults(path, report, progress),

  listTrials: inStore((store, { id }: OfExperiment) => {
    const finished = finishedTrialNumbers(store, id)
    return loadPlan(store, id).trials.map(({ train, test }, number) => ({
      work: countSentences(train) + countSentences(test),
      isFinished: finished.has(number),
    }))
  }),

  async runTrial(input: OfExperiment & { number: number }, { progress, interruptible }: Control): Promise<void> {
    const { experiment, trials, positions } = await withStore(input.project, (store) => loadPlan(store, input.id))
    const { settings, grammar } = experiment
    const trial = await interruptible(() => runTrial(trials[input.number], settings, { grammar, onProgress: progress }))
    await withStore(input.project, (store) => addTrial(store, input, trial, positions))
  },
}
