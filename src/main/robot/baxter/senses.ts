import { EventEmitter } from 'node:events'
import { into } from '../../../core/robot/frame.ts'
import { jointNames, LIMBS, postureOf, type Limb } from '../../../core/robot/kinematics.ts'
import type { GripperKind } from '../../../core/robot/route.ts'
import type { Vec3 } from '../../../core/scene/scene.ts'
import type { RobotState } from '../../capture/robot-state.ts'
import { now } from '../../capture/source.ts'
import type { Header, JointState, Pose, Transport } from './transport.ts'

/** Seconds since arrival: the robot's clock is not this machine's. */
const STALE = 0.5
const CLOCK_SAMPLES = 100
/** A gripper's flags are 0, 1, or 2 for unknown. */
export const YES = 1
export const ESTOP_PRESSED = 1
const KINDS = new Map<number, GripperKind>([
  [1, 'suction'],
  [2, 'electric'],
])

/** When a topic must have been heard for the arm to move. */
type Need = 'always' | 'once' | 'never'

interface GripperState extends Record<'calibrated' | 'moving' | 'gripping' | 'missed' | 'error', number> {
  id: number
  position: number
  force: number
  command_sender: string
  command_sequence: number
}

/** The latest of all that the robot says about itself and one arm. */
export class Senses extends EventEmitter<{ change: []; state: [RobotState]; button: ['close' | 'open'] }> {
  robot = { enabled: false, stopped: false, error: false, estop_button: 0 }
  gripper!: GripperState
  kind?: GripperKind
  endpoint!: Vec3
  /** Seconds: the robot's clock less this machine's, by the message that came quickest. */
  clockOffset = -Infinity
  readonly limb: Limb
  readonly #joints = new Map<string, { angle: number; arrival: number }>()
  readonly #silent = new Set<string>()
  readonly #squeezed = new Set<Limb>()
  /** Of each topic that can end a motion. Any one of their publishers may fail alone. */
  readonly #arrivals = new Map<string, number>()
  #clockSamples = 0
  #hasCollided = false
  #isAvoiding = false

  constructor(transport: Transport, limb: Limb) {
    super()
    this.limb = limb
    const listen = <Message>(
      topic: string,
      type: string,
      take: (message: Message) => void,
      need: Need = 'always',
    ): void => {
      if (need !== 'never') this.#silent.add(topic)
      transport.subscribe<Message>(topic, type.includes('/') ? type : `baxter_core_msgs/${type}`, (message) => {
        this.#silent.delete(topic)
        if (need === 'always') this.#arrivals.set(topic, now())
        take(message)
        this.emit('change')
      })
    }
    const onPress = (name: string, take: (isDown: boolean) => void): void =>
      listen<{ state: number }>(`/robot/digital_io/${name}/state`, 'DigitalIOState', ({ state }) => take(state === YES))
    const [arm, hand] = [`/robot/limb/${limb}`, `/robot/end_effector/${limb}_gripper`]

    listen<Senses['robot']>('/robot/state', 'AssemblyState', (state) => (this.robot = state))
    listen<JointState>('/robot/joint_states', 'sensor_msgs/JointState', (state) => this.#takeJoints(state))
    listen<{ header: Header; pose: Pose }>(`${arm}/endpoint_state`, 'EndpointState', ({ header, pose }) => {
      const {
        position: at,
        orientation: { x, y, z, w },
      } = pose
      this.endpoint = [at.x, at.y, at.z]
      this.emit('state', {
        time: this.#timeOf(header),
        endpoint: { limb, position: this.endpoint, orientation: [x, y, z, w] },
      })
    })
    listen<{ collision_state: boolean }>(`${arm}/collision_detection_state`, 'CollisionDetectionState', (state) => {
      this.#hasCollided = state.collision_state
    })
    listen<{ collision_object: string[] }>(
      `${arm}/collision_avoidance_state`,
      'CollisionAvoidanceState',
      (state) => (this.#isAvoiding = state.collision_object.length > 0),
      'never',
    )
    listen<GripperState>(`${hand}/state`, 'EndEffectorState', (state) => {
      this.gripper = state
      this.emit('state', { time: now(), fingers: { limb, opening: state.position / 100, force: state.force / 100 } })
    })
    listen<{ ui_type: number }>(
      `${hand}/properties`,
      'EndEffectorProperties',
      (is) => (this.kind = KINDS.get(is.ui_type)),
      'once',
    )
    for (const side of LIMBS) onPress(`${side}_lower_cuff`, (isDown) => this.#squeezed[isDown ? 'add' : 'delete'](side))
    for (const [button, wish] of [
      ['upper', 'close'],
      ['lower', 'open'],
    ] as const) {
      let wasDown = true
      const take = (isDown: boolean): void => {
        if (isDown && !wasDown) this.emit('button', wish)
        wasDown = isDown
      }
      onPress(`${limb}_${button}_button`, take)
    }
  }

  /** A topic that safety depends on, and that has not been heard yet. */
  get silentTopic(): string | undefined {
    const [topic] = this.#silent
    return topic ?? (this.angles.every(Number.isFinite) ? undefined : '/robot/joint_states')
  }

  get angles(): number[] {
    return jointNames(this.limb).map((name) => this.#joints.get(name)?.angle ?? NaN)
  }

  /** Seconds since every joint, and every topic that is always needed, was last heard. */
  get age(): number {
    return Math.max(this.poseAge, now() - Math.min(...this.#arrivals.values()))
  }

  /** Seconds since `angles` were all heard. */
  get poseAge(): number {
    return now() - Math.min(...jointNames(this.limb).map((name) => this.#joints.get(name)?.arrival ?? 0))
  }

  get isGripping(): boolean {
    return this.gripper.gripping === YES
  }

  /** Where the robot says that its tip is, seen from where this program's kinematics put the hand. */
  get tipOffset(): Vec3 {
    return into(postureOf({ limb: this.limb, tipLength: 0 }, this.angles).tip, this.endpoint)
  }

  /** Why the arm must not move now, with the cure. */
  get hazard(): string | undefined {
    if (this.age > STALE) return "The robot's state has stopped arriving. Check the robot and its cable."
    if (this.robot.estop_button === ESTOP_PRESSED) return 'The e-stop is pressed. Release it, then reset the robot.'
    if (this.robot.stopped) return 'The robot is e-stopped. Reset it, then enable it.'
    if (this.robot.error) return 'The robot reports an error. Read its diagnostics, then reset it.'
    if (this.#squeezed.size > 0) return 'A cuff is squeezed. Let go of it.'
    if (this.#hasCollided) return 'The arm has met something. Clear its way.'
    if (this.#isAvoiding) return 'The arm is too near the robot or its other arm. Guide them apart.'
    return undefined
  }

  /** Two nodes publish joints, so they are merged by name. */
  #takeJoints({ header, name, ...values }: JointState): void {
    const [position, velocity, effort] = [values.position, values.velocity, values.effort].map((all) => Array.from(all))
    name.forEach((joint, index) => {
      if (Number.isFinite(position[index])) this.#joints.set(joint, { angle: position[index], arrival: now() })
    })
    this.emit('state', { time: this.#timeOf(header), joints: { name, position, velocity, effort } })
  }

  #timeOf({ stamp }: Header): number {
    const time = stamp.sec + stamp.nsec / 1e9
    if (this.#clockSamples++ < CLOCK_SAMPLES) this.clockOffset = Math.max(this.clockOffset, time - now())
    return time - this.clockOffset
  }
}
