import type { Meaning } from '../meanings.ts'
import type { Utterance } from '../grammar/context.ts'
import { FACTOR_COUNT } from '../grammar/factors.ts'
import type { Grammar } from '../grammar/grammar.ts'
import { FIXED, Lattice } from './lattice.ts'
import { ItemSet, type Item } from './items.ts'
import { NOBODY, ZONES, type State } from '../grammar/state.ts'

/** A path that has fallen out of the beam. Every step accepts it and passes it on, so steps chain without checks. */
export const DEAD = -1

const MISFIT_SLACK = 0.01

export interface BeamLimits {
  /** A state with less than this share of the best state's weight is dropped. */
  share: number
  states: number
}

/** Grows the lattice one word at a time, keeping the states that matter. */
export class Beam {
  readonly lattice = new Lattice()
  /** The lattice's weights are the true ones divided by exp(logScale). */
  logScale = 0
  readonly #grammar: Grammar
  readonly #weights: Float64Array
  readonly #next = new ItemSet()
  /** For each group of cues, its weight in each column; 0 until it is needed. */
  #contextWeights = new Float64Array(0)
  #limits: BeamLimits = { share: 0, states: Infinity }
  #utterance: Utterance = { words: [], rows: [], names: [] }
  #position = 0
  #scale = 1
  #threshold = 0

  constructor(grammar: Grammar) {
    this.#grammar = grammar
    this.#weights = grammar.factors.weights
  }

  start(utterance: Utterance, limits: BeamLimits): void {
    this.lattice.reset()
    this.logScale = 0
    this.#utterance = utterance
    this.#limits = limits
    this.#position = -1
    const cells = (utterance.rows.length || utterance.words.length + 1) * this.#grammar.context.width
    if (cells > this.#contextWeights.length) this.#contextWeights = new Float64Array(cells)
    else this.#contextWeights.fill(0, 0, cells)
    this.#threshold = 0
  }

  /** The states reached so far that are worth going on from, heaviest first. Moves on to the next word. */
  advance(): Item[] {
    const { forward } = this.lattice
    const items = this.#next
      .drain()
      .filter(({ node }) => forward[node] >= this.#threshold)
      .sort((a, b) => forward[b.node] - forward[a.node])
    if (items.length > this.#limits.states) items.length = this.#limits.states
    this.#position++
    this.#threshold = 0
    this.#scale = items.length > 0 && this.#position < this.#utterance.words.length ? 1 / forward[items[0].node] : 1
    this.logScale -= Math.log(this.#scale)
    return items
  }

  step(node: number, factor: number, weight: number): number {
    if (node === DEAD || this.lattice.forward[node] * weight <= this.#threshold) return DEAD
    return this.lattice.extend(node, factor, weight)
  }

  choose(node: number, factor: number): number {
    return this.step(node, factor, this.#weights[factor])
  }

  /** Reads the current word as a column of the lexicon. Every path does this once for each word. */
  read(node: number, column: number): number {
    const probability = this.#utterance.words[this.#position].probabilities[column]
    return this.#cued(node, column, this.#position, this.#scale * probability)
  }

  /** Marks the current word as a meaning said after its landmark. */
  trail(node: number, meaning: number): number {
    return this.#cued(node, this.#grammar.context.firstTrailing + meaning, this.#position)
  }

  /** Weighs a meaning by the sentence as a whole, whichever words say it. */
  overall(node: number, meaning: number | undefined): number {
    return meaning === undefined
      ? node
      : this.#cued(node, this.#grammar.context.firstOverall + meaning, this.#utterance.words.length)
  }

  /** The attributes that the sentence names. */
  get names(): Meaning[] {
    return this.#utterance.names
  }

  /** Weighs one of `BEARINGS` by the words round one of `names`. */
  bearing(node: number, name: number, bearing: number): number {
    return this.#cued(node, this.#grammar.context.firstBearing + bearing, this.#utterance.words.length + 1 + name)
  }

  /** Ends the current word's steps in `state`. */
  arrive(node: number, state: State, share = 1): void {
    if (node === DEAD) return
    const { lattice } = this
    const column = this.#grammar.context.firstZone + state.afterGap * ZONES.length + state.zone
    const isWord = this.#position >= 0
    const factor = isWord ? this.#grammar.context.factorOf(this.#position, column) : FIXED
    const weight = isWord ? share * this.#contextWeight(factor, column, this.#position) : share
    if (lattice.forward[node] * weight <= this.#threshold) return
    const item = this.#next.itemFor(state)
    if (item.node === NOBODY) item.node = lattice.addNode()
    lattice.connect(node, item.node, factor, weight)
    this.keepNear(item.node, state)
  }

  /** Drops paths that are negligible beside this one. A misfit explains anything, so it crowds out less. */
  keepNear(node: number, { misfit }: State): void {
    const share = misfit ? this.#limits.share * MISFIT_SLACK : this.#limits.share
    this.#threshold = Math.max(this.#threshold, this.lattice.forward[node] * share)
  }

  /** `group` indexes the utterance's rows. */
  #cued(node: number, column: number, group: number, share = 1): number {
    if (node === DEAD) return DEAD
    const factor = this.#grammar.context.factorOf(group, column)
    return this.step(node, factor, share * this.#contextWeight(factor, column, group))
  }

  #contextWeight(factor: number, column: number, group: number): number {
    const cell = factor - FACTOR_COUNT
    let weight = this.#contextWeights[cell]
    if (weight === 0) {
      const rows = this.#utterance.rows[group]
      if (!rows) return 1
      let score = 0
      for (const row of rows) score += row[column]
      weight = this.#contextWeights[cell] = Math.exp(score)
    }
    return weight
  }
}
