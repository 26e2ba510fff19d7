import { setTimeout } from 'node:timers/promises'
import { InputError } from '../../core/errors.ts'
import { fitTable, type Calibration, type Touch } from '../../core/robot/calibration.ts'
import type { Limb } from '../../core/robot/kinematics.ts'
import { pointsDown } from '../../core/robot/route.ts'
import type { Scene, Vec3 } from '../../core/scene/scene.ts'
import { showcaseScene } from '../../core/simulator/sample.ts'
import type { TableFrame } from '../../core/vision/table-frame.ts'
import type { GripperState } from '../../core/vision/tracking/take.ts'
import type { SensedFrame } from '../../formats/recordings/recording.ts'
import type { Backend } from '../backend.ts'
import { studioOf } from '../capture/studio.ts'
import { Stage } from '../stage.ts'
import type { DriverStatus } from './baxter/driver.ts'
import type { RobotAddress } from './baxter/transport.ts'
import { RealArm } from './real-arm.ts'
import { simulatedArm } from './simulated-arm.ts'

export interface RobotStatus extends DriverStatus {
  limb: Limb
  /** Metres. Null until the camera is calibrated to this arm. */
  calibrationError: number | null
}

interface Connection {
  arm: RealArm
  limb: Limb
  project: string
  calibration?: Calibration
}

const FRAME_POLL_MS = 30
const FRAME_PATIENCE_MS = 5000
/** The first new frame may have been on its way already. */
const NEW_FRAMES = 2
const UNSEEN: Scene = { table: [1, 1], objects: [] }

/** Which arm is on the stage: the simulator's, until the user connects a robot. */
class Station {
  readonly stage: Stage
  readonly #backend: Backend
  #connection?: Connection

  constructor(backend: Backend) {
    this.#backend = backend
    this.stage = new Stage(simulatedArm(), showcaseScene(), (state) => backend.push('drive', state))
    backend.events.on('leave', () => backend.finishFirst(this.disconnect()))
  }

  get status(): RobotStatus | null {
    const { arm, limb, calibration } = this.#connection ?? {}
    return arm?.status ? { ...arm.status, limb: limb!, calibrationError: calibration?.error ?? null } : null
  }

  get robot(): RealArm['robot'] {
    return this.#connected.arm.robot
  }

  async connect(address: RobotAddress, limb: Limb): Promise<void> {
    const { project } = this.#backend.inProject({})
    if (this.#connection) throw new InputError('A robot is connected already. Disconnect it first.')
    const arm = new RealArm(
      (gripper) => this.#see(connection, gripper),
      () => this.#announce(),
    )
    const connection: Connection = (this.#connection = { arm, limb, project })
    try {
      await arm.robot.connect(address, limb)
      await this.#adopt(connection, await this.#backend.workers.queries.run('getCalibration', { project, limb }))
    } catch (error) {
      if (this.#connection === connection) await this.disconnect()
      throw error
    }
  }

  async disconnect(): Promise<void> {
    const connection = this.#connection
    this.#connection = undefined
    await Promise.all([this.stage.setArm(simulatedArm(), showcaseScene()), connection?.arm.close()])
    if (connection) this.#announce()
  }

  /** As the camera sees it now, whatever was calibrated before. */
  async findTable(): Promise<TableFrame> {
    return this.#backend.workers.pictures.run('findTable', { frame: await this.#nextFrame() })
  }

  /** Where the tip is, in the robot's frame, while it rests on the table. */
  async touch(): Promise<Vec3> {
    const { tip } = await this.robot.feel()
    if (!pointsDown(tip))
      throw new InputError('The gripper is tilted. Point it straight down, and touch the table again.')
    return tip.origin
  }

  async calibrate(table: TableFrame, touches: Touch[]): Promise<void> {
    const connection = this.#connected
    const { arm, limb, project } = connection
    await this.#nextFrame()
    const calibration = { limb, tipLength: (await arm.robot.feel()).tipLength, table, ...fitTable(touches) }
    await this.#backend.workers.jobs.run('setCalibration', { project, calibration })
    await this.#adopt(connection, calibration)
  }

  get #connected(): Connection {
    if (!this.#connection?.arm.status) throw new InputError('No robot is connected. Connect one first.')
    return this.#connection
  }

  async #adopt(connection: Connection, calibration: Calibration | undefined): Promise<void> {
    await this.stage.stop()
    connection.calibration = calibration
    await connection.arm.robot.calibrate(calibration)
    if (this.#connection !== connection) throw new InputError('The robot was disconnected.')
    await this.stage.setArm(connection.arm, { ...UNSEEN, table: calibration?.table.extent ?? UNSEEN.table })
    this.#announce()
  }

  #announce(): void {
    this.#backend.push('robot', this.status)
  }

  async #see({ calibration }: Connection, gripper: GripperState): Promise<Scene> {
    const input = { frame: await this.#nextFrame(), table: calibration!.table, gripper }
    return this.#backend.workers.pictures.run('lookAtTable', input)
  }

  /** A frame taken after this call, by a camera that sees the real table. */
  async #nextFrame(): Promise<SensedFrame> {
    const times = new Set<number>()
    for (
      const start = performance.now();
      performance.now() - start < FRAME_PATIENCE_MS;
      await setTimeout(FRAME_POLL_MS)
    ) {
      const glimpse = await studioOf(this.#backend).glimpse()
      if (!glimpse || glimpse.simulated)
        throw new InputError('A real arm needs a real camera on its table. Connect one in the Record pane.')
      if (times.add(glimpse.frame.time).size > NEW_FRAMES) return glimpse.frame
    }
    throw new InputError('The camera sends no new frames. Check it in the Record pane.')
  }
}

const stations = new WeakMap<Backend, Station>()

/** The one that the drive and robot areas share. */
export function stationOf(backend: Backend): Station {
  if (!stations.has(backend)) stations.set(backend, new Station(backend))
  return stations.get(backend)!
}
