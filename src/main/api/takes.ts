import { z } from 'zod'
import type { Corrections } from '../../core/vision/tracking/take.ts'
import type { RecordingOptions } from '../../formats/recordings/recording.ts'
import { backlogOf } from '../capture/backlog.ts'
import type { Picture, View } from '../capture/pictures.ts'
import type { BinnedTake } from '../store/take-bin.ts'
import type { TakeDetail, TakeRow } from '../store/takes.ts'
import { byId, call, nothing, pathSchema, type Area } from './call.ts'

export type { BinnedTake, Picture, TakeDetail, TakeRow, View }

/** Times are the frames' own, in seconds. Every change is followed by a `project` event. */
export interface TakesApi {
  /** The newest first, with those that were discarded. An interrupted take is recovered first. */
  list(): Promise<TakeRow[]>
  get(input: { id: string }): Promise<TakeDetail>
  /** The last frame at or before `time`. */
  picture(input: { id: string; time: number; view: View }): Promise<Picture>
  /** Replaces all of the take's corrections, and updates its demonstrations. No sentence is lost. */
  correct(input: { id: string; corrections: Corrections }): Promise<void>
  /** A job: again from the raw frames. No sentence is lost. */
  process(input: { id: string }): Promise<{ take: TakeRow; droppedEdits: boolean }>
  /** Nothing is deleted: `restore` brings it back, with its demonstrations and their sentences. */
  discard(input: { id: string }): Promise<void>
  restore(input: { id: string }): Promise<void>
  bin(): Promise<BinnedTake[]>
  /** Deletes the recordings of these takes, if they are in the bin and unused, and gives those that went. */
  emptyBin(input: { ids: string[] }): Promise<BinnedTake[]>
  /** A job: a bag, an MCAP or PCD file, or a folder of pictures becomes a take. It is processed afterwards. */
  import(input: RecordingOptions & { path: string }): Promise<{ take: TakeRow; isNew: boolean }>
}

export const viewSchema = z.enum(['colour', 'depth', 'cloud'])

/** It is part of a file's name. */
const takeId = z.string().regex(/^[\w-]+$/, 'give the id of a take')
const object = z.string()
const editSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('remove'), object }),
  z.object({ kind: z.literal('merge'), object, other: object }),
  z.object({ kind: z.literal('split'), object, axis: z.literal([0, 1, 2]).optional() }),
])
const correctionsSchema = z.object({
  trim: z.object({ start: z.number(), end: z.number() }).optional(),
  cuts: z.array(z.number()).max(10_000).optional(),
  edits: z.array(editSchema).max(10_000).optional(),
})
const importSchema = z.object({
  path: pathSchema,
  topics: z.string().optional(),
  intrinsics: z.string().optional(),
  rate: z.number().positive().optional(),
})

export const takesApi: Area<TakesApi> = (backend) => {
  const { queries, edits, jobs, pictures } = backend.workers
  const backlog = backlogOf(backend)
  return {
    list: call(nothing, async () => {
      const input = backend.inProject({})
      await backlog.catchUp(input.project)
      return queries.run('listTakes', input)
    }),
    get: call(byId, (input) => queries.run('getTake', backend.inProject(input))),
    picture: call(z.object({ id: takeId, time: z.number(), view: viewSchema }), (input) =>
      pictures.run('takePicture', backend.inProject(input)),
    ),
    correct: call(byId.extend({ corrections: correctionsSchema }), (input) =>
      backend.announce(edits.run('correctTake', backend.inProject(input))),
    ),
    process: call(byId, (input) =>
      backend.announce(backend.runJob('process', 'processTake', backend.inProject(input))),
    ),
    discard: call(byId, (input) => backend.announce(edits.run('discardTake', backend.inProject(input)))),
    restore: call(byId, async (id) => {
      const input = backend.inProject(id)
      await backend.announce(edits.run('restoreTake', input))
      await backlog.catchUp(input.project)
    }),
    bin: call(nothing, (input) => queries.run('listBinnedTakes', backend.inProject(input))),
    emptyBin: call(z.object({ ids: z.array(takeId) }), (input) =>
      backend.announce(jobs.run('emptyTakeBin', backend.inProject(input))),
    ),
    import: call(importSchema, async (options) => {
      const input = backend.inProject(options)
      const result = await backend.announce(backend.runJob('import', 'importRecording', input))
      await backlog.catchUp(input.project)
      return result
    }),
  }
}
