import { BroadcastChannel } from 'node:worker_threads'
import type { Vec3 } from '../../core/scene/scene.ts'
import type { TableFrame } from '../../core/vision/table-frame.ts'
import type { GripperState } from '../../core/vision/tracking/take.ts'

/** What a robot reports at one moment. Give any of the parts. */
export interface RobotState {
  /** Seconds since 1970 by this machine's clock: take the robot's offset off first. */
  time: number
  /** Radians, radians a second and newton metres. */
  joints?: { name: string[]; position: number[]; velocity: number[]; effort: number[] }
  /** In the robot's `base` frame. The orientation is a quaternion: x, y, z, w. */
  endpoint?: { limb: string; position: Vec3; orientation: [number, number, number, number] }
  /** Both run from 0 to 1. */
  fingers?: { limb: string; opening: number; force: number }
  /** The working gripper in the frame of a calibrated table. This is the part that tracking uses. */
  atTable?: { table: TableFrame; gripper: GripperState }
}

const CHANNEL = 'groundwork:robot-state'

const open = (): BroadcastChannel => new BroadcastChannel(CHANNEL).unref()

let sender: BroadcastChannel | undefined

/** Call from any thread, whether or not a take is open. It never blocks, and the open take stores what it is given. */
export function reportRobotState(state: RobotState): void {
  sender ??= open()
  sender.postMessage(state)
}

export function onRobotState(listener: (state: RobotState) => void): void {
  open().onmessage = ({ data }) => listener(data)
}
