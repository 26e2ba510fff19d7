// What the model in use can tell a labeller.
import { InputError } from '../../core/errors.ts'
import type { Sentence } from '../../core/example.ts'
import { annotationFaults, suggestionIn, type Annotation } from '../../core/labelling/annotation.ts'
import { misfitOf } from '../../core/labelling/fit.ts'
import { pairInOrder } from '../../core/labelling/pairing.ts'
import type { Selectors } from '../../core/labelling/selection.ts'
import type { Model, Outcome } from '../../core/learners/learner.ts'
import type { MethodName } from '../../core/learners/methods.ts'
import type { Scene } from '../../core/scene/scene.ts'
import type { OnProgress } from '../progress.ts'
import { withStore } from '../store/database.ts'
import { examplesWithTrees } from '../store/demonstrations.ts'
import { getLabelled, type Labelled } from '../store/labels.ts'
import { listModels, selectedModel } from '../store/models.ts'
import { requireQueue, type QueueQuery } from '../store/queue.ts'
import type { InProject } from '../tasks/in-store.ts'
import { loadModel } from '../tasks/models.ts'

export interface Misfit {
  demonstration: string
  name: string
  sentence: Pick<Sentence, 'id' | 'text'>
  reason: string
}

export interface Proposal {
  text: string
  /** Null if it seems to have none. */
  demonstration: { id: string; name: string } | null
  isSure: boolean
}

async function modelInUse(project: string): Promise<{ model: Model; method: MethodName } | undefined> {
  const summary = await withStore(project, (store) => {
    const selected = selectedModel(store)
    return listModels(store).find(({ id }) => id === selected)
  })
  return summary && { method: summary.method, model: await loadModel({ project, id: summary.id }) }
}

/** `text-only` never looks at a scene, so it has no opinion on one. */
async function seeingModel(project: string): Promise<Model | undefined> {
  const inUse = await modelInUse(project)
  return inUse?.method === 'text-only' ? undefined : inUse?.model
}

function misfitsIn(model: Model, { id: demonstration, example }: Labelled): Misfit[] {
  return example.sentences.flatMap(({ id, text }) => {
    const reason = misfitOf(model, text, example)
    return reason ? { demonstration, name: example.id, sentence: { id, text }, reason } : []
  })
}

const readQueue = (project: string, queue: QueueQuery): Promise<Labelled[]> =>
  withStore(project, (store) => requireQueue(store, queue).flatMap((id) => getLabelled(store, { id }) ?? []))

export async function misfitsOfOne({ project, id }: InProject & { id: string }): Promise<Misfit[]> {
  const model = await seeingModel(project)
  const labelled = await withStore(project, (store) => getLabelled(store, { id }))
  return model && labelled ? misfitsIn(model, labelled) : []
}

export async function findMisfits(
  { project, queue }: InProject & { queue: QueueQuery },
  onProgress: OnProgress,
): Promise<Misfit[]> {
  const model = await seeingModel(project)
  if (!model) throw new InputError('It takes a model that sees scenes to check sentences. Learn one first.')
  return (await readQueue(project, queue)).flatMap((labelled, at, all) => {
    onProgress(at / all.length, 'Checking the sentences')
    return misfitsIn(model, labelled)
  })
}

/** `lines` holds a sentence on each line, in the order in which they were said. */
export async function proposePairs(
  { project, queue, lines }: InProject & { queue: QueueQuery; lines: string },
  onProgress: OnProgress,
): Promise<Proposal[]> {
  const texts = lines.split(/[\r\n]/).flatMap((line) => line.trim() || [])
  if (texts.length === 0) throw new InputError('There are no sentences to pair. Give one on each line.')
  const all = await readQueue(project, queue)
  const examples = all.map(({ example }) => example)
  const pairings = pairInOrder(texts, examples, await seeingModel(project), (done) => onProgress(done, 'Pairing'))
  return pairings.map(({ text, example, isSure }) => ({
    text,
    demonstration: example === null ? null : { id: all[example].id, name: examples[example].id },
    isSure,
  }))
}

export async function suggestAnnotation(input: InProject & { text: string; scene?: Scene }): Promise<Annotation> {
  const inUse = await modelInUse(input.project)
  if (!inUse) return {}
  const suggestion = suggestionIn(inUse.model.read(input.text, input.scene))
  const faults = annotationFaults({ ...suggestion, text: input.text })
  return Object.fromEntries(Object.entries(suggestion).filter(([kind]) => !faults[kind as keyof Annotation]))
}

const selectors = new WeakMap<Model, Selectors>()

/** Null if the model in use gives that kind of annotation no meaning. */
export async function selectedBy(
  input: InProject & { kind: keyof Selectors; annotation: string; scene: Scene },
): Promise<Outcome[] | null> {
  const inUse = await modelInUse(input.project)
  if (!inUse) return null
  const { selectorsOf } = await import('../../core/labelling/selection.ts')
  if (!selectors.has(inUse.model))
    selectors.set(
      inUse.model,
      selectorsOf(inUse.method, inUse.model, await withStore(input.project, examplesWithTrees)),
    )
  return selectors.get(inUse.model)![input.kind]?.(input.annotation, input.scene) ?? null
}
