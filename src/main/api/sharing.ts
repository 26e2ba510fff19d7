import { z } from 'zod'
import type { MergeReport, SentenceImport } from '../../core/labelling/reports.ts'
import type { ImportCounts } from '../store/import.ts'
import type { By } from '../store/labels.ts'
import type { QueueQuery } from '../store/queue.ts'
import { call, destinationSchema, nothing, pathSchema, type Area } from './call.ts'
import { bySchema, queueSchema } from './labels.ts'

/** The ways that labels come in and go out. Each is a job, which happens whole or not at all. */
export interface SharingApi {
  /** From CSV, TSV, XLSX or Mechanical Turk's results. `usable` writes, and leaves out the rows that the preview listed. */
  importSentences(input: By & { path: string; mode: 'preview' | 'usable' }): Promise<SentenceImport>
  handOver(input: {
    path: string
    overwrite?: boolean
    queue: QueueQuery
    recordings: boolean
  }): Promise<{ demonstrations: number }>
  merge(input: By & { path: string }): Promise<MergeReport>
  /** `path` is a new folder, in this and the next. */
  backUp(input: { path: string }): Promise<void>
  turkBatch(input: { path: string; queue: QueueQuery; address: string }): Promise<{ tasks: number }>
  /** The one call that goes to the internet. */
  getTrainRobots(): Promise<ImportCounts>
}

const fileSchema = bySchema.extend({ path: pathSchema })
const handOverSchema = destinationSchema.and(z.object({ queue: queueSchema, recordings: z.boolean() }))
const batchSchema = z.object({ path: pathSchema, queue: queueSchema, address: z.string().trim() })

export const sharingApi: Area<SharingApi> = (backend) => ({
  importSentences: call(fileSchema.extend({ mode: z.enum(['preview', 'usable']) }), (input) => {
    const job = backend.runJob('import', 'importSentences', backend.inProject(input))
    return input.mode === 'preview' ? job : backend.announce(job)
  }),
  handOver: call(handOverSchema, (input) => backend.runJob('export', 'handOver', backend.inProject(input))),
  merge: call(fileSchema, (input) => backend.announce(backend.runJob('import', 'mergeFile', backend.inProject(input)))),
  backUp: call(z.object({ path: pathSchema }), (input) => backend.runJob('export', 'backUp', backend.inProject(input))),
  turkBatch: call(batchSchema, (input) => backend.runJob('export', 'writeTurkBatch', backend.inProject(input))),
  getTrainRobots: call(nothing, () =>
    backend.announce(backend.runJob('import', 'getTrainRobots', backend.inProject({}))),
  ),
})
