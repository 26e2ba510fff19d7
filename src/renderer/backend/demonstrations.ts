import { keepPreviousData, skipToken, useQuery } from '@tanstack/react-query'
import type { Example } from '../../core/example.ts'
import type { DemonstrationPage, DemonstrationsApi } from '../../main/api/demonstrations.ts'
import { api } from './client.ts'

// Both keep their last answer on screen while the next one loads.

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
