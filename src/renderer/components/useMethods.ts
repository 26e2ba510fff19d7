import { useQuery } from '@tanstack/react-query'
import type { ModelsApi } from '../../main/api/models.ts'
import { api } from '../backend/client.ts'

/** Asked of the backend, so that the page is not built with every learner in it. */
export function useMethods(): Awaited<ReturnType<ModelsApi['methods']>> {
  return useQuery({ queryKey: ['methods'], queryFn: () => api.models.methods(), staleTime: 'static' }).data ?? []
}
