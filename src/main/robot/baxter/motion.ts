import { InputError } from '../../../core/errors.ts'
import { blend } from '../../../core/robot/frame.ts'
import { postureOf, swingBetween, type Build } from '../../../core/robot/kinematics.ts'
import type { Stretch } from '../../../core/robot/route.ts'
import { gapBetween } from '../../../core/vision/vectors.ts'
import { now } from '../../capture/source.ts'
import type { Gripper } from './gripper.ts'
import { mayHold } from './hand.ts'
import type { Senses } from './senses.ts'
import { until } from './until.ts'

/** Metres. No new target is further from the measured pose, so that is as far as the arm goes if all else fails. */
const LEAD = 0.01
const ARRIVED = 0.008
const PUSHED = 0.03
/** A joint's radian counts as so many metres, which bounds turns that hardly move the tip. */
const METRES_PER_RADIAN = 0.2
/** Seconds of silence, from the operator or from any of the robot's topics, after which the arm goes no further. */
const HESITATE = 0.15
/** Seconds since the operator's last sign of life, after which the motion ends. */
const UNATTENDED = 1
/** Seconds without a command, after which the robot holds still by itself. */
export const COMMAND_TIMEOUT = 0.2
/** A longer silence of this thread means that the machine slept, and the arm may be anywhere. */
const SLEPT = 0.5
const STUCK = 3
const SETTLE = 0.3
/** A late tick does not make up for lost time. */
const LONGEST_TICK = 0.03

export type SolvedStretch = Stretch & { path: number[][] }

interface Parts {
  senses: Senses
  gripper: Gripper
  build: Build
  command(angles: number[]): void
  /** Seconds since the last sign of life from whoever watches. */
  unattended(): number
}

/** Ended by the user, which is no fault. */
export class Stopped extends Error {}

/** One run along a checked path. Once it is halted it sends nothing more. */
export class Motion {
  /** The index of the stretch under way. */
  stretch = 0
  readonly #parts: Parts
  readonly #stretches: SolvedStretch[]
  #target: number[]
  #ending?: Error
  #mustHold = false
  #commanded = now()

  /** Refuses an arm that is no longer as the path expects it. */
  constructor(parts: Parts, stretches: SolvedStretch[]) {
    const [{ path, isHolding }] = stretches
    this.#parts = parts
    this.#stretches = stretches
    this.#target = path[0]
    if (!(this.#distance(parts.senses.angles, this.#target) <= LEAD))
      throw new InputError('The arm was moved meanwhile. Give the command again.')
    if (!isHolding && mayHold(parts.senses))
      throw new InputError(
        "The gripper may hold something that the camera does not see. Take it, and press the cuff's round button.",
      )
  }

  /** Commands the measured pose at once. Going silent would let the arm chase its last target. */
  halt(reason: Error): void {
    if (this.#ending) return
    this.#ending = reason
    const { senses, command } = this.#parts
    // By then the arm has come to rest, and an old pose would move it again.
    if (Math.max(senses.poseAge, now() - this.#commanded) <= COMMAND_TIMEOUT) command(senses.angles)
  }

  /** `speed` is in metres a second. */
  async run(speed: number): Promise<void> {
    const { gripper } = this.#parts
    const hold = (): void => this.#tick()
    try {
      for (const [index, { phase, path, isHolding }] of this.#stretches.entries()) {
        this.stretch = index
        this.#mustHold = isHolding && phase !== 'release'
        if (index === 0 && !isHolding) await gripper.open(hold)
        await this.#follow(path, speed)
        if (phase !== 'grasp' && phase !== 'release') continue
        await until(SETTLE, () => (hold(), false))
        await (phase === 'grasp' ? gripper.close(hold) : gripper.open(hold))
      }
      await until(SETTLE, () => (hold(), false))
    } catch (error) {
      this.halt(error as Error)
      throw this.#ending
    }
  }

  #distance(from: number[], to: number[]): number {
    const [start, end] = [from, to].map((angles) => postureOf(this.#parts.build, angles).tip.origin)
    return Math.max(gapBetween(start, end), METRES_PER_RADIAN * swingBetween(from, to))
  }

  /** Every command but the halt goes out here, after the checks. */
  #tick(): void {
    const { senses, command, unattended } = this.#parts
    if (this.#ending) throw this.#ending
    if (now() - this.#commanded > SLEPT)
      throw new InputError('This machine paused, so the arm stopped. Give the command again.')
    if (senses.hazard) throw new InputError(senses.hazard)
    if (unattended() > UNATTENDED)
      throw new InputError(
        'The window was closed, hidden or hung, or lost the keyboard, so the arm stopped. Give the command again.',
      )
    if (this.#mustHold && !senses.isGripping)
      throw new InputError('The object slipped from the gripper, so the arm stopped.')
    if (!(this.#distance(senses.angles, this.#target) <= PUSHED))
      throw new InputError('The arm was pushed off its path, so it stopped. Clear its way.')
    command(this.#target)
    this.#commanded = now()
  }

  async #follow(path: number[][], speed: number): Promise<void> {
    const { senses, unattended } = this.#parts
    const last = path.length - 1
    let [place, ticked, advanced] = [0, now(), now()]
    await until(Infinity, () => {
      const seconds = Math.min(now() - ticked, LONGEST_TICK)
      ticked = now()
      if (place < last && Math.max(unattended(), senses.age) <= HESITATE) {
        const from = Math.floor(place)
        const next = Math.min(from + 1, place + (speed * seconds) / (this.#distance(path[from], path[from + 1]) + 1e-9))
        const target = blend(path[from], path[from + 1], next - from)
        if (this.#distance(senses.angles, target) <= LEAD) [place, this.#target, advanced] = [next, target, ticked]
      }
      this.#tick()
      if (place === last && this.#distance(senses.angles, this.#target) <= ARRIVED) return true
      if (ticked - advanced > STUCK)
        throw new InputError('The arm did not follow in time, so it stopped. Clear its way.')
      return false
    })
  }
}
