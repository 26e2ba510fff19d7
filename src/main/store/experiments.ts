import { randomUUID } from 'node:crypto'
import { z } from 'zod'
import product from '../../../package.json' with { type: 'json' }
import { InputError } from '../../core/errors.ts'
import type { Example } from '../../core/example.ts'
import { settingsSchema } from '../../core/experiments/settings.ts'
import type { ExperimentData } from '../../core/experiments/trial.ts'
import { grammarFilesSchema } from '../../core/learners/ccg/sources.ts'
import { exampleSchema } from '../../formats/schema.ts'
import { write, type Store } from './database.ts'

const names = z.array(z.string()).optional()

/** Where the data came from: sources of a project, or files. */
const originSchema = z.object({ sources: names, testSources: names, paths: names, testPaths: names })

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

/** A run whose settings cannot be read. It can only be deleted. */
export interface DamagedRun {
  id: string
  createdAt: string
  problem: string
}

/** A project may come from anyone, so nothing that an experiment stored is believed unchecked. */
export function parseStored<Value>(store: Store, schema: z.ZodType<Value>, text: string, what: string): Value {
  try {
    return schema.parse(JSON.parse(text))
  } catch (error) {
    const place = error instanceof z.core.$ZodError ? z.core.toDotPath(error.issues[0].path) : 'not JSON'
    throw new InputError(
      `${store.name}: an experiment's ${what} cannot be read${place && ` (${place})`}. Update Groundwork if a newer one made it; otherwise delete the run, and run it again.`,
    )
  }
}

type Row = Omit<Experiment, keyof Design> & { design: string }

function listRows(store: Store): Row[] {
  return store
    .prepare(
      `SELECT id, data_fingerprint AS dataFingerprint, product_version AS productVersion, created_at AS createdAt,
         (SELECT count(*) FROM trials WHERE run = runs.id) AS finishedTrials, settings AS design
       FROM runs WHERE kind = 'experiment' ORDER BY created_at DESC, rowid DESC`,
    )
    .all() as Row[]
}

function toExperiment(store: Store, { design, ...row }: Row): Experiment {
  return { ...row, ...parseStored(store, designSchema, design, 'settings') }
}

/** Newest first. A damaged run hides no other. */
export function listRuns(store: Store): (Experiment | DamagedRun)[] {
  return listRows(store).map((row) => {
    try {
      return toExperiment(store, row)
    } catch (error) {
      return { id: row.id, createdAt: row.createdAt, problem: (error as InputError).message }
    }
  })
}

export const listExperiments = (store: Store): Experiment[] => listRuns(store).filter((run) => 'settings' in run)

/** By its id or the start of it. With none, the newest. */
export function getExperiment(store: Store, id = ''): Experiment {
  const rows = listRows(store)
  const matches = rows.filter((row) => row.id.startsWith(id))
  if (matches.length === 1 || (matches.length > 0 && !id)) return toExperiment(store, matches[0])
  const cure = rows.length > 0 ? `Name one of ${rows.map(shortId).join(', ')}.` : 'Run one first.'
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
  const schema = z.compile(exampleSchema)
  const read = (isTest: 0 | 1): Example[] =>
    bodies.all(dataFingerprint, isTest).map((body) => parseStored(store, schema, body as string, 'copy of the data'))
  return { examples: read(0), test: testSentences === undefined ? undefined : read(1) }
}

export function deleteExperiment(store: Store, id: string): void {
  write(store, () => {
    store.prepare(`DELETE FROM runs WHERE id = ? AND kind = 'experiment'`).run(id)
    store.exec(
      `DELETE FROM experiment_examples WHERE data NOT IN (SELECT data_fingerprint FROM runs WHERE kind = 'experiment')`,
    )
  })
}
