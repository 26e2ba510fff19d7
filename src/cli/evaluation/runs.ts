import { printText } from '../../core/experiments/print.ts'
import { withStore } from '../../main/store/database.ts'
import { listRuns, shortId } from '../../main/store/experiments.ts'

export async function printRuns(folder: string): Promise<void> {
  const rows = (await withStore(folder, listRuns)).map((run) => [
    shortId(run),
    run.createdAt,
    ...('problem' in run
      ? [null, null, 'damaged']
      : [`${run.finishedTrials} of ${run.trials}`, run.settings.methods.join(','), run.name]),
  ])
  const headings = ['Run', 'Begun', 'Trials', 'Methods', 'Data']
  process.stdout.write(printText({ title: `Experiments in ${folder}`, headings, rows }))
}
