import { parse } from 'node:path'
import { InputError } from '../../core/errors.ts'
import { lessonsFor } from '../../core/experiments/left-out.ts'
import type { GrammarFiles } from '../../core/learners/ccg/sources.ts'
import type { Model, ModelReport, Reading, SourceText, WordRuling } from '../../core/learners/learner.ts'
import { METHODS, type MethodName } from '../../core/learners/methods.ts'
import type { Scene } from '../../core/scene/scene.ts'
import { parseModelFile, printModelFile } from '../../formats/model-file.ts'
import { readText } from '../../formats/text.ts'
import type { SeedFile } from '../api/models.ts'
import type { Control } from '../jobs/control.ts'
import { checkOutput, writeAtomically } from '../output.ts'
import { withStore } from '../store/database.ts'
import { dataFingerprint } from '../store/demonstrations.ts'
import {
  addModel,
  deleteModel,
  getModelFile,
  listModels,
  selectedModel,
  selectModel,
  type ModelSummary,
} from '../store/models.ts'
import { examplesIn } from '../store/sources.ts'
import { inStore, type InProject } from './in-store.ts'

type OfModel = InProject & { id: string }

const storedFile = inStore((store, { id }: OfModel) => getModelFile(store, id))

/** A stored model never changes, so its id is key enough. */
let loaded: { id: string; model: Model } | undefined

export async function loadModel(input: OfModel): Promise<Model> {
  if (loaded?.id !== input.id) {
    const { file, name } = await storedFile(input)
    loaded = { id: input.id, model: (await parseModelFile(file, name)).model }
  }
  return loaded.model
}

/** Only a ccg model has any. */
async function keptFiles(input: OfModel): Promise<GrammarFiles> {
  const { files } = (await loadModel(input)).save() as { files?: GrammarFiles }
  return files ?? { ontologies: [], lexicons: [] }
}

const ofKind = (files: GrammarFiles, kind: SeedFile['kind']): SourceText[] => [files[kind] ?? []].flat()

export async function readSeedFiles(project: string, files: SeedFile[]): Promise<GrammarFiles | undefined> {
  if (files.length === 0) return undefined
  const grammar: GrammarFiles = { ontologies: [], lexicons: [] }
  for (const { kind, name, kept } of files) {
    const file = kept
      ? ofKind(await keptFiles({ project, id: kept.model }), kind)[kept.at]
      : { name, text: await readText(name) }
    if (!file) throw new InputError(`That model does not keep ${name}. Choose the file again.`)
    if (kind === 'types') grammar.types = file
    else grammar[kind].push(file)
  }
  return grammar
}

interface LearnRequest extends InProject {
  method: MethodName
  seed: number
  rulings: WordRuling[]
  files: SeedFile[]
  sources?: string[]
}

export const modelTasks = {
  listModels: inStore(listModels),
  selectModel: inStore((store, { id }: OfModel) => selectModel(store, id)),
  deleteModel: inStore((store, { id }: OfModel) => deleteModel(store, id)),
  reportModel: async (input: OfModel): Promise<ModelReport> => (await loadModel(input)).report(),

  async listSeedFiles(input: OfModel): Promise<SeedFile[]> {
    const files = await keptFiles(input)
    return (['types', 'ontologies', 'lexicons'] as const).flatMap((kind) =>
      ofKind(files, kind).map(({ name }, at) => ({ kind, name, kept: { model: input.id, at } })),
    )
  },

  async learn(
    { project, method, seed, rulings, files, sources }: LearnRequest,
    { progress, interruptible }: Control,
  ): Promise<ModelSummary> {
    const grammar = await readSeedFiles(project, files)
    // One transaction, so that the fingerprint is of these very examples.
    const [examples, data] = await withStore(project, (store) =>
      store.transaction(() => [examplesIn(store, sources), dataFingerprint(store)] as const)(),
    )
    const learned = await interruptible(async () => {
      const learner = await METHODS[method].learner()
      const start = performance.now()
      const { lessons, leftOut } = lessonsFor(method, examples)
      const model = learner.learn(lessons, { seed, rulings, grammar, onProgress: progress })
      const seconds = (performance.now() - start) / 1000
      const { sentences } = model.report()
      const run = { dataFingerprint: data, rulings, seconds, sources, leftOut: leftOut(sentences.skipped) }
      return { method, seed, run, sentences, file: printModelFile({ method, seed, model }) }
    })
    return withStore(project, (store) => addModel(store, learned))
  },

  async importModel({ project, path }: InProject & { path: string }): Promise<ModelSummary> {
    const file = await readText(path)
    const { method, seed, model } = await parseModelFile(file, path)
    const { sentences } = model.report()
    return withStore(project, (store) => addModel(store, { name: parse(path).name, method, seed, sentences, file }))
  },

  async exportModel(input: OfModel & { path: string }): Promise<void> {
    await checkOutput(input.path)
    await writeAtomically(input.path, (await storedFile(input)).file)
  },

  async readCommand({ project, text, scene }: InProject & { text: string; scene: Scene }): Promise<Reading> {
    const id = await withStore(project, selectedModel)
    if (!id) throw new InputError('This project has no model yet. Learn one first.')
    return (await loadModel({ project, id })).read(text, scene)
  },
}
