import { InputError } from '../../../core/errors.ts'
import type { Calibration } from '../../../core/robot/calibration.ts'
import type { Frame } from '../../../core/robot/frame.ts'
import { jointNames, postureOf, type Limb } from '../../../core/robot/kinematics.ts'
import type { GripperKind, Stretch } from '../../../core/robot/route.ts'
import { reportRobotState, type RobotState } from '../../capture/robot-state.ts'
import { now } from '../../capture/source.ts'
import { Gripper } from './gripper.ts'
import { handOf, type Hand } from './hand.ts'
import { COMMAND_TIMEOUT, Motion, Stopped, type SolvedStretch } from './motion.ts'
import { Power } from './power.ts'
import { Senses } from './senses.ts'
import { solvePath } from './solve.ts'
import type { Transport } from './transport.ts'
import { until } from './until.ts'

/** The only mode ever sent. Others skip collision avoidance, or become velocities on a ROS 2 bridge. */
const POSITION_MODE = 1
const SPEED_RATIO = 0.2
/** Seconds. */
const [CONNECTING, LOST] = [10, 3]
/** Metres by which the robot's endpoint may differ from this program's. */
const TIP_TOLERANCE = 0.01

export interface DriverStatus {
  /** Metres a second. Absent until the user enables the robot. */
  speed?: number
  /** The link is gone for good: connect again. */
  isLost: boolean
  /** All that now keeps the arm from moving, each with its cure. */
  faults: string[]
  gripper?: GripperKind
  /** Seconds: the robot's clock less this machine's. */
  clockOffset: number
}

/** One arm of a Baxter. It moves only when enabled here, calibrated, and along a path that `plan` has checked. */
export class Driver {
  readonly #transport: Transport
  readonly #senses: Senses
  readonly #gripper: Gripper
  readonly #power: Power
  readonly #topics: Record<'joints' | 'ratio' | 'timeout', string>
  #calibration?: Calibration
  #tipLength = 0
  #lost?: string
  #plan?: { stretches?: SolvedStretch[] }
  #motion?: Motion
  #attended = 0

  constructor(transport: Transport, limb: Limb) {
    const arm = `/robot/limb/${limb}`
    this.#transport = transport
    this.#senses = new Senses(transport, limb)
    this.#gripper = new Gripper(transport, this.#senses)
    this.#power = new Power(transport, this.#senses)
    this.#topics = {
      joints: `${arm}/joint_command`,
      ratio: `${arm}/set_speed_ratio`,
      timeout: `${arm}/joint_command_timeout`,
    }
  }

  /** Listens, and sends nothing. */
  async connect(): Promise<void> {
    const [transport, senses, { joints, ratio, timeout }] = [this.#transport, this.#senses, this.#topics]
    await Promise.all([
      transport.advertise(joints, 'baxter_core_msgs/JointCommand', false),
      transport.advertise(this.#gripper.topic, 'baxter_core_msgs/EndEffectorCommand', false),
      this.#power.advertise(),
      ...[ratio, timeout].map((topic) => transport.advertise(topic, 'std_msgs/Float64', true)),
    ])
    await until(CONNECTING, () => Boolean(this.#lost) || (!senses.silentTopic && this.#isHeard))
    if (this.#lost) throw new InputError(this.#lost)
    const silent = senses.silentTopic
    if (silent) throw new InputError(`Nothing arrives on ${silent}. ${await transport.explainSilence(silent)}`)
    const [x, y, z] = senses.tipOffset
    if (!(Math.hypot(x, y) <= TIP_TOLERANCE))
      throw new InputError(
        "The robot's endpoint is not where a Baxter's joints would put it. Hold the arm still, and connect again.",
      )
    this.#tipLength = z

    senses.on('change', () => this.watch())
    senses.on('state', (state) => reportRobotState(this.#withTable(state)))
    senses.on('button', (wish) => {
      // Closing on nothing is no fault when a person asks for it.
      if (!this.#motion && this.#power.speed && !this.#gripper.fault) this.#gripper[wish](() => {}).catch(() => {})
    })
  }

  get status(): DriverStatus {
    const { kind: gripper, clockOffset } = this.#senses
    return { speed: this.#power.speed, isLost: Boolean(this.#lost), faults: this.#faults, gripper, clockOffset }
  }

  get hand(): Hand {
    if (!this.#calibration) throw new InputError(this.#calibrationFault)
    return handOf(this.#senses, this.#calibration)
  }

  get stretch(): number | undefined {
    return this.#motion?.stretch
  }

  /** The tip in the robot's own frame, for calibrating. */
  feel(): { tip: Frame; tipLength: number } {
    if (this.#lost || this.#senses.age > 1) throw new InputError(this.#lost ?? this.#senses.hazard)
    const build = { limb: this.#senses.limb, tipLength: this.#tipLength }
    return { tip: postureOf(build, this.#senses.angles).tip, tipLength: this.#tipLength }
  }

  calibrate(calibration: Calibration | undefined): void {
    this.stop()
    this.#calibration = calibration
  }

  async enable(speed: number): Promise<void> {
    this.#refuse([this.#linkFault, this.#senses.hazard])
    this.#transport.publish(this.#topics.ratio, { data: SPEED_RATIO })
    this.#transport.publish(this.#topics.timeout, { data: COMMAND_TIMEOUT })
    await this.#power.enable(speed)
  }

  async reset(): Promise<void> {
    this.#refuse([this.#linkFault])
    await this.#power.reset()
  }

  emergencyStop(): Promise<void> {
    this.stop()
    return this.#power.emergencyStop()
  }

  calibrateGripper(): Promise<void> {
    return this.#gripper.calibrate(() =>
      this.#refuse([this.#linkFault, this.#senses.hazard, this.#power.fault, this.#busyFault]),
    )
  }

  /** Solves and checks the whole path. Nothing moves. */
  async plan(route: Stretch[]): Promise<void> {
    this.#refuse([...this.#faults, this.#busyFault])
    const [calibration, stretches] = [this.#calibration!, [] as SolvedStretch[]]
    const plan: { stretches?: SolvedStretch[] } = (this.#plan = {})
    let angles = this.#senses.angles
    for (const stretch of route) {
      const path = await solvePath(this.#transport, calibration, angles, stretch.poses)
      stretches.push({ ...stretch, path })
      angles = path.at(-1)!
    }
    plan.stretches = stretches
  }

  /** Carries out the plan, once. It goes on only while `attend` keeps being called. */
  async run(): Promise<'done' | 'stopped'> {
    const [senses, stretches] = [this.#senses, this.#plan?.stretches]
    this.#plan = undefined
    this.#refuse(this.#faults)
    if (!stretches) return 'stopped'
    const names = jointNames(senses.limb)
    const command = (angles: number[]): void =>
      this.#transport.publish(this.#topics.joints, { mode: POSITION_MODE, command: angles, names })
    const unattended = (): number => now() - this.#attended
    this.#motion = new Motion(
      { senses, gripper: this.#gripper, build: this.#calibration!, command, unattended },
      stretches,
    )
    try {
      await this.#motion.run(this.#power.speed!)
      return 'done'
    } catch (error) {
      if (error instanceof Stopped) return 'stopped'
      throw error
    } finally {
      this.#motion = undefined
    }
  }

  attend(): void {
    this.#attended = now()
  }

  stop(reason: Error = new Stopped()): void {
    this.#plan = undefined
    this.#motion?.halt(reason)
  }

  lose(message: string): void {
    this.#lost ??= message
    this.#power.speed = undefined
    this.stop(new InputError(message))
  }

  /** On every message, so that even a moment's hazard ends the motion; and on a timer, for when none comes. */
  watch(): void {
    if (this.#senses.age > LOST)
      this.lose('The link to the robot was lost. Check the robot and its cable, and connect again.')
    if (!this.#senses.robot.enabled) this.#power.speed = undefined
    const [fault] = this.#motion || this.#plan ? this.#faults : []
    if (fault) this.stop(new InputError(fault))
  }

  get #isHeard(): boolean {
    return (
      this.#power.isHeard && [this.#topics.joints, this.#gripper.topic].every((topic) => this.#transport.isHeard(topic))
    )
  }

  get #linkFault(): string | undefined {
    if (this.#lost || this.#isHeard) return this.#lost
    return 'The robot cannot connect back to this machine, so commands would vanish. Let it through the firewall, and check that it is running.'
  }

  get #busyFault(): string | undefined {
    return this.#motion && 'The arm is still moving. Wait for it, or stop it first.'
  }

  get #calibrationFault(): string | undefined {
    if (!this.#calibration) return 'The camera is not calibrated to this arm. Calibrate it under Robot, in Drive.'
    const isSameTip = Math.abs(this.#calibration.tipLength - this.#tipLength) <= TIP_TOLERANCE
    return isSameTip
      ? undefined
      : 'The gripper is not the one that the camera was calibrated with. Calibrate the camera again.'
  }

  get #faults(): string[] {
    if (this.#lost) return [this.#lost]
    const faults = [
      this.#senses.hazard,
      this.#linkFault,
      this.#power.fault,
      this.#gripper.fault,
      this.#calibrationFault,
    ]
    return faults.filter((fault) => fault !== undefined)
  }

  #refuse(faults: (string | undefined)[]): void {
    const fault = faults.find(Boolean)
    if (fault) throw new InputError(fault)
  }

  #withTable(state: RobotState): RobotState {
    if (!state.endpoint || !this.#calibration) return state
    return { ...state, atTable: { table: this.#calibration.table, gripper: this.hand.state } }
  }
}
