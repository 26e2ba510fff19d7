import type { Control } from '../jobs/control.ts'
import { DEFAULT_SEED } from '../seed.ts'
import { withStore } from '../store/database.ts'
import { countDemonstrations } from '../store/demonstrations.ts'
import { isProject } from '../store/folder.ts'
import { listModels, selectedModel } from '../store/models.ts'
import { fillingProject, importCorpora } from '../transfer.ts'
import { inStore, type InProject } from './in-store.ts'

export const projectTasks = {
  summarise: inStore((store) => ({
    ...countDemonstrations(store),
    models: listModels(store).length,
    selectedModel: selectedModel(store),
  })),

  createProject: ({ project }: InProject): Promise<void> => fillingProject(project, () => {}),

  /** Leaves alone a sample that is already there: the user may have added to it. */
  async makeSample({ project }: InProject, { progress }: Control): Promise<void> {
    if (isProject(project) && (await withStore(project, countDemonstrations)).demonstrations > 0) return
    progress(0, 'Simulating demonstrations')
    const { casualExamples, sampleExamples } = await import('../../core/simulator/sample.ts')
    const { kitchenExamples } = await import('../../core/simulator/kitchen/examples.ts')
    await importCorpora(
      project,
      [
        {
          name: 'simulator',
          kind: 'sample',
          examples: [...sampleExamples(DEFAULT_SEED), ...casualExamples(DEFAULT_SEED)],
        },
        { name: 'kitchen', kind: 'sample', examples: kitchenExamples(DEFAULT_SEED) },
      ],
      progress,
    )
  },
}
