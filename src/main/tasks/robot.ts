import { InputError } from '../../core/errors.ts'
import { isSamePlane, type Calibration } from '../../core/robot/calibration.ts'
import type { Limb } from '../../core/robot/kinematics.ts'
import type { Scene } from '../../core/scene/scene.ts'
import { detect } from '../../core/vision/detect.ts'
import { cloudOf, type RgbdFrame } from '../../core/vision/frame.ts'
import type { TableFrame } from '../../core/vision/table-frame.ts'
import { findTable } from '../../core/vision/table.ts'
import type { GripperState } from '../../core/vision/tracking/take.ts'
import { calibrationSchema } from '../robot/calibration-schema.ts'
import { inStore } from './in-store.ts'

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
}
