import { keepPreviousData, useQuery } from '@tanstack/react-query'
import { useState } from 'react'
import type { QueueQuery } from '../../../main/api/labels.ts'
import { api, useProject } from '../../backend/client.ts'
import { useAuthor, useWanted } from './preferences.ts'

export interface Queue {
  query: QueueQuery
  /** The search that gave `ids`. It lags behind what is being typed. */
  found?: string
  narrow(change: Pick<QueueQuery, 'filter' | 'search'>): void
  /** Undefined until they have loaded. */
  ids?: string[]
  /** The demonstration on show, and its place. One reached from elsewhere may have no place in the queue: -1. */
  id?: string
  index: number
  goTo(id: string): void
  /** Says whether there was one to go to. */
  step(by: number): boolean
  /** Applies the filter again. */
  refresh(): void
}

/** It holds still while one labels, so that what no longer matches the filter can still be gone back to. */
export function useQueue(): Queue {
  const [narrowing, setNarrowing] = useState<QueueQuery>({ filter: 'all', search: '' })
  const [round, setRound] = useState(0)
  const [chosen, choose] = useState<{ id?: string; index: number }>({ index: 0 })
  const [asked, ask] = useState(narrowing)
  const person = { author: useAuthor(), wanted: useWanted() }
  const {
    data: ids,
    isPlaceholderData,
    isFetching,
  } = useQuery({
    queryKey: ['queue', asked, person, useProject().demonstrations, round],
    queryFn: () => api.labels.queue({ ...asked, ...person }),
    placeholderData: keepPreviousData,
    staleTime: 'static',
    gcTime: 0,
  })
  // One search at a time, or each letter typed would wait in line for a scan of its own.
  if (asked !== narrowing && !isFetching) ask(narrowing)
  const id = chosen.id ?? ids?.[Math.min(chosen.index, ids.length - 1)]
  const index = ids && id ? ids.indexOf(id) : -1
  // Pinned at once, so that a list that changes cannot put another demonstration under a half-typed sentence.
  if (id && !chosen.id && !isPlaceholderData && asked === narrowing) choose({ id, index })
  return {
    query: { ...narrowing, ...person },
    found: asked.search,
    ids,
    id,
    index,
    narrow(change) {
      setNarrowing({ ...narrowing, ...change })
      choose({ index: 0 })
    },
    goTo: (to) => choose({ id: to, index: Math.max(0, ids?.includes(to) ? ids.indexOf(to) : chosen.index) }),
    step(by) {
      const to = index < 0 ? Math.min(chosen.index, (ids?.length ?? 0) - 1) : index + by
      if (ids?.[to]) choose({ id: ids[to], index: to })
      return Boolean(ids?.[to])
    },
    refresh() {
      setRound(round + 1)
      choose({ index: chosen.index })
    },
  }
}
