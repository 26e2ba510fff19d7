import { InputError } from '../../../core/errors.ts'
import { ESTOP_PRESSED, type Senses } from './senses.ts'
import type { Transport } from './transport.ts'
import { until } from './until.ts'

const [ENABLE, RESET, ESTOP] = ['enable', 'reset', 'stop'].map((name) => `/robot/set_super_${name}`)
const PATIENCE = 3

/** Enable, reset and the software e-stop. Each is repeated until the robot's state confirms it. */
export class Power {
  /** Metres a second. Set only while the user's Enable stands. */
  speed?: number
  readonly #transport: Transport
  readonly #senses: Senses
  #estops = 0

  constructor(transport: Transport, senses: Senses) {
    this.#transport = transport
    this.#senses = senses
  }

  get isHeard(): boolean {
    return [ENABLE, ESTOP].every((topic) => this.#transport.isHeard(topic))
  }

  get fault(): string | undefined {
    return this.speed === undefined ? 'The robot is not enabled. Stand clear, and enable it.' : undefined
  }

  async advertise(): Promise<void> {
    await this.#transport.advertise(ENABLE, 'std_msgs/Bool', false)
    for (const topic of [RESET, ESTOP]) await this.#transport.advertise(topic, 'std_msgs/Empty', false)
  }

  async enable(speed: number): Promise<void> {
    if (await this.#repeat(ENABLE, { data: true }, ({ enabled }) => enabled)) this.speed = speed
  }

  /** Only from a stop or an error: a reset disables the robot, and its arms sink. */
  async reset(): Promise<void> {
    if (this.#senses.robot.estop_button === ESTOP_PRESSED) throw new InputError(this.#senses.hazard)
    await this.#repeat(RESET, {}, ({ stopped, error }) => !stopped && !error)
  }

  async emergencyStop(): Promise<void> {
    this.speed = undefined
    this.#estops++
    await this.#repeat(ESTOP, {}, ({ stopped }) => stopped)
  }

  /** False if a later e-stop called it off. */
  async #repeat(topic: string, message: object, isDone: (robot: Senses['robot']) => boolean): Promise<boolean> {
    const estops = this.#estops
    const hasEnded = await until(PATIENCE, () => {
      if (estops !== this.#estops || isDone(this.#senses.robot)) return true
      this.#transport.publish(topic, message)
      return false
    })
    if (!hasEnded) throw new InputError(`The robot did not obey ${topic}. If it is moving, press its e-stop button.`)
    return estops === this.#estops
  }
}
