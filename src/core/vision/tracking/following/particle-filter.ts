import { randomBelow, type Random } from '../../../random.ts'
import type { Vec3 } from '../../../scene/scene.ts'
import type { Pose } from '../take.ts'
import type { Appearance, View } from './appearance.ts'

const PARTICLES = 48
/** A particle is x, y, z and yaw. */
const STRIDE = 4
/** Each layer scatters the particles less, in metres and radians, and weighs them more sharply. */
const LAYERS = [
  { spread: 0.006, turn: 0.06, blur: 2, sharpness: 20 },
  { spread: 0.004, turn: 0.06, blur: 1.5, sharpness: 40 },
  { spread: 0.002, turn: 0.04, blur: 1, sharpness: 60 },
  { spread: 0.001, turn: 0.02, blur: 1, sharpness: 80 },
]
/** The evidence that a radian's turn must earn, so that round things do not spin. */
const TURN_COST = 0.08

export type Place = Omit<Pose, 'time'>

/** An annealed particle filter (Deutscher, Blake and Reid 2000) whose likelihood compares position and colour. */
export class ParticleFilter {
  #particles = new Float64Array(STRIDE * PARTICLES)
  #spare = new Float64Array(STRIDE * PARTICLES)
  readonly #weights = new Float64Array(PARTICLES)
  readonly #random: Random

  constructor(random: Random) {
    this.#random = random
  }

  /**
   * Redraws half of the particles about the `guesses`, moves the others on by `step`, and gives the posterior mean.
   * With no `step`, the old particles are out of date and all are redrawn.
   */
  update(view: View, appearance: Appearance, guesses: Place[], step?: Vec3): Place {
    for (let index = 0; index < PARTICLES; index++) {
      const at = STRIDE * index
      if (step && index >= PARTICLES / 2) for (let axis = 0; axis < 3; axis++) this.#particles[at + axis] += step[axis]
      else {
        const { position, yaw } = guesses[index % guesses.length]
        this.#particles.set(position, at)
        this.#particles[at + 3] = yaw
      }
    }
    let spared = guesses.length
    for (const layer of LAYERS) {
      this.#scatter(layer, spared)
      this.#weigh(view, appearance, layer, guesses[0].yaw)
      this.#resample()
      spared = 0
    }
    const mean = [0, 0, 0, 0]
    this.#particles.forEach((value, at) => (mean[at % STRIDE] += value / PARTICLES))
    return { position: [mean[0], mean[1], mean[2]], yaw: mean[3] }
  }

  /** The first `spared` stay exactly where they were guessed to be. */
  #scatter({ spread, turn }: (typeof LAYERS)[number], spared: number): void {
    const random = this.#random
    for (let at = STRIDE * spared; at < STRIDE * PARTICLES; at++)
      this.#particles[at] += (at % STRIDE === 3 ? turn : spread) * Math.sqrt(6) * (random() - random())
  }

  #weigh(view: View, appearance: Appearance, { blur, sharpness }: (typeof LAYERS)[number], yaw: number): void {
    const [state, weights] = [this.#particles, this.#weights]
    let best = -Infinity
    for (let index = 0, at = 0; index < PARTICLES; index++, at += STRIDE) {
      const fit = appearance.fit(view, state[at], state[at + 1], state[at + 2], state[at + 3], blur)
      weights[index] = fit - TURN_COST * Math.abs(state[at + 3] - yaw)
      best = Math.max(best, weights[index])
    }
    for (let index = 0; index < PARTICLES; index++) weights[index] = Math.exp(sharpness * (weights[index] - best))
  }

  /** Systematic, and begun at a random particle so that neither half of the set keeps one ancestor. */
  #resample(): void {
    const [from, to, weights] = [this.#particles, this.#spare, this.#weights]
    const interval = weights.reduce((sum, weight) => sum + weight) / PARTICLES
    const first = randomBelow(this.#random, PARTICLES)
    let left = this.#random() * interval
    for (let index = 0, source = 0; index < PARTICLES; index++, left += interval) {
      while (source < PARTICLES - 1 && left > weights[source]) left -= weights[source++]
      for (let axis = 0; axis < STRIDE; axis++)
        to[STRIDE * ((first + index) % PARTICLES) + axis] = from[STRIDE * source + axis]
    }
    ;[this.#particles, this.#spare] = [to, from]
  }
}
