import { keepPreviousData, useQuery } from '@tanstack/react-query'
import type { ModelsApi, ModelSummary } from '../../main/api/models.ts'
import { counted } from '../components/format.ts'
import { Glossary } from '../meaning/glossary.ts'
import { api, useProject } from './client.ts'
import { attempt } from './messages.ts'
import { choosePath } from './paths.ts'

/** Keeps the last answer until the next, so that a pane does not lose its state when another model is chosen. */
export function useModels(): { models: ModelSummary[]; selected?: ModelSummary } {
  const { selectedModel } = useProject()
  const { data } = useQuery({
    queryKey: ['models', selectedModel],
    queryFn: async () => {
      const models = await api.models.list()
      return { models, selected: models.find(({ id }) => id === selectedModel) }
    },
    placeholderData: keepPreviousData,
  })
  return data ?? { models: [] }
}

/** What the model learned, once it has loaded. */
export function useGlossary({ id, method }: ModelSummary): Glossary | undefined {
  return useQuery({
    queryKey: ['glossary', id],
    queryFn: async () => new Glossary(await api.models.report({ id }), method),
    staleTime: 'static',
  }).data
}

/** A line for each reason. A model from a file or an earlier release comes with the count alone. */
export function describeLeftOut({ leftOut, sentences: { skipped } }: ModelSummary): string[] {
  const parts =
    leftOut.length > 0 || skipped === 0 ? leftOut : [{ sentences: skipped, reason: 'that it could not use' }]
  return parts.map(({ sentences, reason }) => `Left out ${counted(sentences, 'sentence')} ${reason}.`)
}

export function learn(settings: Parameters<ModelsApi['learn']>[0]): void {
  attempt(async () => {
    const model = await api.models.learn(settings)
    const learned = `Learned “${model.name}” from ${counted(model.sentences.used, 'sentence')}.`
    return [learned, ...describeLeftOut(model)].join('\n')
  })
}

/** Asks for a model file, and adds it to the open project. */
export async function importModel(): Promise<string | undefined> {
  const chosen = await choosePath({ kind: 'file', title: 'Open a model file' })
  return chosen ? `Opened “${(await api.models.import({ path: chosen.path })).name}”.` : undefined
}
