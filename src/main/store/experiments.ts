import { randomUUID } from 'node:crypto'
import { z } from 'zod'
import product from '../../../package.json' with { type: 'json' }
import { InputError } from '../../core/errors.ts'
import type { Example } from '../../core/example.ts'
import { settingsSchema } from '../../core/experiments/settings.ts'
import type { ExperimentData } from '../../core/experiments/trial.ts'
import { grammarFilesSchema } from '../../core/learners/ccg/sources.ts'
import { write, type Store } from './database.ts'

/** Where the data came from: sources of this project, or files. */
const originSchema = z.union([
  z.object({ sources: z.array(z.string()) }),
  z.object({ paths: z.array(z.string()), testPaths: z.array(z.string()).optional() }),
])

/** What `runs.settings` holds for an experiment. */
const designSchema = z.object({
  settings: settingsSchema,
  /** The data, named for people. */
  name: z.string(),
  origin: originSchema,
  grammar: grammarFilesSchema.optional(),
  sentences: z.int(),
  /** Only where a fixed test set takes the place of the folds. */
  testSentences: z.int().optional(),
  trials: z.int(),
  /** What was noticed when the run was set up. */
  notes: z.array(z.string()),
  repeatOf: z.string().optional(),
})

export type Origin = z.infer<typeof originSchema>
export type Design = z.infer<typeof designSchema>

export interface Experiment extends Design {
  id: string
  dataFingerprint: string
  productVersion: string
  /** ISO 8601. */
  createdAt: string
  finishedTrials: number
}

export function parseStored<Value>(store: Store, schema: z.ZodType<Value>, text: string): Value {
  const { data, error } = schema.safeParse(JSON.parse(text))
  if (!error) return data
  throw new InputError(
    `${store.name}: an experiment is damaged or from a newer release (${z.core.toDotPath(error.issues[0].path)}). Update Groundwork.`,
  )
}

/** Newest first. */
export function listExperiments(store: Store): Experiment[] {
  const rows = store
    .prepare(
      `SELECT id, data_fingerprint AS dataFingerprint, product_version AS productVersion, created_at AS createdAt,
         (SELECT count(*) FROM trials WHERE run = runs.id) AS finishedTrials, settings AS design
       FROM runs WHERE kind = 'experiment' ORDER BY created_at DESC, rowid DESC`,
    )
    .all() as (Omit<Experiment, keyof Design> & { design: string })[]
  return rows.map(({ design, ...row }) => ({ ...row, ...parseStored(store, designSchema, design) }))
}

/** By its id or the start of it. With none, the newest. */
export function getExperiment(store: Store, id = ''): Experiment {
  const experiments = listExperiments(store)
  const matches = experiments.filter((experiment) => experiment.id.startsWith(id))
  if (matches.length === 1 || (matches.length > 0 && !id)) return matches[0]
  const cure = experiments.length > 0 ? `Name one of ${experiments.map(shortId).join(', ')}.` : 'Run one first.'
  throw new InputError(`${store.name}: there is no ${id ? `single experiment ${id}` : 'experiment'} here. ${cure}`)
}

export const shortId = ({ id }: { id: string }): string => id.slice(0, 8)

/** Training examples, then those of the fixed test set. Failures name an example by its place here. */
export const inStoredOrder = ({ examples, test = [] }: ExperimentData): Example[] => [...examples, ...test]

/** Keeps a copy of the data, which runs on the same data share. */
export function addExperiment(store: Store, design: Design, data: ExperimentData, dataFingerprint: string): Experiment {
  const id = randomUUID()
  const addExample = store.prepare('INSERT OR IGNORE INTO experiment_examples VALUES (?, ?, ?, ?)')
  return write(store, () => {
    store
      .prepare(
        `INSERT INTO runs (id, kind, seed, data_fingerprint, product_version, created_at, settings)
         VALUES (?, 'experiment', ?, ?, ?, ?, ?)`,
      )
      .run(id, design.settings.seed, dataFingerprint, product.version, new Date().toISOString(), JSON.stringify(design))
    for (const [position, example] of inStoredOrder(data).entries())
      addExample.run(dataFingerprint, position, Number(position >= data.examples.length), JSON.stringify(example))
    return getExperiment(store, id)
  })
}

export function getExperimentData(store: Store, { dataFingerprint, testSentences }: Experiment): ExperimentData {
  const bodies = store
    .prepare('SELECT body FROM experiment_examples WHERE data = ? AND is_test = ? ORDER BY position')
    .pluck()
  const read = (isTest: 0 | 1): Example[] =>
    bodies.all(dataFingerprint, isTest).map((body) => JSON.parse(body as string))
  return { examples: read(0), test: testSentences === undefined ? undefined : read(1) }
}

export function deleteExperiment(store: Store, id: string): void {
  write(store, () => {
    store.prepare('DELETE FROM runs WHERE id = ?').run(getExperiment(store, id).id)
    store.exec(
      `DELETE FROM experiment_examples WHERE data NOT IN (SELECT data_fingerprint FROM runs WHERE kind = 'experiment')`,
    )
  })
}
