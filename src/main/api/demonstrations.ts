import { z } from 'zod'
import type { Example } from '../../core/example.ts'
import type { DemonstrationPage, DemonstrationRow, PageQuery } from '../store/demonstrations.ts'
import type { ImportCounts } from '../store/import.ts'
import { byId, call, destinationSchema, pathSchema, seedSchema, type Area } from './call.ts'

export type { DemonstrationPage, DemonstrationRow, ImportCounts }

export interface DemonstrationsApi {
  /** In project order. `limit` is at most 500. Every word of `search` must occur in one sentence, or in the name. */
  list(input: PageQuery): Promise<DemonstrationPage>
  get(input: { id: string }): Promise<Example>
  /** A job; all or nothing. `extend` is a seed: it makes the paper's extended corpus from Train Robots. */
  import(input: { paths: string[]; extend?: number }): Promise<ImportCounts>
  /** A job. Refuses to replace a file unless `overwrite` is set. */
  export(input: { path: string; overwrite?: boolean }): Promise<{ demonstrations: number }>
}

const pageSchema = z.object({
  offset: z.int().min(0),
  limit: z.int().min(0).max(500),
  search: z.string().max(500).optional(),
})
const importSchema = z.object({ paths: z.array(pathSchema).min(1), extend: seedSchema.optional() })

export const demonstrationsApi: Area<DemonstrationsApi> = (backend) => ({
  list: call(pageSchema, (input) => backend.workers.queries.run('listDemonstrations', backend.inProject(input))),
  get: call(byId, (input) => backend.workers.queries.run('getExample', backend.inProject(input))),
  import: call(importSchema, (input) =>
    backend.announce(backend.runJob('import', 'importData', backend.inProject(input))),
  ),
  export: call(destinationSchema, (input) => backend.runJob('export', 'exportData', backend.inProject(input))),
})
