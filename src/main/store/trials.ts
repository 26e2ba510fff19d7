import { InputError } from '../../core/errors.ts'
import type { Example } from '../../core/example.ts'
import type { FailureFilter } from '../../core/experiments/tables.ts'
import { trialResultSchema, type Failure, type TrialResult } from '../../core/experiments/trial-result.ts'
import type { FinishedTrial, Meanings } from '../../core/experiments/trial.ts'
import { write, type Store } from './database.ts'
import { parseStored } from './experiments.ts'

export interface FailureQuery extends FailureFilter {
  id: string
  offset: number
  limit: number
}

export interface FailureRow {
  /** With the experiment's id, names it to `getFailure`. */
  key: number
  text: string
  reason: string
  confidence: number | null
}

export interface FailurePage {
  /** How many match, over all pages. */
  total: number
  rows: FailureRow[]
}

export interface FailureDetail extends Failure<Example>, Pick<TrialResult, 'method' | 'repeat' | 'fold'> {
  meanings: Meanings
}

/** The whole trial or none of it. If another program has stored this trial meanwhile, its copy stays. */
export function addTrial(
  store: Store,
  { id, number }: { id: string; number: number },
  { result, failures, meanings }: FinishedTrial,
  positions: Map<Example, number>,
): void {
  const add = store.prepare('INSERT OR IGNORE INTO trials SELECT id, ?, ?, ?, ?, ?, ? FROM runs WHERE id = ?')
  const addFailure = store.prepare(
    `INSERT INTO failures (run, trial, variant, size, confidence, reasons, slips, text, example, body)
     VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
  )
  const { method, repeat, fold, size } = result
  write(store, () => {
    const json = [meanings, result].map((part) => JSON.stringify(part))
    if (add.run(number, method, repeat, fold, ...json, id).changes === 0) return
    for (const { variant, example, reasons, ...body } of failures) {
      const slips = body.tags?.filter(([gold, given]) => gold !== given) ?? []
      addFailure.run(
        id,
        number,
        variant,
        size,
        body.reading.confidence ?? null,
        JSON.stringify(reasons),
        JSON.stringify(slips),
        example.sentences[body.sentence].text,
        positions.get(example),
        JSON.stringify(body),
      )
    }
  })
}

export function finishedTrialNumbers(store: Store, id: string): Set<number> {
  return new Set(store.prepare('SELECT number FROM trials WHERE run = ?').pluck().all(id) as number[])
}

export function getTrialResults(store: Store, id: string): TrialResult[] {
  const rows = store.prepare('SELECT result FROM trials WHERE run = ? ORDER BY number').pluck().all(id) as string[]
  return rows.map((row) => parseStored(store, trialResultSchema, row))
}

/** The most confident first, since those are the ones that a robot would act on. */
export function listFailures(store: Store, { slip, ...query }: FailureQuery): FailurePage {
  const matching = `FROM failures WHERE run = :id AND variant = :variant AND size IS :size
    AND reasons ->> :measure IS NOT NULL AND instr(slips, :slip)`
  const values = { ...query, slip: slip ? JSON.stringify(slip) : '[' }
  const rows = store.prepare(
    `SELECT position AS key, text, reasons ->> :measure AS reason, confidence ${matching}
     ORDER BY confidence DESC, trial, position LIMIT :limit OFFSET :offset`,
  )
  return {
    total: store.prepare(`SELECT count(*) ${matching}`).pluck().get(values) as number,
    rows: rows.all(values) as FailureRow[],
  }
}

export function getFailure(store: Store, { id, key }: { id: string; key: number }): FailureDetail {
  const row = store
    .prepare(
      `SELECT json_set(failures.body, '$.variant', variant, '$.method', method, '$.repeat', repeat, '$.fold', fold,
         '$.reasons', json(reasons), '$.meanings', json(meanings), '$.example', json(examples.body))
       FROM failures JOIN runs ON runs.id = failures.run
       JOIN trials ON trials.run = failures.run AND number = trial
       JOIN experiment_examples AS examples ON data = data_fingerprint AND examples.position = example
       WHERE failures.run = ? AND failures.position = ?`,
    )
    .pluck()
    .get(id, key)
  if (!row) throw new InputError('That sentence is not in this experiment. Choose another from the list.')
  return JSON.parse(row as string)
}
