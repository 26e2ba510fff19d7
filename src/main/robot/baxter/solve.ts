import { InputError } from '../../../core/errors.ts'
import type { Calibration } from '../../../core/robot/calibration.ts'
import { compose, quaternionOf, type Frame } from '../../../core/robot/frame.ts'
import { jointNames } from '../../../core/robot/kinematics.ts'
import { checkStep } from '../../../core/robot/workspace.ts'
import type { Header, Pose, Transport } from './transport.ts'

const HEADER: Header = { seq: 0, stamp: { sec: 0, nsec: 0 }, frame_id: 'base' }
const SEED_GIVEN = 1
/** Poses to a request. They share a seed, so they must be near it. */
const BATCH = 5

function poseOf(frame: Frame): Pose {
  const [x, y, z, w] = quaternionOf(frame)
  return { position: { x: frame.origin[0], y: frame.origin[1], z: frame.origin[2] }, orientation: { x, y, z, w } }
}

/** Joint angles from `start` through each pose, by the robot's IK. No answer is used before it has been checked. */
export async function solvePath(
  transport: Transport,
  calibration: Calibration,
  start: number[],
  poses: Frame[],
): Promise<number[][]> {
  const service = `/ExternalTools/${calibration.limb}/PositionKinematicsNode/IKService`
  const names = jointNames(calibration.limb)
  const path = [start]
  for (let first = 0; first < poses.length; first += BATCH) {
    const batch = poses.slice(first, first + BATCH)
    const seed = { header: HEADER, name: names, position: path.at(-1)!, velocity: [], effort: [] }
    const { joints, isValid } = await transport
      .solveIk(service, {
        pose_stamp: batch.map((pose) => ({ header: HEADER, pose: poseOf(compose(calibration.inBase, pose)) })),
        seed_angles: batch.map(() => seed),
        seed_mode: SEED_GIVEN,
      })
      .catch((error: Error) => {
        throw new InputError(`The robot's IK service failed (${error.message}). Nothing moved. Check the robot.`)
      })
    batch.forEach((pose, index) => {
      if (!isValid[index])
        throw new InputError('The arm cannot reach there. Move the object nearer, or use the other arm.')
      const angles = names.map((name) => joints[index].position[joints[index].name.indexOf(name)])
      checkStep(calibration, path.at(-1)!, angles, pose)
      path.push(angles)
    })
  }
  return path
}
