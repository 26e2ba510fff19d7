import { InputError } from '../../core/errors.ts'
import type { Clip } from './clips.ts'
import type { Store } from './database.ts'
import { describeDemonstrations, findDemonstrations, type DemonstrationRow } from './demonstrations.ts'

const COUNT = '(SELECT count(*) FROM sentences WHERE demonstration = demonstrations.id)'
const WRITTEN_BY = `(SELECT demonstration FROM sentences WHERE body ->> 'writtenBy' = :author)`

/** A row for each second version of a sentence. */
const DISPUTED = `SELECT copy.demonstration FROM sentences AS copy INDEXED BY conflicting_sentences
  WHERE copy.body ->> 'conflictsWith' IS NOT NULL AND EXISTS (SELECT 1 FROM sentences AS original
    WHERE name = copy.body ->> 'conflictsWith' AND demonstration = copy.demonstration AND id != copy.id)`
const SECOND_VERSIONS = `(SELECT count(*) FROM (${DISPUTED}) WHERE demonstration = demonstrations.id)`

const FILTERS = {
  all: '1',
  few: `${COUNT} - ${SECOND_VERSIONS} < :wanted`,
  notMine: `id NOT IN ${WRITTEN_BY}`,
  mine: `id IN ${WRITTEN_BY}`,
  unannotated: `EXISTS (SELECT 1 FROM sentences WHERE demonstration = demonstrations.id
    AND coalesce(body -> 'words', body -> 'tree', body -> 'logicalForm') IS NULL)`,
  conflicts: `id IN (${DISPUTED})`,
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
  /** In place of all the above: these, as a page shows them. */
  ids?: string[]
  /** Only this part of those that match: its first and last places, counted from 1. */
  part?: [number, number]
}

/** A demonstration that a later cut made is at the end of the project. This puts it among its take's others. */
function inOrderOfTakes(store: Store, ids: string[]): string[] {
  const rows = store.prepare('SELECT demonstration, take, start FROM clips').all() as Clip[]
  if (rows.length === 0) return ids
  const clips = new Map(rows.map((clip) => [clip.demonstration, clip]))
  const takes = Map.groupBy(ids, (id) => clips.get(id)?.take ?? Symbol())
  return [...takes.values()].flatMap((each) => each.sort((a, b) => clips.get(a)!.start - clips.get(b)!.start))
}

/** The ids of the demonstrations that match, in the order in which they came or were recorded. */
export function listQueue(store: Store, query: QueueQuery): string[] {
  const { filter = 'all', search, author = '', wanted = 0, ids, part: [first, last] = [1, Infinity] } = query
  const found = ids
    ? findDemonstrations(store, '', 'id IN (SELECT value FROM json_each(:ids))', { ids: JSON.stringify(ids) })
    : findDemonstrations(store, search, FILTERS[filter], { author, wanted })
  return inOrderOfTakes(store, found).slice(first - 1, last)
}

/** Its `sentences` leaves out the second versions, which `conflicts` counts. */
export type QueueRow = DemonstrationRow & { conflicts: number }

/** Null for one that is no longer in the project. */
export function describeQueue(store: Store, { ids, search }: { ids: string[]; search?: string }): (QueueRow | null)[] {
  const count = store.prepare(`SELECT ${SECOND_VERSIONS} FROM demonstrations WHERE id = ?`).pluck()
  return describeDemonstrations(store, ids, search).map((row) => {
    const conflicts = row ? (count.get(row.id) as number) : 0
    return row && { ...row, sentences: row.sentences - conflicts, conflicts }
  })
}

export function requireQueue(store: Store, query: QueueQuery): string[] {
  const ids = listQueue(store, query)
  if (ids.length === 0) throw new InputError('No demonstration matches. Widen the search or the filter.')
  return ids
}
