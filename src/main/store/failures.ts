import { z } from 'zod'
import { conceptSchema, conceptSpacesSchema } from '../../core/concepts/schema.ts'
import { InputError } from '../../core/errors.ts'
import { MEASURE_NAMES } from '../../core/evaluation/judge.ts'
import { TAGS, type Example } from '../../core/example.ts'
import type { FailureFilter } from '../../core/experiments/failure-filter.ts'
import type { Failure, TrialResult } from '../../core/experiments/trial-result.ts'
import type { Meanings } from '../../core/experiments/trial.ts'
import { METHOD_NAMES } from '../../core/learners/methods.ts'
import { wordKey } from '../../core/text/tokenize.ts'
import { exampleSchema, moveSchema } from '../../formats/schema.ts'
import type { Store } from './database.ts'
import { parseStored } from './experiments.ts'

export interface FailureQuery extends FailureFilter {
  id: string
  /** A part of the sentence's text, or its whole id. */
  search?: string
  offset: number
  limit: number
}

interface FailureRow {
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

/** A damaged row is listed, so that opening it says what is wrong. */
const REASON = `iif(json_valid(reasons), reasons ->> :measure, 'This record is damaged.')`

const IS_SOUGHT = `(instr(word_key(text), word_key(:search)) OR (example, text) IN (
  SELECT position, value ->> 'text' FROM experiment_examples, json_each(body, '$.sentences')
  WHERE data = (SELECT data_fingerprint FROM runs WHERE id = :id)
    AND instr(body, json_quote(:search)) AND value ->> 'id' = :search))`

/** The most confident first, since those are the ones that a robot would act on. */
export function listFailures(store: Store, { slip, threshold, search = '', ...query }: FailureQuery): FailurePage {
  store.function('word_key', wordKey)
  const values = { ...query, slip: JSON.stringify(slip), threshold, search: search.trim() }
  const conditions = [
    `run = :id AND variant = :variant AND size IS :size AND ${REASON} IS NOT NULL`,
    slip && 'instr(slips, :slip)',
    threshold !== undefined && 'confidence >= :threshold',
    values.search && IS_SOUGHT,
  ]
  const matching = `FROM failures WHERE ${conditions.filter(Boolean).join(' AND ')}`
  const rows = store.prepare(
    `SELECT position AS key, text, ${REASON} AS reason, confidence ${matching}
     ORDER BY confidence DESC, trial, position LIMIT :limit OFFSET :offset`,
  )
  return {
    total: store.prepare(`SELECT count(*) ${matching}`).pluck().get(values) as number,
    rows: rows.all(values) as FailureRow[],
  }
}

const tag = z.enum(TAGS)
const text = z.string().optional()

const readingSchema = z.object({
  problem: text,
  moves: z.array(moveSchema).optional(),
  targets: z.array(z.string()).optional(),
  confidence: z.number().optional(),
  tree: text,
  logicalForm: text,
  words: z
    .array(z.object({ text: z.string(), tag, meaning: text, unknown: z.boolean().optional(), readAs: text }))
    .optional(),
})

/** The page looks these up without asking whether they are there. */
function fitsItsExample({ example, sentence, tags, reading }: Failure<Example>): boolean {
  const named = [...(reading.moves ?? []).map(({ object }) => object), ...(reading.targets ?? [])]
  return (
    sentence in example.sentences &&
    (!tags || tags.length === example.sentences[sentence].words?.length) &&
    named.every((id) => example.scene?.objects.some((object) => object.id === id))
  )
}

const detailSchema: z.ZodType<FailureDetail> = z
  .object({
    variant: z.string(),
    method: z.enum(METHOD_NAMES),
    repeat: z.int(),
    fold: z.int(),
    example: exampleSchema,
    sentence: z.int(),
    reading: readingSchema,
    reasons: z.partialRecord(z.enum(MEASURE_NAMES), z.string()),
    tags: z.array(z.tuple([tag, tag.nullable()])).optional(),
    meanings: z.object({ concepts: z.array(conceptSchema), spaces: conceptSpacesSchema }),
  })
  .refine(fitsItsExample, { path: ['example'] })

export function getFailure(store: Store, { id, key }: { id: string; key: number }): FailureDetail {
  const row = store
    .prepare(
      `SELECT iif(json_valid(failures.body) AND json_valid(reasons) AND json_valid(meanings) AND json_valid(examples.body),
         json_set(failures.body, '$.variant', variant, '$.method', method, '$.repeat', repeat, '$.fold', fold,
           '$.reasons', json(reasons), '$.meanings', json(meanings), '$.example', json(examples.body)), '')
       FROM failures JOIN runs ON runs.id = failures.run
       JOIN trials ON trials.run = failures.run AND number = trial
       JOIN experiment_examples AS examples ON data = data_fingerprint AND examples.position = example
       WHERE failures.run = ? AND failures.position = ?`,
    )
    .pluck()
    .get(id, key)
  if (row === undefined) throw new InputError('That sentence is not in this experiment. Choose another from the list.')
  return parseStored(store, detailSchema, row as string, 'record of a failure')
}
