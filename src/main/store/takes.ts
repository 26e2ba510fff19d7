import { randomUUID } from 'node:crypto'
import { InputError } from '../../core/errors.ts'
import { applyCorrections } from '../../core/vision/tracking/corrections.ts'
import type { Corrections, ProcessedTake } from '../../core/vision/tracking/take.ts'
import type { Notes, Report } from '../capture/take/layout.ts'
import { clipsOf, publishClips, setAside, takeBack, type Clip } from './clips.ts'
import { write, type Store } from './database.ts'

export interface TakeRow extends Report {
  id: string
  name: string
  kind: Notes['about']['kind']
  source: string
  createdAt: string
  isDiscarded: boolean
  isProcessed: boolean
  /** Why the last processing failed. */
  problem: string | null
  demonstrations: number
}

export interface TakeDetail extends TakeRow {
  /** The times of its first and last frames. */
  start: number
  end: number
  corrections: Corrections
  /** With the corrections applied. */
  seen: ProcessedTake | null
  clips: Clip[]
}

const ROWS = `
  SELECT id, name, kind, source, created_at AS createdAt, set_aside IS NOT NULL AS isDiscarded,
    is_processed AS isProcessed, problem, report, (SELECT count(*) FROM clips WHERE take = takes.id) AS demonstrations
  FROM takes`

function toRow(row: unknown): TakeRow {
  const { report, isDiscarded, isProcessed, ...rest } = row as TakeRow & { report: string }
  return { ...JSON.parse(report), ...rest, isDiscarded: Boolean(isDiscarded), isProcessed: Boolean(isProcessed) }
}

/** The newest first. */
export function listTakes(store: Store): TakeRow[] {
  return store.prepare(`${ROWS} ORDER BY position DESC`).all().map(toRow)
}

export const takeIds = (store: Store): string[] => store.prepare('SELECT id FROM takes').pluck().all() as string[]

/** The oldest first. One whose processing failed waits for the user to ask again. */
export function unprocessedTakes(store: Store): string[] {
  return store
    .prepare('SELECT id FROM takes WHERE NOT is_processed AND problem IS NULL AND set_aside IS NULL ORDER BY position')
    .pluck()
    .all() as string[]
}

export function findTake(store: Store, id: string): TakeRow | undefined {
  const row = store.prepare(`${ROWS} WHERE id = ?`).get(id)
  return row ? toRow(row) : undefined
}

export function requireTake(store: Store, id: string): TakeRow {
  const take = findTake(store, id)
  if (!take) throw new InputError('That take is not in this project. Choose another from the list.')
  return take
}

function workOn(
  store: Store,
  id: string,
): { start: number; end: number; corrections: Corrections; processed: ProcessedTake | null } {
  const row = store.prepare('SELECT start, end, corrections, processed FROM takes WHERE id = ?').get(id)
  const { corrections, processed, ...span } = row as {
    start: number
    end: number
    corrections: string
    processed: string
  }
  return { ...span, corrections: JSON.parse(corrections), processed: JSON.parse(processed) }
}

export function getTake(store: Store, id: string): TakeDetail {
  const row = requireTake(store, id)
  const { processed, ...work } = workOn(store, id)
  return {
    ...row,
    ...work,
    seen: processed && applyCorrections(processed, work.corrections),
    clips: clipsOf(store, id),
  }
}

const LAST_NUMBER = `max(
  coalesce((SELECT max(position) FROM takes), 0),
  coalesce((SELECT CAST(value AS INTEGER) FROM settings WHERE name = 'last take'), 0))`

/** Call it before deleting a take. A spreadsheet may still hold that take's name, so no later one may get it. */
export function keepTakeNumbers(store: Store): void {
  store.prepare(`INSERT OR REPLACE INTO settings VALUES ('last take', CAST(${LAST_NUMBER} AS TEXT))`).run()
}

/** A day's takes make one session. */
export function addTake(
  store: Store,
  id: string,
  about: Notes['about'],
  report: Report,
  start: number,
  end: number,
): void {
  const day = `Recording ${new Date(about.createdAt).toLocaleDateString('sv')}`
  const known = store.prepare(`SELECT id FROM sessions WHERE kind = 'recording' AND name = ?`).pluck().get(day)
  const session = known ?? randomUUID()
  if (!known) store.prepare(`INSERT INTO sessions VALUES (?, 'recording', ?, ?)`).run(session, day, about.createdAt)
  const number = store.prepare(`SELECT ${LAST_NUMBER} + 1`).pluck().get()
  store
    .prepare(
      `INSERT INTO takes (position, id, session, name, kind, source, created_at, start, end, report)
       VALUES (:number, :id, :session, :name, :kind, :source, :createdAt, :start, :end, :report)`,
    )
    .run({ ...about, number, id, session, name: `${about.kind}-${number}`, start, end, report: JSON.stringify(report) })
}

function publish(store: Store, id: string): void {
  const { name, isDiscarded, seen } = getTake(store, id)
  if (seen && !isDiscarded) publishClips(store, id, name, seen)
}

/** Answers whether corrections to objects had to go, since they name objects of an outcome that is no more. */
export function saveProcessed(store: Store, id: string, processed: ProcessedTake): boolean {
  return write(store, () => {
    requireTake(store, id)
    const before = workOn(store, id)
    const { edits = [], ...corrections } = before.corrections
    const isSame = JSON.stringify(before.processed) === JSON.stringify(processed)
    store
      .prepare('UPDATE takes SET processed = ?, is_processed = 1, problem = NULL, corrections = ? WHERE id = ?')
      .run(JSON.stringify(processed), JSON.stringify(isSame ? before.corrections : corrections), id)
    publish(store, id)
    return !isSame && edits.length > 0
  })
}

export function saveProblem(store: Store, id: string, problem: string): void {
  store.prepare('UPDATE takes SET problem = ? WHERE id = ?').run(problem, id)
}

export function correctTake(store: Store, id: string, corrections: Corrections): void {
  write(store, () => {
    if (!requireTake(store, id).isProcessed) throw new InputError('This take has not been processed. Process it first.')
    store.prepare('UPDATE takes SET corrections = ? WHERE id = ?').run(JSON.stringify(corrections), id)
    publish(store, id)
  })
}

/** Its file stays, and its demonstrations and their sentences are kept with it, out of the learners' sight. */
export function discardTake(store: Store, id: string): void {
  write(store, () => {
    if (!requireTake(store, id).isDiscarded)
      store.prepare('UPDATE takes SET set_aside = ? WHERE id = ?').run(setAside(store, id), id)
  })
}

export function restoreTake(store: Store, id: string): void {
  write(store, () => {
    if (!requireTake(store, id).isDiscarded) return
    takeBack(store, store.prepare('SELECT set_aside FROM takes WHERE id = ?').pluck().get(id) as string)
    store.prepare('UPDATE takes SET set_aside = NULL WHERE id = ?').run(id)
    publish(store, id)
  })
}
