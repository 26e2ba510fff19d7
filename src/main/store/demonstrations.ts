import { dirname } from 'node:path'
import { z } from 'zod'
import { InputError } from '../../core/errors.ts'
import type { Example, Sentence } from '../../core/example.ts'
import { wordKey } from '../../core/text/tokenize.ts'
import { exampleSchema } from '../../formats/schema.ts'
import { prepared, type Store } from './database.ts'
import { fingerprint } from './fingerprint.ts'
import { checkStoredJson } from './stored-json.ts'

export interface DemonstrationRow {
  /** The project's own id for it. */
  id: string
  /** Its id in its source, which is the one to show. */
  name: string
  /** The recording session or corpus that it came from. */
  source: string
  /** Its first sentence, or the first that matches the search. */
  text: string | null
  sentences: number
  objects: number
  /** Whether the simulator wrote that sentence. */
  generated: boolean
}

export interface DemonstrationPage {
  /** How many match, over all pages. */
  total: number
  rows: DemonstrationRow[]
}

export interface PageQuery {
  offset: number
  limit: number
  search?: string
}

const EXAMPLES = `
  SELECT body, (SELECT '[' || coalesce(group_concat(body, ',' ORDER BY position), '') || ']'
                FROM sentences WHERE demonstration = demonstrations.id) AS sentences
  FROM demonstrations`

const ONE_EXAMPLE = `${EXAMPLES} WHERE id = ?`

function toExample(row: unknown): Example {
  const { body, sentences } = row as Record<string, string>
  return { ...JSON.parse(body), sentences: JSON.parse(sentences) }
}

/** In the order of import, with ids as they are exported. One statement, so one consistent view. */
export function* eachExample(store: Store): Generator<Example> {
  for (const row of store.prepare(`${EXAMPLES} ORDER BY position`).iterate()) yield toExample(row)
}

/** Checked, since they go on to the learners, and the project may be someone else's. */
export function allExamples(store: Store): Example[] {
  const examples = [...eachExample(store)]
  const schema = z.compile(exampleSchema)
  if (!examples.every((example) => z.validate(schema, example))) checkStoredJson(store)
  if (examples.length === 0)
    throw new InputError(`${dirname(store.name)}: this project has no demonstrations. Import some first.`)
  return examples
}

export function getExample(store: Store, id: string): Example {
  const row = prepared(store, ONE_EXAMPLE).get(id)
  if (!row) throw new InputError('That demonstration is not in this project. Choose another from the list.')
  return toExample(row)
}

/** Enough of them to show what the trees' symbols mean. */
export function examplesWithTrees(store: Store): Example[] {
  const hasTree = `EXISTS (SELECT 1 FROM sentences WHERE demonstration = demonstrations.id AND body -> 'tree' IS NOT NULL)`
  return store.prepare(`${EXAMPLES} WHERE ${hasTree} ORDER BY position LIMIT 200`).all().map(toExample)
}

/** The first scene with objects that is not part of the sample. */
export function firstRealScene(store: Store): Example['scene'] {
  const row = store
    .prepare(
      `${EXAMPLES} WHERE objects > 0 AND (SELECT kind FROM sessions WHERE id = session) != 'sample'
       ORDER BY position LIMIT 1`,
    )
    .get()
  return row ? toExample(row).scene : undefined
}

export function countDemonstrations(
  store: Store,
): Record<'demonstrations' | 'sentences' | 'generatedSentences', number> {
  const count = (rows: string): number => store.prepare(`SELECT count(*) FROM ${rows}`).pluck().get() as number
  return {
    demonstrations: count('demonstrations'),
    sentences: count('sentences'),
    generatedSentences: count('sentences WHERE generated = 1'),
  }
}

/** Changes whenever the data that a learner would see does. */
export function dataFingerprint(store: Store): string {
  return fingerprint(store.prepare('SELECT fingerprint FROM demonstrations ORDER BY position').pluck().all())
}

/** SQL that holds where `search_text` has every word of the search, and the values to run it with. */
function matching(search: string): [string, string[]] {
  const words = [...new Set(wordKey(search).match(/\S+/g))]
  return [['1 = 1', ...words.map(() => 'instr(search_text, ?)')].join(' AND '), words]
}

/** The ids of those that match the search and an SQL condition, in project order. */
export function findDemonstrations(store: Store, search = '', condition = '1', values = {}): string[] {
  const [matches, words] = matching(search)
  // Both tables are searched through indexes that hold the text, never through their large rows.
  return store
    .prepare(
      `SELECT id FROM demonstrations INDEXED BY demonstrations_for_search WHERE ${condition}
       AND (${matches} OR id IN (SELECT demonstration FROM sentences WHERE ${matches}))
       ORDER BY position`,
    )
    .pluck()
    .all(...words, ...words, values) as string[]
}

/** Null for one that is no longer in the project. */
export function describeDemonstrations(store: Store, ids: string[], search = ''): (DemonstrationRow | null)[] {
  const [matches, words] = matching(search)
  const describe = store.prepare(
    `SELECT demonstrations.id, source_name AS name, sessions.name AS source, objects,
       (SELECT count(*) FROM sentences WHERE demonstration = demonstrations.id) AS sentences
     FROM demonstrations JOIN sessions ON sessions.id = session WHERE demonstrations.id = ?`,
  )
  const bestSentence = store
    .prepare(`SELECT body FROM sentences WHERE demonstration = ? ORDER BY (${matches}) DESC, position LIMIT 1`)
    .pluck()
  return ids.map((id) => {
    const body = bestSentence.get(id, ...words) as string | undefined
    const sentence: Partial<Sentence> = body ? JSON.parse(body) : {}
    const row = describe.get(id) as Omit<DemonstrationRow, 'text' | 'generated'> | undefined
    return row ? { ...row, text: sentence.text ?? null, generated: sentence.generated === true } : null
  })
}

export function listDemonstrations(store: Store, { offset, limit, search }: PageQuery): DemonstrationPage {
  const ids = findDemonstrations(store, search)
  const rows = describeDemonstrations(store, ids.slice(offset, offset + limit), search)
  return { total: ids.length, rows: rows.filter((row) => row !== null) }
}
