import type { Calibration } from '../../../core/robot/calibration.ts'
import { inverse, type Frame } from '../../../core/robot/frame.ts'
import { linksOf, postureOf } from '../../../core/robot/kinematics.ts'
import type { GripperState } from '../../../core/vision/tracking/take.ts'
import type { Senses } from './senses.ts'

/** Fingers this far open, or this far shut, of 100, hold nothing. */
const [OPEN, SHUT] = [90, 5]

/** In the calibrated table's frame. */
export interface Hand {
  tip: Frame
  state: GripperState
  isGripping: boolean
}

export function handOf({ angles, isGripping, kind, gripper }: Senses, calibration: Calibration): Hand {
  const posture = postureOf(calibration, angles, inverse(calibration.inBase))
  const { tip } = posture
  const closed = isGripping || (kind === 'electric' && gripper.position < OPEN)
  const yaw = Math.atan2(tip.axes[0][1], tip.axes[0][0])
  return { tip, isGripping, state: { position: tip.origin, closed, yaw, arm: linksOf(posture) } }
}

/** Fingers that rest half shut may have something between them, whatever the gripper's flag says. */
export function mayHold({ isGripping, kind, gripper: { position } }: Senses): boolean {
  return isGripping || (kind === 'electric' && position > SHUT && position < OPEN)
}
