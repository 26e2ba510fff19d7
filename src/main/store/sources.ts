import { InputError } from '../../core/errors.ts'
import type { Example } from '../../core/example.ts'
import type { Store } from './database.ts'
import { allExamples } from './demonstrations.ts'

/** A recording session or an imported corpus. */
export interface Source {
  id: string
  name: string
  sentences: number
  /** How many of its sentences are part of an official test set. */
  heldOut: number
  /** How many describe a move. */
  ofMoves: number
}

/** In project order. */
export function listSources(store: Store): Source[] {
  return store
    .prepare(
      `SELECT id, name, sum(said) AS sentences, sum(said * is_held_out) AS heldOut, sum(said * has_move) AS ofMoves
       FROM sessions JOIN (
         SELECT session, position AS place, body ->> 'heldOut' IS 1 AS is_held_out,
           body -> '$.moves[0]' IS NOT NULL AS has_move,
           (SELECT count(*) FROM sentences WHERE demonstration = demonstrations.id) AS said
         FROM demonstrations) ON session = id
       GROUP BY id ORDER BY min(place)`,
    )
    .all() as Source[]
}

/** Each is an id, or a name, which stands for every source of that name. */
export function findSources(store: Store, wanted: string[]): Source[] {
  const sources = listSources(store)
  const is = (source: Source, key: string): boolean => source.id === key || source.name === key
  const missing = wanted.find((key) => !sources.some((source) => is(source, key)))
  if (missing === undefined) return sources.filter((source) => wanted.some((key) => is(source, key)))
  const names = sources.map(({ name }) => `"${name}"`).join(', ')
  throw new InputError(`${store.name}: this project has no source "${missing}". Its sources are ${names || 'none'}.`)
}

/** In project order. With no sources named, the whole project. */
export function examplesIn(store: Store, wanted?: string[]): Example[] {
  if (!wanted) return allExamples(store)
  const sources = JSON.stringify(findSources(store, wanted).map(({ id }) => id))
  const inSources = store.prepare('SELECT name FROM demonstrations WHERE session IN (SELECT value FROM json_each(?))')
  const names = new Set(inSources.pluck().all(sources))
  return allExamples(store).filter(({ id }) => names.has(id))
}
