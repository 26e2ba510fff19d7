import { pick, shuffled, type Random } from '../../../random.ts'
import { Beam, type BeamLimits } from '../parser/beam.ts'
import type { Utterance } from '../grammar/context.ts'
import { cuesOf } from '../grammar/cues.ts'
import { FACTOR_COUNT } from '../grammar/factors.ts'
import type { Grammar } from '../grammar/grammar.ts'
import { parse, type Ending } from '../parser/parse.ts'
import type { ParseOptions } from '../parser/parsing.ts'
import type { State } from '../grammar/state.ts'
import { isAttribute, type Meaning } from '../meanings.ts'
import { isSamePlace } from '../world/destinations.ts'
import type { Demonstration, Lesson } from './lessons.ts'

const LIMITS: BeamLimits = { share: 1e-4, states: 400 }
const WORD_RATE = 0.15
const OVERALL_RATE = 0.05
const NAME_RATE = 0.08
const FACTOR_RATE = 0.3
/** AdaGrad's starting sum of squares, so that a first small gradient makes a small step. */
const INERTIA = 1
/** A lesson whose outcome is this improbable is more likely mislabelled than instructive. */
const NOISE = 0.001
const SETTLED = 0.998
/** How often a lesson is also shown with one of the attributes that it names taken out of the scene. */
const MISFIT_SHARE = 0.25
const LEAST_CUE_USES = 3
const PROGRESS_EVERY = 500

function isShown({ situation, action, theme, to }: Demonstration, state: State): boolean {
  if (state.misfit || state.action !== action.index || state.theme !== theme) return false
  const position = state.destination?.position
  return !to || (position !== undefined && isSamePlace(situation.world.scene.objects[theme], position, to))
}

/** Raises the probability of each outcome given its sentence, by AdaGrad. */
export class Refiner {
  readonly #grammar: Grammar
  readonly #random: Random
  readonly #beam: Beam
  readonly #lessons: { demonstration: Demonstration; utterance: Utterance; named: Meaning[] }[]
  readonly #gradient = new Map<number, number>()
  readonly #factorSquares = new Float64Array(FACTOR_COUNT)
  readonly #rowSquares = new Map<Float32Array, Float32Array>()

  constructor(grammar: Grammar, lessons: Lesson[], random: Random) {
    const { context } = grammar
    this.#grammar = grammar
    this.#random = random
    this.#beam = new Beam(grammar)
    const cues = lessons.map(({ words }) => cuesOf(words))
    const uses = new Map<string, number>()
    for (const { groups } of cues)
      for (const group of groups) for (const cue of group) uses.set(cue, (uses.get(cue) ?? 0) + 1)
    for (const [cue, count] of uses) if (count >= LEAST_CUE_USES) context.add(cue)
    this.#lessons = lessons.map(({ demonstration, words }, index) => {
      const named = words.flatMap(({ senses, counts, frequency }) =>
        senses.filter(
          (meaning) => isAttribute(meaning) && meaning.prior < 0.5 && counts[meaning.index] > 0.7 * frequency,
        ),
      )
      return { demonstration, utterance: context.utter(words, cues[index]), named }
    })
  }

  /** One pass over the lessons. */
  pass(onProgress: (done: number) => void): void {
    for (const [index, { demonstration, utterance, named }] of shuffled(this.#random, this.#lessons).entries()) {
      if (index % PROGRESS_EVERY === 0) onProgress(index / this.#lessons.length)
      const right = this.#learn(utterance, demonstration, { limits: LIMITS }, (state) => isShown(demonstration, state))
      if (named.length === 0 || right < 0.5 || this.#random() >= MISFIT_SHARE) continue
      const meaning = pick(this.#random, named)
      const { properties } = demonstration.situation.world.referents[demonstration.theme]
      const among = named.find((other) => other !== meaning && properties.includes(other))
      const absent = properties.includes(meaning) && this.#random() < 0.5 ? { meaning, among } : { meaning }
      this.#learn(utterance, demonstration, { limits: LIMITS, absent }, (state) => state.misfit > 0)
    }
  }

  /** Takes one step, and gives the probability that the right outcome had before it. */
  #learn(
    utterance: Utterance,
    demonstration: Demonstration,
    options: ParseOptions,
    isRight: (state: State) => boolean,
  ): number {
    const beam = this.#beam
    const { lattice } = beam
    const endings = parse(this.#grammar, beam, utterance, demonstration.situation, options)
    const right = endings.filter(({ state }) => isRight(state))
    const total = lattice.weightOf(endings)
    let probability = lattice.weightOf(right) / total
    if (!(probability < SETTLED)) return probability
    this.#gradient.clear()
    if (probability > 0) this.#addExpectations([endings, -1 / total], [right, 1 / lattice.weightOf(right)])
    else if (!options.absent) {
      // The right outcome fell out of the beam, so it is sought by itself.
      this.#addExpectations([endings, -1 / total])
      const logTotal = Math.log(total) + beam.logScale
      const clamped = parse(this.#grammar, beam, utterance, demonstration.situation, {
        ...options,
        clamp: demonstration,
      })
      probability = Math.min(1, Math.exp(Math.log(lattice.weightOf(clamped)) + beam.logScale - logTotal))
      if (probability > 0.5) return probability
      if (probability > 0) this.#addExpectations([clamped, 1 / lattice.weightOf(clamped)])
    }
    if (probability > 0) this.#ascend(utterance, probability / (probability + NOISE))
    return probability
  }

  #addExpectations(...groups: [Ending[], number][]): void {
    const { lattice } = this.#beam
    const gradient = this.#gradient
    const ends = new Float64Array(lattice.nodes)
    for (const [endings, value] of groups) for (const { node } of endings) ends[node] += value
    lattice.expectations(ends, (factor, amount) => gradient.set(factor, (gradient.get(factor) ?? 0) + amount))
  }

  #ascend({ words, rows }: Utterance, trust: number): void {
    const { factors, context } = this.#grammar
    for (const [factor, amount] of this.#gradient) {
      const slope = trust * amount
      if (Math.abs(slope) < 1e-3) continue
      if (factor < FACTOR_COUNT) {
        this.#factorSquares[factor] += slope * slope
        factors.refine(factor, (FACTOR_RATE * slope) / Math.sqrt(INERTIA + this.#factorSquares[factor]))
        continue
      }
      const column = context.columnOf(factor)
      const position = context.groupOf(factor)
      const rate = position < words.length ? WORD_RATE : position === words.length ? OVERALL_RATE : NAME_RATE
      for (const row of rows[position]) {
        let squares = this.#rowSquares.get(row)
        if (!squares) this.#rowSquares.set(row, (squares = new Float32Array(context.width)))
        squares[column] += slope * slope
        row[column] += (rate * slope) / Math.sqrt(INERTIA + squares[column])
      }
    }
  }
}
