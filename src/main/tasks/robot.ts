import { randomUUID } from 'node:crypto'
import { InputError } from '../../core/errors.ts'
import type { Example } from '../../core/example.ts'
import { isSamePlane, type Calibration } from '../../core/robot/calibration.ts'
import type { Limb } from '../../core/robot/kinematics.ts'
import type { Move, Scene } from '../../core/scene/scene.ts'
import { planMotion } from '../../core/simulator/motion.ts'
import { detect } from '../../core/vision/detect.ts'
import { cloudOf, type RgbdFrame } from '../../core/vision/frame.ts'
import type { TableFrame } from '../../core/vision/table-frame.ts'
import { findTable } from '../../core/vision/table.ts'
import type { GripperState } from '../../core/vision/tracking/take.ts'
import { parseModelFile, printModelFile } from '../../formats/model-file.ts'
import { calibrationSchema } from '../robot/calibration-schema.ts'
import { withStore, write } from '../store/database.ts'
import { addCorpora } from '../store/import.ts'
import { addModel, getModelFile, selectedModel, type ModelSummary } from '../store/models.ts'
import { inStore, type InProject } from './in-store.ts'

const settingOf = (limb: Limb): string => `calibration_${limb}`

export const robotTasks = {
  /** One that cannot be read counts as none, so the user is asked to calibrate. */
  getCalibration: inStore((store, { limb }: { limb: Limb }): Calibration | undefined => {
    const stored = store
      .prepare('SELECT value FROM settings WHERE name = ? AND json_valid(value)')
      .pluck()
      .get(settingOf(limb))
    return calibrationSchema.safeParse(JSON.parse((stored as string | undefined) ?? 'null')).data
  }),

  setCalibration: inStore((store, { calibration }: { calibration: Calibration }): void => {
    store.prepare('REPLACE INTO settings VALUES (?, ?)').run(settingOf(calibration.limb), JSON.stringify(calibration))
  }),

  findTable: ({ frame }: { frame: RgbdFrame }): TableFrame => findTable(cloudOf(frame)),

  lookAtTable({ frame, table, gripper }: { frame: RgbdFrame; table: TableFrame; gripper: GripperState }): Scene {
    const cloud = cloudOf(frame)
    if (!isSamePlane(table, findTable(cloud)))
      throw new InputError('The camera or the table has moved since calibration. Calibrate the camera again.')
    return detect(cloud, { table, arm: gripper.arm, gripper: gripper.position }).scene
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
