import { keepPreviousData, skipToken, useQuery } from '@tanstack/react-query'
import type { Example } from '../../core/example.ts'
import type { DemonstrationPage, DemonstrationsApi } from '../../main/api/demonstrations.ts'
import { counted } from '../components/format.ts'
import { api } from './client.ts'
import { choosePath } from './paths.ts'

// Both hooks keep their last answer on screen while the next one loads.

export function useDemonstrations(input: Parameters<DemonstrationsApi['list']>[0]): DemonstrationPage | undefined {
  return useQuery({
    queryKey: ['demonstrations', input],
    queryFn: () => api.demonstrations.list(input),
    placeholderData: keepPreviousData,
  }).data
}

export function useExample(id: string | undefined): Example | undefined {
  return useQuery({
    queryKey: ['example', id],
    queryFn: id === undefined ? skipToken : () => api.demonstrations.get({ id }),
    placeholderData: id === undefined ? undefined : keepPreviousData,
  }).data
}

/** The file's extension chooses its format. */
export async function exportProject(suggestedName: string): Promise<string | undefined> {
  const chosen = await choosePath({ kind: 'save', title: 'Export the demonstrations', suggestedName })
  if (!chosen) return undefined
  const { demonstrations } = await api.demonstrations.export(chosen)
  return `Wrote ${counted(demonstrations, 'demonstration')} to ${chosen.path}.`
}
