import { InputError } from '../../../core/errors.ts'
import { now } from '../../capture/source.ts'
import { YES, type Senses } from './senses.ts'
import type { Transport } from './transport.ts'
import { until } from './until.ts'

const PATIENCE = 5
const REPEAT = 0.5
/** Of the fingers' 0 to 100. */
const DEAD_ZONE = 5

export class Gripper {
  readonly topic: string
  readonly #transport: Transport
  readonly #senses: Senses
  /** New for each connection, so that an old echo is never taken for an answer. */
  readonly #sender = `groundwork_${Date.now()}`
  #sequence = 0

  constructor(transport: Transport, senses: Senses) {
    this.#transport = transport
    this.#senses = senses
    this.topic = `/robot/end_effector/${senses.limb}_gripper/command`
  }

  get fault(): string | undefined {
    const { kind, gripper } = this.#senses
    if (!kind) return 'This arm has no electric or suction gripper. Fit one, or use the other arm.'
    if (gripper.error === YES) return 'The gripper reports an error. Empty it, and calibrate it.'
    if (kind === 'electric' && gripper.calibrated !== YES)
      return 'The gripper is not calibrated. Empty it, and calibrate it.'
    return undefined
  }

  async calibrate(guard: () => void): Promise<void> {
    if (this.#senses.isGripping) throw new InputError('The gripper holds something, and would drop it. Empty it first.')
    if (this.#senses.gripper.error === YES)
      await this.#send('reset', {}, () => this.#senses.gripper.error !== YES, guard)
    if (this.#senses.kind === 'electric') await this.#send('calibrate', {}, () => !this.fault, guard)
    if (this.fault) throw new InputError('The gripper did not calibrate. Check that its fingers move freely.')
  }

  /** `guard` runs at 100 Hz meanwhile, and ends the wait by throwing. */
  async close(guard: () => void): Promise<void> {
    const senses = this.#senses
    const args = senses.kind === 'suction' ? { grip_attempt_seconds: PATIENCE } : { position: 0 }
    await this.#send('go', args, () => senses.isGripping, guard)
    if (!senses.isGripping) throw new InputError('The grasp missed: the gripper holds nothing. Check the calibration.')
  }

  async open(guard: () => void): Promise<void> {
    const senses = this.#senses
    const isSuction = senses.kind === 'suction'
    const isOpen = (): boolean => !senses.isGripping && (isSuction || senses.gripper.position >= 100 - DEAD_ZONE)
    await this.#send(isSuction ? 'release' : 'go', isSuction ? {} : { position: 100 }, isOpen, guard)
    if (!isOpen()) throw new InputError('The gripper did not open. Check that its fingers move freely.')
  }

  async #send(command: string, args: object, isDone: () => boolean, guard: () => void): Promise<void> {
    const [sender, sequence] = [this.#sender, ++this.#sequence]
    let sent = 0
    await until(PATIENCE, () => {
      guard()
      const { id, command_sender, command_sequence } = this.#senses.gripper
      if (sequence !== this.#sequence) return true
      if (command_sender === sender && [sequence, 0].includes(command_sequence) && sent > 0) return isDone()
      if (now() - sent < REPEAT) return false
      sent = now()
      this.#transport.publish(this.topic, { id, command, args: JSON.stringify(args), sender, sequence })
      return false
    })
  }
}
