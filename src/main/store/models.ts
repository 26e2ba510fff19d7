import { randomUUID } from 'node:crypto'
import { z } from 'zod'
import product from '../../../package.json' with { type: 'json' }
import { InputError } from '../../core/errors.ts'
import type { LeftOut } from '../../core/experiments/left-out.ts'
import type { ModelReport, WordRuling } from '../../core/learners/learner.ts'
import type { MethodName } from '../../core/learners/methods.ts'
import { rulingsSchema } from '../../core/learners/rulings.ts'
import { write, type Store } from './database.ts'

/** What `runs.settings` holds for a model. A part that is missing or damaged costs the model nothing else. */
const learnedSchema = z
  .object({
    rulings: rulingsSchema.catch([]),
    sources: z.array(z.string()).optional().catch(undefined),
    leftOut: z.array(z.object({ sentences: z.number(), reason: z.string() })).catch([]),
  })
  .catch({ rulings: [], leftOut: [] })

export interface ModelSummary {
  id: string
  name: string
  method: MethodName
  seed: number
  /** ISO 8601. */
  createdAt: string
  sentences: ModelReport['sentences']
  /** How long learning took; null for an imported model. */
  seconds: number | null
  rulings: WordRuling[]
  /** The ids of the sources that it learned from, unless that was the whole project. */
  sources?: string[]
  leftOut: LeftOut[]
}

export interface NewModel extends Pick<ModelSummary, 'method' | 'seed' | 'sentences'> {
  /** By default the method and a number. */
  name?: string
  /** The text of a model file. */
  file: string
  /** How it was learned, if that was in this project. */
  run?: { dataFingerprint: string; seconds: number; rulings: WordRuling[]; sources?: string[]; leftOut?: LeftOut[] }
}

/** Stores and selects it. */
export function addModel(store: Store, { name, method, seed, sentences, file, run }: NewModel): ModelSummary {
  const id = randomUUID()
  const runId = run ? randomUUID() : null
  const now = new Date().toISOString()
  return write(store, () => {
    if (run) {
      const settings = JSON.stringify({ method, rulings: run.rulings, sources: run.sources, leftOut: run.leftOut })
      store
        .prepare(
          `INSERT INTO runs (id, kind, seed, data_fingerprint, product_version, created_at, seconds, settings)
           VALUES (?, 'learn', ?, ?, ?, ?, ?, ?)`,
        )
        .run(runId, seed, run.dataFingerprint, product.version, now, run.seconds, settings)
    }
    const number = store.prepare(`SELECT count(*) FROM runs WHERE kind = 'learn'`).pluck().get()
    store
      .prepare(
        `INSERT INTO models (id, run, name, method, seed, sentences_used, sentences_skipped, created_at, file)
         VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)`,
      )
      .run(id, runId, name ?? `${method} ${number}`, method, seed, sentences.used, sentences.skipped, now, file)
    selectModel(store, id)
    return listModels(store)[0]
  })
}

/** Newest first. */
export function listModels(store: Store): ModelSummary[] {
  const rows = store
    .prepare(
      `SELECT json_object('id', models.id, 'name', name, 'method', method, 'seed', models.seed,
         'createdAt', models.created_at, 'seconds', seconds, 'learned', json(iif(json_valid(settings), settings, 'null')),
         'sentences', json_object('used', sentences_used, 'skipped', sentences_skipped))
       FROM models LEFT JOIN runs ON runs.id = run ORDER BY position DESC`,
    )
    .pluck()
    .all() as string[]
  return rows.map((row) => {
    const { learned, ...model } = JSON.parse(row)
    return { ...model, ...learnedSchema.parse(learned) }
  })
}

const missing = (): InputError => new InputError('That model is not in this project. Choose another from the list.')

export function getModelFile(store: Store, id: string): { name: string; file: string } {
  const row = store.prepare('SELECT name, file FROM models WHERE id = ?').get(id)
  if (!row) throw missing()
  return row as { name: string; file: string }
}

export function selectModel(store: Store, id: string): void {
  const select = store.prepare(`REPLACE INTO settings SELECT 'selected_model', id FROM models WHERE id = ?`)
  if (select.run(id).changes === 0) throw missing()
}

/** The one last selected or, if that was deleted, the newest. */
export function selectedModel(store: Store): string | null {
  const id = store
    .prepare(
      `SELECT id FROM models
       ORDER BY id IS (SELECT value FROM settings WHERE name = 'selected_model') DESC, position DESC LIMIT 1`,
    )
    .pluck()
    .get()
  return (id as string | undefined) ?? null
}

/** Its run stays on record. */
export function deleteModel(store: Store, id: string): void {
  if (store.prepare('DELETE FROM models WHERE id = ?').run(id).changes === 0) throw missing()
}
