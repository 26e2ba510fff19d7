import { hash, randomUUID } from 'node:crypto'
import { join, parse } from 'node:path'
import { InputError } from '../../core/errors.ts'
import type { Example } from '../../core/example.ts'
import { familiarScene } from '../../core/robot/familiar-scene.ts'
import type { Move, Scene } from '../../core/scene/scene.ts'
import { planMotion } from '../../core/simulator/motion.ts'
import { parseModelFile, printModelFile } from '../../formats/model-file.ts'
import { readText } from '../../formats/text.ts'
import { withStore, write, type Store } from '../store/database.ts'
import { addCorpora } from '../store/import.ts'
import { addModel, getModelFile, listModels, selectedModel, selectModel, type ModelSummary } from '../store/models.ts'
import type { InProject } from './in-store.ts'
import { loadModel } from './models.ts'

export const driveTasks = {
  /** Gives the project that keeps this model file and what it is taught, with the file's own model selected. */
  async makeModelProject({ path, parent }: { path: string; parent: string }): Promise<string> {
    const file = await readText(path)
    const { method, seed, model } = await parseModelFile(file, path)
    const { name } = parse(path)
    // Many models are called model.json.
    const project = join(parent, hash('sha256', file).slice(0, 8), name.replace(/^\.+|[. ]+$/g, '') || 'model')
    const keep = (store: Store): void =>
      write(store, () => {
        const kept = listModels(store).findLast(({ id }) => getModelFile(store, id).file === file)
        if (kept) selectModel(store, kept.id)
        else addModel(store, { name, method, seed, sentences: model.report().sentences, file })
      })
    await withStore(project, keep, { create: true })
    return project
  },

  async makeFamiliar({ project, scene }: InProject & { scene: Scene }): Promise<Scene> {
    const id = await withStore(project, selectedModel)
    return id ? familiarScene(scene, (await loadModel({ project, id })).report().spaces) : scene
  },

  /** The demonstration and the model are stored together, or neither is. */
  learnCorrection: ({
    project,
    text,
    scene,
    move,
  }: InProject & { text: string; scene: Scene; move: Move }): Promise<ModelSummary> =>
    withStore(project, async (store) => {
      planMotion(scene, [move])
      const { file, name } = getModelFile(store, selectedModel(store) ?? '')
      const { method, seed, model: before } = await parseModelFile(file, name)
      if (!before.update) throw new InputError(`A ${method} model cannot learn on the spot. Use a joint model.`)
      const id = `shown-${randomUUID().slice(0, 8)}`
      const sentence = { id: `${id}-1`, text, writtenAt: new Date().toISOString() }
      const example: Example = { id, scene, moves: [move], sentences: [sentence] }
      const model = before.update([example])
      const [, stem, count = 0] = /^(.*?)(?: \+(\d+))?$/s.exec(name)!
      const learned = {
        method,
        seed,
        sentences: model.report().sentences,
        file: printModelFile({ method, seed, model }),
      }
      return write(store, () => {
        addCorpora(store, [{ name: 'Shown in Drive', kind: 'import', examples: [example] }])
        return addModel(store, { ...learned, name: `${stem} +${Number(count) + 1}` })
      })
    }),
}
