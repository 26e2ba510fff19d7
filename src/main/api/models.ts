import { z } from 'zod'
import type { ModelReport, WordRuling } from '../../core/learners/learner.ts'
import { METHOD_NAMES, METHODS, type MethodName } from '../../core/learners/methods.ts'
import { rulingsSchema } from '../../core/learners/rulings.ts'
import { DEFAULT_SEED } from '../seed.ts'
import type { ModelSummary } from '../store/models.ts'
import { byId, call, destinationSchema, nothing, pathSchema, seedSchema, type Area } from './call.ts'

export type { ModelSummary }

/** A file for `ccg`: `name` is its path, unless it is the copy that a model keeps at that place in its list. */
export interface SeedFile {
  kind: 'types' | 'ontologies' | 'lexicons'
  name: string
  kept?: { model: string; at: number }
}

export interface ModelsApi {
  methods(): Promise<{ name: MethodName; summary: string }[]>
  /** A job. Learns from these sources, or else the whole project, then stores and selects the model. */
  learn(input: {
    method: MethodName
    seed?: number
    rulings?: WordRuling[]
    files?: SeedFile[]
    sources?: string[]
  }): Promise<ModelSummary>
  /** Those that the model was learned with. */
  seedFiles(input: { id: string }): Promise<SeedFile[]>
  /** Newest first. */
  list(): Promise<ModelSummary[]>
  select(input: { id: string }): Promise<void>
  delete(input: { id: string }): Promise<void>
  report(input: { id: string }): Promise<ModelReport>
  /** Refuses to replace a file unless `overwrite` is set. */
  export(input: { id: string; path: string; overwrite?: boolean }): Promise<void>
  /** Stores and selects the model in a file. */
  import(input: { path: string }): Promise<ModelSummary>
}

const kind = z.enum(['types', 'ontologies', 'lexicons'])
export const seedFileSchema = z.union([
  z.object({ kind, name: z.string(), kept: z.object({ model: z.string(), at: z.int().min(0) }) }),
  z.object({ kind, name: pathSchema }),
])

const learnSchema = z.object({
  method: z.enum(METHOD_NAMES),
  seed: seedSchema.default(DEFAULT_SEED),
  rulings: rulingsSchema.default([]),
  files: z.array(seedFileSchema).default([]),
  sources: z.array(z.string()).min(1, 'choose some data').optional(),
})

export const modelsApi: Area<ModelsApi> = (backend) => {
  const { queries, jobs } = backend.workers
  return {
    methods: call(nothing, () => METHOD_NAMES.map((name) => ({ name, summary: METHODS[name].summary }))),
    learn: call(learnSchema, (input) => backend.announce(backend.runJob('learn', 'learn', backend.inProject(input)))),
    seedFiles: call(byId, (input) => jobs.run('listSeedFiles', backend.inProject(input))),
    list: call(nothing, (input) => queries.run('listModels', backend.inProject(input))),
    select: call(byId, (input) => backend.announce(jobs.run('selectModel', backend.inProject(input)))),
    delete: call(byId, (input) => backend.announce(jobs.run('deleteModel', backend.inProject(input)))),
    report: call(byId, (input) => jobs.run('reportModel', backend.inProject(input))),
    export: call(byId.and(destinationSchema), (input) => jobs.run('exportModel', backend.inProject(input))),
    import: call(z.object({ path: pathSchema }), (input) =>
      backend.announce(jobs.run('importModel', backend.inProject(input))),
    ),
  }
}
