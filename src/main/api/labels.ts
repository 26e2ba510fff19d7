import { z } from 'zod'
import { TAGS } from '../../core/example.ts'
import type { Annotation } from '../../core/labelling/annotation.ts'
import type { Outcome } from '../../core/learners/learner.ts'
import { LIMITS } from '../../core/limits.ts'
import type { Scene } from '../../core/scene/scene.ts'
import { sceneSchema } from '../../formats/schema.ts'
import { defaultAuthor } from '../author.ts'
import type { Misfit, Proposal } from '../labelling/advice.ts'
import type { Binned } from '../store/bin.ts'
import type { Direction } from '../store/history.ts'
import type { Annotating, By, Labelled } from '../store/labels.ts'
import { QUEUE_FILTERS, type QueueQuery, type QueueRow } from '../store/queue.ts'
import { byId, call, nothing, type Area } from './call.ts'

export type { Annotating, Binned, Direction, Labelled, Misfit, Proposal, QueueQuery, QueueRow }

/** Ids are the project's own. Each edit is on the disk when its call returns, and is one step to undo. */
export interface LabelsApi {
  defaultAuthor(): Promise<string>
  queue(input: QueueQuery): Promise<string[]>
  /** At most 500. Null for one that is no longer in the project. */
  rows(input: { ids: string[]; search?: string }): Promise<(QueueRow | null)[]>
  get(input: { id: string }): Promise<Labelled | null>

  add(input: By & { sentences: { demonstration: string; text: string }[] }): Promise<void>
  /** Gives the id of the example that points at those objects of the snapshot's scene. */
  point(input: By & { snapshot: string; targets: string[]; text: string }): Promise<string>
  reword(input: By & { id: string; text: string }): Promise<void>
  annotate(input: Annotating): Promise<void>
  settle(input: By & { keep: string[]; drop: string[] }): Promise<void>
  /** Sends a sentence, or a demonstration with its sentences, to the bin. */
  delete(input: By & { id: string }): Promise<void>
  bin(): Promise<Binned[]>
  restore(input: By & { id: string }): Promise<void>
  /** What this author's undo and redo would do. */
  nextSteps(input: By): Promise<Record<Direction, string | null>>
  retrace(input: By & { direction: Direction }): Promise<{ summary: string; demonstration: string }>

  /** The rest ask the model in use. These three give nothing if there is none. */
  misfits(input: { id: string }): Promise<Misfit[]>
  suggest(input: { text: string; scene?: Scene }): Promise<Annotation>
  selected(input: { kind: 'tree' | 'logicalForm'; annotation: string; scene: Scene }): Promise<Outcome[] | null>
  /** A job. */
  findMisfits(input: { queue: QueueQuery }): Promise<Misfit[]>
  /** A job. Writes nothing. */
  proposePairs(input: { queue: QueueQuery; lines: string }): Promise<Proposal[]>
}

const text = z.string().trim().min(1, 'write a sentence').max(LIMITS.sentenceCharacters)
const formula = z.string().max(LIMITS.formCharacters)
const ids = z.array(z.string())
const search = z.string().max(500).optional()

export const bySchema = z.object({ author: z.string().trim().min(1, 'give your name').max(100) })
export const queueSchema = z.object({
  filter: z.enum(QUEUE_FILTERS).optional(),
  search,
  author: z.string().optional(),
  wanted: z.int().min(0).optional(),
  ids: ids.optional(),
  part: z.tuple([z.int().min(1), z.int().min(1)]).optional(),
})

const editSchema = bySchema.extend(byId.shape)
const addSchema = bySchema.extend({ sentences: z.array(z.object({ demonstration: z.string(), text })).min(1) })
const pointSchema = bySchema.extend({ snapshot: z.string(), targets: ids.min(1, 'circle an object first'), text })
const annotateSchema = editSchema.extend({
  annotation: z.object({
    words: z.array(z.object({ text: z.string(), tag: z.enum(TAGS) })).nullish(),
    tree: formula.nullish(),
    logicalForm: formula.nullish(),
  }),
  isSuggested: z.boolean(),
})
const selectedSchema = z.object({ kind: z.enum(['tree', 'logicalForm']), annotation: formula, scene: sceneSchema })

export const labelsApi: Area<LabelsApi> = (backend) => {
  const { queries, edits, commands } = backend.workers
  const here = backend.inProject.bind(backend)
  const saved = backend.announce.bind(backend)
  return {
    defaultAuthor: call(nothing, defaultAuthor),
    queue: call(queueSchema, (input) => queries.run('listQueue', here(input))),
    rows: call(z.object({ ids: ids.max(500), search }), (input) => queries.run('describeQueue', here(input))),
    get: call(byId, (input) => queries.run('getLabelled', here(input))),

    add: call(addSchema, (input) => saved(edits.run('addSentences', here(input)))),
    point: call(pointSchema, (input) => saved(edits.run('addPointing', here(input)))),
    reword: call(editSchema.extend({ text }), (input) => saved(edits.run('rewordSentence', here(input)))),
    annotate: call(annotateSchema, (input) => saved(edits.run('annotateSentence', here(input)))),
    settle: call(bySchema.extend({ keep: ids, drop: ids }), (input) => saved(edits.run('settleConflict', here(input)))),
    delete: call(editSchema, (input) => saved(edits.run('sendToBin', here(input)))),
    bin: call(nothing, (input) => queries.run('listBin', here(input))),
    restore: call(editSchema, (input) => saved(edits.run('restoreFromBin', here(input)))),
    nextSteps: call(bySchema, (input) => edits.run('nextSteps', here(input))),
    retrace: call(bySchema.extend({ direction: z.enum(['undo', 'redo']) }), (input) =>
      saved(edits.run('retrace', here(input))),
    ),

    misfits: call(byId, (input) => commands.run('misfitsOfOne', here(input))),
    suggest: call(z.object({ text: z.string(), scene: sceneSchema.optional() }), (input) =>
      commands.run('suggestAnnotation', here(input)),
    ),
    selected: call(selectedSchema, (input) => commands.run('selectedBy', here(input))),
    findMisfits: call(z.object({ queue: queueSchema }), (input) => backend.runJob('check', 'findMisfits', here(input))),
    proposePairs: call(z.object({ queue: queueSchema, lines: z.string() }), (input) =>
      backend.runJob('check', 'proposePairs', here(input)),
    ),
  }
}
