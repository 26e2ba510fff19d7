import type { Control } from '../jobs/control.ts'
import { firstRealScene, getExample, listDemonstrations } from '../store/demonstrations.ts'
import type { ImportCounts } from '../store/import.ts'
import { exportProject, importCorpora, readCorpora } from '../transfer.ts'
import { inStore, type InProject } from './in-store.ts'

export const demonstrationTasks = {
  listDemonstrations: inStore(listDemonstrations),
  getExample: inStore((store, { id }: { id: string }) => getExample(store, id)),
  firstRealScene: inStore(firstRealScene),

  async importData(
    input: InProject & { paths: string[]; extend?: number },
    { progress }: Control,
  ): Promise<ImportCounts> {
    return importCorpora(input.project, await readCorpora(input.paths, input.extend, progress), progress)
  },

  exportData: (input: InProject & { path: string }, { progress }: Control): Promise<{ demonstrations: number }> =>
    exportProject(input.project, input.path, progress),
}
