import type { Example } from '../../core/example.ts'
import { trialResultSchema, type TrialResult } from '../../core/experiments/trial-result.ts'
import type { FinishedTrial } from '../../core/experiments/trial.ts'
import { write, type Store } from './database.ts'
import { parseStored } from './experiments.ts'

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
  return rows.map((row) => parseStored(store, trialResultSchema, row, 'results'))
}
