import { useQuery } from '@tanstack/react-query'
import type { TakeDetail } from '../../../main/api/takes.ts'
import { api } from '../../backend/client.ts'

export function useTake(id: string): TakeDetail | undefined {
  return useQuery({ queryKey: ['take', id], queryFn: () => api.takes.get({ id }) }).data
}
