import { z } from 'zod'
import type { Touch } from '../../core/robot/calibration.ts'
import { LIMBS, type Limb } from '../../core/robot/kinematics.ts'
import { SPEEDS } from '../../core/robot/pace.ts'
import type { Vec3 } from '../../core/scene/scene.ts'
import type { TableFrame } from '../../core/vision/table-frame.ts'
import type { RobotAddress } from '../robot/baxter/transport.ts'
import { tableFrameSchema, vectorSchema } from '../robot/calibration-schema.ts'
import { stationOf, type RobotStatus } from '../robot/station.ts'
import { call, nothing, type Area } from './call.ts'

export type { RobotAddress, RobotStatus }

/** A real robot. `robot` events give its status. Only `drive.carryOut` moves its arm. */
export interface RobotApi {
  /** Null while the simulator's arm is in use. */
  status(): Promise<RobotStatus | null>
  /** Listens, and commands nothing. */
  connect(input: { address: RobotAddress; limb: Limb }): Promise<void>
  disconnect(): Promise<void>
  /** `speed` is in metres a second, and by default the slowest. */
  enable(input: { speed?: number }): Promise<void>
  reset(): Promise<void>
  /** The robot's software e-stop, after which it needs a reset. */
  emergencyStop(): Promise<void>
  calibrateGripper(): Promise<void>
  findTable(): Promise<TableFrame>
  /** Where the gripper's tip is, for a `Touch`. */
  touch(): Promise<Vec3>
  /** Stores the fit with the project, if it is good enough to move by. */
  calibrate(input: { table: TableFrame; touches: Touch[] }): Promise<void>
}

const connectSchema = z.object({
  address: z.discriminatedUnion('ros', [
    z.object({ ros: z.literal(1), master: z.string().trim().min(1, "give the ROS master's address") }),
    z.object({ ros: z.literal(2) }),
  ]),
  limb: z.enum(LIMBS),
})
const enableSchema = z.object({ speed: z.literal(SPEEDS).default(SPEEDS[0]) })
const touchSchema = z.object({
  seen: z.tuple([z.number(), z.number()]),
  felt: vectorSchema,
})
const calibrateSchema = z.object({ table: tableFrameSchema, touches: z.array(touchSchema).max(100) })

export const robotApi: Area<RobotApi> = (backend) => {
  const station = stationOf(backend)
  return {
    status: call(nothing, () => station.status),
    connect: call(connectSchema, ({ address, limb }) => station.connect(address, limb)),
    disconnect: call(nothing, () => station.disconnect()),
    enable: call(enableSchema, ({ speed }) => station.robot.enable(speed)),
    reset: call(nothing, () => station.robot.reset()),
    emergencyStop: call(
      nothing,
      async () => void (await Promise.all([station.stage.stop(), station.robot.emergencyStop()])),
    ),
    calibrateGripper: call(nothing, () => station.robot.calibrateGripper()),
    findTable: call(nothing, () => station.findTable()),
    touch: call(nothing, () => station.touch()),
    calibrate: call(calibrateSchema, ({ table, touches }) => station.calibrate(table, touches)),
  }
}
