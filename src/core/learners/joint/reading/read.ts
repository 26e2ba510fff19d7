import { printTree } from '../../../rcl/tree.ts'
import type { Scene } from '../../../scene/scene.ts'
import { tokenize } from '../../../text/tokenize.ts'
import { MAX_WORDS, type Reading } from '../../learner.ts'
import { TOO_MANY_WORDS } from '../../refusals.ts'
import { Misfit } from '../grammar/state.ts'
import { Beam } from '../parser/beam.ts'
import type { Grammar } from '../grammar/grammar.ts'
import type { Ending } from '../parser/parse.ts'
import { situationOf, type Situation } from '../world/situation.ts'
import { growForest, type Derivation, type Forest } from './derivation.ts'
import { explainMisfit, quoteWords } from './explain.ts'
import { outcomeOf, rankOutcomes } from './outcomes.ts'
import { phrasesOf } from './phrases.ts'
import { inKnownShades } from './shades.ts'
import { tagWords } from './tags.ts'
import { treeOf } from './tree.ts'
import { Vocabulary, type Looked } from './vocabulary.ts'

/** The beam's usual share and its widest. It keeps more states in a scene with more things. */
const [USUAL_SHARE, WIDE_SHARE] = [1e-5, 1e-8]
const LEAST_STATES = 150
const STATES_PER_THING = 10
const MOST_OUTCOMES = 4
const LEAST_ALTERNATIVE = 0.01
/** An outcome less probable than this is no answer if it also strains the words. */
const LEAST_CONFIDENCE = 0.03
/** The prior odds that a text is no command, but words drawn at random. */
const NONSENSE_ODDS = 1e-4
/** The chance that an unknown word is no misspelling, given that as one it fits nothing. */
const NO_MISSPELLING = 0.5
/** The chance that an unfamiliar shade is the known colour that it resembles. */
const SAME_COLOUR = 0.45
/** The chance that a reading is right though it ignores or twists a word for an attribute. */
const STRAIN_IS_HARMLESS = 0.5
const LARGEST_EXPONENT = 600

/** A sentence's derivations, with the weights of all that it could be, on the lattice's scale. */
interface Analysis {
  forest: Forest
  fitting: Ending[]
  misfits: Ending[]
  nonsense: number
  total: number
}

/** Turns text and a scene into an outcome, a tree and word meanings. */
export class Reader {
  readonly #grammar: Grammar
  readonly #beam: Beam
  readonly #vocabulary: Vocabulary
  readonly #situations = new WeakMap<Scene, Situation>()
  readonly #repainted = new WeakMap<Scene, Scene>()

  constructor(grammar: Grammar) {
    this.#grammar = grammar
    this.#beam = new Beam(grammar)
    this.#vocabulary = new Vocabulary(grammar.lexicon)
  }

  read(text: string, scene: Scene | undefined): Reading {
    const tokens = tokenize(text)
    if (tokens.length === 0) return { problem: 'There are no words to read.' }
    if (tokens.length > MAX_WORDS) return { problem: TOO_MANY_WORDS }
    if (!scene) return { problem: 'This model needs a scene to read a command in.' }
    const asWritten = this.#grammar.inReadingOrder(tokens.map((token, at) => this.#vocabulary.lookUp(token, at + 1)))
    const reading = this.#readSpellings(text, asWritten, scene, 1)
    const { problem, misfit, confidence = 0 } = reading
    if (confidence >= SAME_COLOUR) return reading
    const repainted = this.#repainted.get(scene) ?? inKnownShades(scene, this.#grammar.meanings.concepts)
    this.#repainted.set(scene, repainted)
    if (repainted === scene) return reading
    const lenient = this.#readSpellings(text, asWritten, repainted, SAME_COLOUR)
    return problem || misfit || (lenient.confidence ?? 0) > confidence ? lenient : reading
  }

  /** `prior` is the chance that this is the scene meant. */
  #readSpellings(text: string, asWritten: Looked[], scene: Scene, prior: number): Reading {
    const respelt = asWritten.map((looked) => this.#vocabulary.respell(looked))
    const reading = this.#readWords(text, respelt, scene, prior)
    if (!reading.problem || respelt.every((looked, at) => looked === asWritten[at])) return reading
    // A word one letter from a known one may be a word of its own.
    const isGuess = respelt.some((looked, at) => looked !== asWritten[at] && asWritten[at].word.frequency === 0)
    const literal = this.#readWords(text, asWritten, scene, isGuess ? prior * NO_MISSPELLING : prior)
    return literal.problem ? reading : literal
  }

  /** `prior` is the chance that these are the words and the scene meant. */
  #readWords(text: string, looked: Looked[], scene: Scene, prior: number): Reading {
    const grammar = this.#grammar
    const vocabulary = this.#vocabulary
    const { lattice } = this.#beam
    const situation = this.#situationOf(scene)
    const { world } = situation
    const noCommand = (): Reading => ({
      problem: 'I cannot make a command of those words.',
      words: tagWords(grammar, world, looked).words,
    })
    if (!vocabulary.meansSomething(looked)) return noCommand()
    let analysis = this.#analyse(looked, situation, USUAL_SHARE)
    // A reading that looked poor halfway through may be the only one that reaches the end.
    if (analysis.fitting.length === 0 || analysis.nonsense > analysis.total / 2)
      analysis = this.#analyse(looked, situation, WIDE_SHARE)
    const { forest, fitting, misfits, nonsense, total } = analysis

    const describe = (derivation: Derivation): Reading => {
      const { words, spans } = tagWords(grammar, world, looked, derivation)
      const command = phrasesOf(derivation)
      const tree = printTree(treeOf(grammar, world, command, grammar.meanings.all[derivation.final.action], spans))
      if (!derivation.final.misfit) return { tree, words }
      const quote = (positions: number[]): string =>
        quoteWords(
          text,
          tokenize(text),
          positions.flatMap((at) => spans[at]),
        )
      const problem =
        derivation.final.misfit === Misfit.alreadyThere ? 'It is there already.' : explainMisfit(world, command, quote)
      return { problem, tree, words }
    }

    const [best, ...others] = rankOutcomes(lattice, world, fitting, MOST_OUTCOMES)
    const refusal = (): Reading => (lattice.weightOf(misfits) > nonsense ? describe(forest.best(misfits)) : noCommand())
    if (!best) return refusal()
    const likeliest = forest.best(best.endings)
    const isDoubtful = best.weight < LEAST_CONFIDENCE * total
    const isStrained = vocabulary.strains(looked, likeliest, world)
    if (isDoubtful && isStrained) return refusal()
    const trust = (prior * vocabulary.trustIn(looked) * (isStrained ? STRAIN_IS_HARMLESS : 1)) / total
    const [outcome, ...alternatives] = [best, ...others].map(({ endings, weight }) =>
      outcomeOf(grammar, world, endings[0].state, Math.min(1, weight * trust)),
    )
    return {
      ...outcome,
      ...describe(likeliest),
      ...(isDoubtful && lattice.weightOf(fitting) < total / 2 && { misfit: refusal().problem }),
      alternatives: alternatives.filter(({ confidence = 0 }) => confidence >= LEAST_ALTERNATIVE),
    }
  }

  #analyse(looked: Looked[], situation: Situation, share: number): Analysis {
    const limits = { share, states: Math.max(LEAST_STATES, STATES_PER_THING * situation.world.things.length) }
    const beam = this.#beam
    const utterance = this.#grammar.context.utter(looked.map(({ word }) => word))
    const forest = growForest(this.#grammar, beam, utterance, situation, { limits })
    const logOdds = this.#vocabulary.logChanceOf(looked) - beam.logScale
    const nonsense = NONSENSE_ODDS * Math.exp(Math.min(logOdds, LARGEST_EXPONENT))
    return {
      forest,
      fitting: forest.endings.filter(({ state }) => !state.misfit),
      misfits: forest.endings.filter(({ state }) => state.misfit),
      nonsense,
      total: beam.lattice.weightOf(forest.endings) + nonsense,
    }
  }

  #situationOf(scene: Scene): Situation {
    const situation = this.#situations.get(scene) ?? situationOf(scene, this.#grammar.meanings, this.#grammar.compass)
    this.#situations.set(scene, situation)
    return situation
  }
}
