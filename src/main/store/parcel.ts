// A part of a project as plain data: what a hand-over file holds, beside its recordings.
import { z } from 'zod'
import { InputError } from '../../core/errors.ts'
import { LIMITS } from '../../core/limits.ts'
import { shortened } from '../../core/text/quote.ts'
import { exampleSchema, nestsTooDeep, sentenceSchema } from '../../formats/schema.ts'
import { TAKE_ID } from '../capture/take/files.ts'
import type { Store } from './database.ts'
import { Items } from './items.ts'
import { TAKE_JSON } from './stored-json.ts'

const FORMAT = 'groundwork-hand-over'
const VERSION = 1

const id = z.string().regex(TAKE_ID)

const takeSchema = z.object({
  id,
  session: id,
  name: z.string(),
  kind: z.enum(['take', 'still']),
  source: z.string(),
  created_at: z.string(),
  start: z.number(),
  end: z.number(),
  ...TAKE_JSON,
})

export const TAKE_COLUMNS = Object.keys(takeSchema.shape)

const parcelSchema = z.object({
  format: z.literal(FORMAT),
  version: z.literal(VERSION),
  sessions: z.array(z.object({ id, kind: z.string(), name: z.string(), created_at: z.string() })),
  takes: z.array(takeSchema),
  demonstrations: z.array(
    z.object({
      id,
      session: id,
      sourceName: z.string(),
      body: exampleSchema,
      clip: z.object({ take: id, start: z.number(), end: z.number(), isOutdated: z.literal([0, 1]) }).optional(),
      /** `revisions` names every edit that has gone into a sentence. One with no body was deleted. */
      sentences: z.array(z.object({ id, revisions: z.array(id), body: sentenceSchema.optional() })),
    }),
  ),
})

export type Parcel = z.infer<typeof parcelSchema>

export const revisionsOf = (items: Items, sentence: string): string[] =>
  items.sql('SELECT revision FROM revisions WHERE sentence = ?').pluck().all(sentence) as string[]

export function packParcel(store: Store, ids: string[], withRecordings: boolean): Parcel {
  const items = new Items(store)
  const deleted = store
    .prepare(
      'SELECT item FROM bin WHERE demonstration = :id AND item != :id AND item NOT IN (SELECT id FROM sentences)',
    )
    .pluck()
  const demonstrations = ids.flatMap((id) => {
    const item = items.demonstration(id)
    if (!item) return []
    const sentences = [...items.sentenceIds(id), ...(deleted.all({ id }) as string[])].map((sentence) => ({
      id: sentence,
      revisions: revisionsOf(items, sentence),
      body: items.sentence(sentence)?.body,
    }))
    const { session, sourceName, body, clip } = item
    return { id, session, sourceName, body, clip: (withRecordings && clip) || undefined, sentences }
  })
  const rowsOf = <Row>(table: string, columns: string[], wanted: (string | undefined)[]): Row[] =>
    store
      .prepare(`SELECT "${columns.join('", "')}" FROM ${table} WHERE id IN (SELECT value FROM json_each(?))`)
      .all(JSON.stringify([...new Set(wanted)])) as Row[]
  const sessions = demonstrations.map(({ session }) => session)
  const takes = demonstrations.map(({ clip }) => clip?.take)
  return {
    format: FORMAT,
    version: VERSION,
    sessions: rowsOf('sessions', ['id', 'kind', 'name', 'created_at'], sessions),
    takes: rowsOf('takes', TAKE_COLUMNS, takes),
    demonstrations,
  }
}

/** Gives back the data itself, so that the order of fields survives. */
export function checkParcel(data: unknown, path: string): Parcel {
  const { format, version } = (data ?? {}) as Record<string, unknown>
  if (format === FORMAT && Number(version) > VERSION)
    throw new InputError(`${path}: this comes from a newer Groundwork. Update Groundwork to merge it.`)
  const damaged = (place: string): InputError =>
    new InputError(`${path}: this hand-over is damaged at ${place}. Ask for it again.`)
  // An example lies up to five levels down.
  if (nestsTooDeep(data, LIMITS.nesting + 5)) throw damaged(`a field that nests more than ${LIMITS.nesting} deep`)
  if (!z.validate(z.compile(parcelSchema), data))
    throw damaged(shortened(z.core.toDotPath(parcelSchema.safeParse(data).error!.issues[0].path)) || 'its start')
  const parcel = data as Parcel
  const sessions = new Set(parcel.sessions.map((session) => session.id))
  const stray = [...parcel.takes, ...parcel.demonstrations].find(({ session }) => !sessions.has(session))
  if (stray) throw damaged(stray.id)
  const items = parcel.demonstrations.flatMap((demonstration) => [demonstration, ...demonstration.sentences])
  for (const rows of [parcel.sessions, parcel.takes, items]) {
    const seen = new Set<string>()
    for (const row of rows) if (seen.size === seen.add(row.id).size) throw damaged(row.id)
  }
  return parcel
}
