import { randomInt } from 'node:crypto'
import { join } from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import { z } from 'zod'
import { InputError } from '../../core/errors.ts'
import { seededRandom } from '../../core/random.ts'
import type { Move, Scene } from '../../core/scene/scene.ts'
import { randomScene, showcaseScene } from '../../core/simulator/sample.ts'
import { vectorSchema } from '../robot/calibration-schema.ts'
import { stationOf } from '../robot/station.ts'
import { MAX_SEED } from '../seed.ts'
import type { DriveState, Preview, Stage } from '../stage.ts'
import { call, nothing, pathSchema, type Area } from './call.ts'
import type { ModelSummary } from './models.ts'

export type { DriveState, Preview }

export interface DriveApi {
  /** For a model file with no project: opens one of its own, in the projects folder, which keeps what it is taught. */
  openModel(input: { path: string }): Promise<void>
  /** At first, the scene of the project's first real demonstration, or else a simulated one that suits the model. */
  state(): Promise<DriveState>
  /** The scene of a demonstration, or the one that a preview was read in, or a new random one. Stops the arm. */
  setScene(input: { demonstration?: string; preview?: string }): Promise<DriveState>
  /** With a real arm, brings the scene up to date from the camera. */
  look(): Promise<void>
  /** Reads a command with the selected model. Nothing moves. */
  read(input: { text: string }): Promise<Preview>
  /**
   * Carries out a preview, or one of its `reading.alternatives` by index, and answers when the motion ends.
   * Refused if the scene has changed since. Of `targets`, a single one is picked up.
   * A real arm needs `confirmed`, which says that a person saw this preview and agreed to it.
   */
  carryOut(input: {
    preview: string
    alternative?: number
    confirmed?: boolean
  }): Promise<{ outcome: 'done' | 'stopped' }>
  /** Call every `ATTEND_MS` during `carryOut`. When the calls cease, a real arm stops. */
  attend(input: { preview: string }): Promise<void>
  /**
   * Stores the move that was meant as a demonstration, and selects a model that has learned from it.
   * Nothing moves, but the simulator goes back to the preview's scene.
   */
  correct(input: { preview: string; move: Move }): Promise<ModelSummary>
  stop(): Promise<void>
}

const commandSchema = z.object({
  text: z.string().trim().min(1, 'type a command').max(10_000, 'type a shorter command'),
})
const sceneSchema = z.object({ demonstration: z.string().optional(), preview: z.string().optional() })
const previewSchema = z.object({ preview: z.string() })
const carryOutSchema = previewSchema.extend({
  alternative: z.int().min(0).optional(),
  confirmed: z.boolean().optional(),
})
const correctSchema = previewSchema.extend({
  move: z.object({ object: z.string(), to: vectorSchema.optional() }),
})

export const driveApi: Area<DriveApi> = (backend) => {
  const { queries, commands, jobs } = backend.workers
  const { stage } = stationOf(backend)
  /** Until the user picks a scene or moves the arm, the scene follows the project, which may yet gain its first. */
  let followsProject = true

  const familiar = (scene: Scene): Promise<Scene> => commands.run('makeFamiliar', backend.inProject({ scene }))

  async function currentStage(): Promise<Stage> {
    const project = backend.inProject({})
    const isFollowing = (): boolean => followsProject && !stage.state.isReal
    if (isFollowing()) {
      const scene = (await queries.run('firstRealScene', project)) ?? (await familiar(showcaseScene()))
      if (isFollowing() && !isDeepStrictEqual(scene, stage.state.scene)) await stage.setScene(scene)
    }
    return stage
  }

  async function sceneOf({ demonstration, preview }: z.infer<typeof sceneSchema>): Promise<Scene> {
    if (preview !== undefined) return stage.recall(preview).scene
    if (demonstration === undefined) return familiar(randomScene(seededRandom(randomInt(MAX_SEED))))
    const { scene } = await queries.run('getExample', backend.inProject({ id: demonstration }))
    if (!scene) throw new InputError('That example has only text. Choose one with a scene.')
    return scene
  }

  backend.events.on('leave', () => (followsProject = true))

  return {
    openModel: call(z.object({ path: pathSchema }), async ({ path }) => {
      const parent = join(backend.projectsFolder, 'Models')
      await backend.openProject(await commands.run('makeModelProject', { path, parent }))
    }),
    state: call(nothing, async () => (await currentStage()).state),
    setScene: call(sceneSchema, async (input) => {
      const scene = await sceneOf(input)
      followsProject = false
      await stage.setScene(scene)
      return stage.state
    }),
    look: call(nothing, () => stage.look()),
    read: call(commandSchema, async ({ text }) =>
      (await currentStage()).preview(text, (scene) => commands.run('readCommand', backend.inProject({ text, scene }))),
    ),
    carryOut: call(carryOutSchema, async ({ preview, alternative, confirmed }) => {
      followsProject = false
      return { outcome: await stage.carryOut(preview, alternative, confirmed) }
    }),
    attend: call(previewSchema, ({ preview }) => stage.attend(preview)),
    correct: call(correctSchema, async ({ preview, move: { object, to } }) => {
      const { text, scene } = stage.recall(preview)
      const move = to ? { object, to } : { object, held: true }
      followsProject = false
      await stage.stop()
      const model = await backend.announce(jobs.run('learnCorrection', backend.inProject({ text, scene, move })))
      if (!stage.state.isReal) await stage.setScene(scene)
      return model
    }),
    stop: call(nothing, () => stage.stop()),
  }
}
