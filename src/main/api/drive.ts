import { randomInt } from 'node:crypto'
import { isDeepStrictEqual } from 'node:util'
import { z } from 'zod'
import { InputError } from '../../core/errors.ts'
import { seededRandom } from '../../core/random.ts'
import type { Scene } from '../../core/scene/scene.ts'
import { randomScene, showcaseScene } from '../../core/simulator/sample.ts'
import { simulatedArm } from '../robot/simulated-arm.ts'
import { MAX_SEED } from '../seed.ts'
import { Stage, type DriveState, type Preview } from '../stage.ts'
import { call, nothing, type Area } from './call.ts'

export type { DriveState, Preview }

export interface DriveApi {
  /** At first, the scene of the project's first real demonstration, or else one from the simulator. */
  state(): Promise<DriveState>
  /** The scene of a demonstration, by the project's id for it, or a new random one. Stops the arm. */
  setScene(input: { demonstration?: string }): Promise<DriveState>
  /** Reads a command with the selected model. Nothing moves. */
  read(input: { text: string }): Promise<Preview>
  /**
   * Carries out a preview, or one of its `reading.alternatives` by index, and answers when the motion ends.
   * Refused if the scene has changed since. Of `targets`, a single one is picked up.
   */
  carryOut(input: { preview: string; alternative?: number }): Promise<{ outcome: 'done' | 'stopped' }>
  stop(): Promise<void>
}

const commandSchema = z.object({
  text: z.string().trim().min(1, 'type a command').max(10_000, 'type a shorter command'),
})
const carryOutSchema = z.object({ preview: z.string(), alternative: z.int().min(0).optional() })

export const driveApi: Area<DriveApi> = (backend) => {
  const { queries, commands } = backend.workers
  const stage = new Stage(simulatedArm(), showcaseScene(), (state) => backend.push('drive', state))
  /** Until the user picks a scene or moves the arm, the scene follows the project, which may yet gain its first. */
  let followsProject = true

  async function currentStage(): Promise<Stage> {
    const project = backend.inProject({})
    if (followsProject) {
      const scene = (await queries.run('firstRealScene', project)) ?? showcaseScene()
      if (followsProject && !isDeepStrictEqual(scene, stage.state.scene)) await stage.setScene(scene)
    }
    return stage
  }

  async function sceneOf(demonstration: string | undefined): Promise<Scene> {
    if (demonstration === undefined) return randomScene(seededRandom(randomInt(MAX_SEED)))
    const { scene } = await queries.run('getExample', backend.inProject({ id: demonstration }))
    if (!scene) throw new InputError('That example has only text. Choose one with a scene.')
    return scene
  }

  backend.events.on('leave', () => {
    followsProject = true
    void stage.setScene(showcaseScene())
  })
  backend.events.on('push', (event, project) => {
    // A fault here is met again, and reported, by the page's next call.
    if (event === 'project' && project) currentStage().catch(() => {})
  })

  return {
    state: call(nothing, async () => (await currentStage()).state),
    setScene: call(z.object({ demonstration: z.string().optional() }), async ({ demonstration }) => {
      const scene = await sceneOf(demonstration)
      followsProject = false
      await stage.setScene(scene)
      return stage.state
    }),
    read: call(commandSchema, async ({ text }) =>
      (await currentStage()).preview(text, (scene) => commands.run('readCommand', backend.inProject({ text, scene }))),
    ),
    carryOut: call(carryOutSchema, async ({ preview, alternative }) => {
      followsProject = false
      return { outcome: await stage.carryOut(preview, alternative) }
    }),
    stop: call(nothing, () => stage.stop()),
  }
}
