const RATE = 0.5
const DAMPING = 0.3

/** A learned distribution over a few named options, such as all that `left` might mean. */
export class Choice {
  readonly options: readonly string[]
  readonly logits: Float64Array
  readonly shares: Float64Array
  /** How much evidence it has had, in sentences. */
  uses = 0
  private readonly slopes: Float64Array
  private readonly squares: Float64Array

  constructor(options: readonly string[], logitOf: (option: string) => number) {
    this.options = options
    this.logits = Float64Array.from(options, logitOf)
    this.shares = new Float64Array(options.length)
    this.slopes = new Float64Array(options.length)
    this.squares = new Float64Array(options.length).fill(DAMPING)
    this.normalise()
  }

  /** Adds the gradient of `amount` times the log of this option's share. */
  credit(option: number, amount: number): void {
    this.slopes[option] += amount
  }

  /** AdaGrad. */
  step(): void {
    const total = this.slopes.reduce((sum, slope) => sum + slope, 0)
    for (let at = 0; at < this.logits.length; at++) {
      const slope = this.slopes[at] - total * this.shares[at]
      this.squares[at] += slope * slope
      this.logits[at] += (RATE * slope) / Math.sqrt(this.squares[at])
    }
    this.slopes.fill(0)
    this.normalise()
  }

  private normalise(): void {
    const top = Math.max(...this.logits)
    let total = 0
    this.logits.forEach((logit, at) => (total += this.shares[at] = Math.exp(logit - top)))
    this.shares.forEach((share, at) => (this.shares[at] = share / total))
  }
}

export type SavedSenses = { key: string; uses: number; logits: [string, number][] }[]

/** Every choice that a model has learned. One that training never met stays at its starting point. */
export class Senses {
  private readonly choices = new Map<string, Choice>()
  private readonly saved: Map<string, SavedSenses[number]>
  private readonly credited = new Set<Choice>()

  constructor(saved: SavedSenses = []) {
    this.saved = new Map(saved.map((sense) => [sense.key, sense]))
  }

  choice(key: string, options: readonly string[], start: (option: string) => number): Choice {
    let choice = this.choices.get(key)
    if (!choice) {
      const saved = this.saved.get(key)
      const logits = new Map(saved?.logits)
      // An option that a later release adds takes no part in a stored choice.
      choice = new Choice(options, saved ? (option) => logits.get(option) ?? -30 : start)
      choice.uses = saved?.uses ?? 0
      this.choices.set(key, choice)
    }
    return choice
  }

  credit(choice: Choice, option: number, amount: number): void {
    choice.credit(option, amount)
    this.credited.add(choice)
  }

  /** `weight` is the share of a use that this step counts for. */
  step(weight: number): void {
    for (const choice of this.credited) {
      choice.step()
      choice.uses += weight
    }
    this.credited.clear()
  }

  save(): SavedSenses {
    const rounded = (value: number): number => Math.round(value * 1e3) / 1e3 + 0
    return [...this.choices]
      .filter(([, { uses }]) => uses > 0)
      .map(([key, { options, logits, uses }]) => ({
        key,
        uses: rounded(uses),
        logits: options.map((option, at) => [option, rounded(logits[at])]),
      }))
  }
}
