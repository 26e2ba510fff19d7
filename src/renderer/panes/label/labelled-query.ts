import { skipToken, type UseQueryOptions } from '@tanstack/react-query'
import type { Labelled } from '../../../main/api/labels.ts'
import { api } from '../../backend/client.ts'

export function labelledQuery(id: string | undefined): UseQueryOptions<Labelled | null> {
  return { queryKey: ['labelled', id], queryFn: id ? () => api.labels.get({ id }) : skipToken }
}
