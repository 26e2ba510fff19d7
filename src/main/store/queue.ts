import { InputError } from '../../core/errors.ts'
import type { Store } from './database.ts'
import { findDemonstrations } from './demonstrations.ts'

const COUNT = '(SELECT count(*) FROM sentences WHERE demonstration = demonstrations.id)'
const WRITTEN_BY = `(SELECT demonstration FROM sentences WHERE body ->> 'writtenBy' = :author)`

const FILTERS = {
  all: '1',
  few: `${COUNT} < :wanted`,
  notMine: `id NOT IN ${WRITTEN_BY}`,
  mine: `id IN ${WRITTEN_BY}`,
  unannotated: `EXISTS (SELECT 1 FROM sentences WHERE demonstration = demonstrations.id
    AND coalesce(body -> 'words', body -> 'tree', body -> 'logicalForm') IS NULL)`,
  conflicts: `id IN (SELECT copy.demonstration FROM sentences AS copy INDEXED BY conflicting_sentences
    CROSS JOIN sentences AS original ON original.name = copy.body ->> 'conflictsWith' AND original.demonstration = copy.demonstration
    WHERE copy.body ->> 'conflictsWith' IS NOT NULL)`,
}

export type QueueFilter = keyof typeof FILTERS

export const QUEUE_FILTERS = Object.keys(FILTERS) as QueueFilter[]

export interface QueueQuery {
  filter?: QueueFilter
  search?: string
  /** For `mine` and `notMine`. */
  author?: string
  /** For `few`: how many sentences each demonstration should have. */
  wanted?: number
}

/** The ids of the demonstrations that match, in project order. */
export function listQueue(store: Store, { filter = 'all', search, author = '', wanted = 0 }: QueueQuery): string[] {
  return findDemonstrations(store, search, FILTERS[filter], { author, wanted })
}

export function requireQueue(store: Store, query: QueueQuery): string[] {
  const ids = listQueue(store, query)
  if (ids.length === 0) throw new InputError('No demonstration matches. Widen the search or the filter.')
  return ids
}
