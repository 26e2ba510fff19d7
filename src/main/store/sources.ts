import type { Store } from './database.ts'

/** A recording session or an imported corpus. */
export interface Source {
  id: string
  name: string
  sentences: number
}

/** In project order. */
export function listSources(store: Store): Source[] {
  return store
    .prepare(
      `SELECT sessions.id, sessions.name,
         sum((SELECT count(*) FROM sentences WHERE demonstration = demonstrations.id)) AS sentences
       FROM sessions JOIN demonstrations ON session = sessions.id
       GROUP BY sessions.id ORDER BY min(demonstrations.position)`,
    )
    .all() as Source[]
}

/** The ids under which the examples of these sources are exported. */
export function exampleNamesIn(store: Store, sources: string[]): Set<string> {
  const names = store.prepare('SELECT name FROM demonstrations WHERE session IN (SELECT value FROM json_each(?))')
  return new Set(names.pluck().all(JSON.stringify(sources)) as string[])
}
