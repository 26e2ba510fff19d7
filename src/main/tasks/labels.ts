import type { Control } from '../jobs/control.ts'
import { findMisfits, misfitsOfOne, proposePairs, selectedBy, suggestAnnotation } from '../labelling/advice.ts'
import type { OnProgress } from '../progress.ts'
import { listBin, restoreFromBin, sendToBin } from '../store/bin.ts'
import { nextStep, retrace, type Direction } from '../store/history.ts'
import * as labels from '../store/labels.ts'
import { describeQueue, listQueue } from '../store/queue.ts'
import { inStore } from './in-store.ts'

/** Makes a job of work that reports its progress. Its module loads only in a thread that needs it. */
function job<Input, Result>(
  load: () => Promise<(input: Input, onProgress: OnProgress) => Promise<Result>>,
): (input: Input, control: Control) => Promise<Result> {
  return async (input, { progress }) => (await load())(input, progress)
}

export const labelTasks = {
  listQueue: inStore(listQueue),
  describeQueue: inStore(describeQueue),
  getLabelled: inStore(labels.getLabelled),
  addSentences: inStore(labels.addSentences),
  addPointing: inStore(labels.addPointing),
  rewordSentence: inStore(labels.rewordSentence),
  annotateSentence: inStore(labels.annotateSentence),
  settleConflict: inStore(labels.settleConflict),
  listBin: inStore(listBin),
  sendToBin: inStore(sendToBin),
  restoreFromBin: inStore(restoreFromBin),
  nextSteps: inStore((store, { author }: labels.By) => ({
    undo: nextStep(store, author, 'undo')?.summary ?? null,
    redo: nextStep(store, author, 'redo')?.summary ?? null,
  })),
  retrace: inStore((store, { author, direction }: labels.By & { direction: Direction }) =>
    retrace(store, author, direction),
  ),

  misfitsOfOne,
  suggestAnnotation,
  selectedBy,
  findMisfits: job(async () => findMisfits),
  proposePairs: job(async () => proposePairs),

  importSentences: job(async () => (await import('../labelling/sentences.ts')).importSentenceFile),
  handOver: job(async () => (await import('../labelling/hand-over.ts')).handOver),
  mergeFile: job(async () => (await import('../labelling/hand-over.ts')).mergeFile),
  backUp: job(async () => (await import('../labelling/backup.ts')).backUp),
  writeTurkBatch: job(async () => (await import('../labelling/turk-batch.ts')).writeTurkBatch),
  getTrainRobots: job(async () => (await import('../labelling/get-train-robots.ts')).getTrainRobots),
}
