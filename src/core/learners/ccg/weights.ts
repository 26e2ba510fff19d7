export const WEIGHT_COUNT = 2 ** 19
const MASK = WEIGHT_COUNT - 1

/** A feature is a hash, and its low bits are its place in the table. */
export class Weights {
  readonly values = new Float32Array(WEIGHT_COUNT)

  sum(features: readonly number[]): number {
    let sum = 0
    for (let at = 0; at < features.length; at++) sum += this.values[features[at] & MASK]
    return sum
  }
}

const RATE = 0.6
/** Keeps AdaGrad from taking a full step on a faint gradient. */
const DAMPING = 4

/** AdaGrad, ending on the mean of all the weights that it passed through, which holds overfitting back. */
export class Optimiser {
  private readonly values: Float32Array
  private readonly history = new Map<number, { squares: number; lag: number }>()
  private readonly gradient = new Map<number, number>()
  private steps = 0

  constructor(weights: Weights) {
    this.values = weights.values
  }

  add(features: readonly number[], amount: number): void {
    for (const feature of features) this.gradient.set(feature & MASK, (this.gradient.get(feature & MASK) ?? 0) + amount)
  }

  step(): void {
    for (const [index, slope] of this.gradient) {
      if (Math.abs(slope) < 1e-3) continue
      let past = this.history.get(index)
      if (!past) this.history.set(index, (past = { squares: DAMPING, lag: 0 }))
      past.squares += slope * slope
      const change = (RATE * slope) / Math.sqrt(past.squares)
      this.values[index] += change
      past.lag += change * this.steps
    }
    this.gradient.clear()
    this.steps++
  }

  finish(): void {
    for (const [index, { lag }] of this.history) this.values[index] -= lag / this.steps
  }
}
