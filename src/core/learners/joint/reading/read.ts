import { printTree } from '../../../rcl/tree.ts'
import type { Scene } from '../../../scene/scene.ts'
import { nearestSpelling } from '../../../text/spelling.ts'
import { isPunctuation, tokenize, type Token } from '../../../text/tokenize.ts'
import { MAX_WORDS, type Reading } from '../../learner.ts'
import { Beam, type BeamLimits } from '../grammar/beam.ts'
import type { Grammar } from '../grammar/grammar.ts'
import type { Ending } from '../grammar/parser.ts'
import { isAttribute } from '../meanings.ts'
import { situationOf, type Situation } from '../world/situation.ts'
import { growForest, type Derivation } from './derivation.ts'
import { explainMisfit } from './explain.ts'
import { outcomeOf, rankOutcomes, weightOf } from './outcomes.ts'
import { phrasesOf } from './phrases.ts'
import { tagWords, type Looked } from './tags.ts'
import { treeOf } from './tree.ts'

const LIMITS: BeamLimits = { share: +(process.env.PB ?? 1e-5), states: +(process.env.PS ?? 200) }
const MOST_OUTCOMES = 4
const LEAST_ALTERNATIVE = 0.01
/** An outcome less probable than this is no answer. */
const LEAST_CONFIDENCE = +(process.env.LC ?? 0.03)
/** The prior odds that a text is no command, but words drawn at random. */
const NONSENSE_ODDS = +(process.env.NO ?? 1e-4)
/** The chance that an unknown word does not change what is meant; more if it is a near miss of a known one. */
const UNKNOWN_IS_HARMLESS = 0.85
const MISSPELLING_IS_HARMLESS = 0.98

/** Turns text and a scene into an outcome, a tree and word meanings. */
export class Reader {
  readonly #grammar: Grammar
  readonly #beam: Beam
  readonly #frequencies: Map<string, number>
  readonly #wordsSeen: number
  readonly #situations = new WeakMap<Scene, Situation>()

  constructor(grammar: Grammar) {
    this.#grammar = grammar
    this.#beam = new Beam(grammar)
    this.#frequencies = new Map([...grammar.lexicon.words].map(([key, { frequency }]) => [key, frequency]))
    this.#wordsSeen = [...this.#frequencies.values()].reduce((a, b) => a + b, 1)
  }

  read(text: string, scene: Scene | undefined): Reading {
    const tokens = tokenize(text)
    if (tokens.length === 0) return { problem: 'There are no words to read.' }
    if (tokens.length > MAX_WORDS) return { problem: `That is more than ${MAX_WORDS} words. Say it more briefly.` }
    if (!scene) return { problem: 'This model needs a scene to read a command in.' }
    const grammar = this.#grammar
    const { lattice } = this.#beam
    const looked = grammar.inReadingOrder(tokens.map((token, at) => this.#lookUp(token, at + 1)))
    const situation = this.#situationOf(scene)
    const { world } = situation
    const utterance = grammar.context.utter(looked.map(({ word }) => word))
    const forest = growForest(grammar, this.#beam, utterance, situation, { limits: LIMITS })
    const { fitting = [], misfits = [] } = Object.groupBy(forest.endings, ({ state }) =>
      state.misfit ? 'misfits' : 'fitting',
    )
    const nonsense = this.#nonsenseWeight(looked)
    const total = weightOf(lattice, forest.endings) + nonsense
    const [best, ...others] = rankOutcomes(lattice, world, fitting, MOST_OUTCOMES)
    const describe = (endings: Ending[]): Reading & { derivation?: never } => {
      const derivation = forest.best(endings)
      const { words, spans } = tagWords(grammar, world, looked, derivation)
      const command = phrasesOf(derivation)
      const action = grammar.meanings.all[derivation.final.action]
      const reading = { tree: printTree(treeOf(grammar, world, command, action, spans)), words }
      if (!derivation.final.misfit) return reading
      const quote = (positions: number[]): string =>
        quoteWords(
          text,
          tokens,
          positions.flatMap((at) => spans[at]),
        )
      return { problem: explainMisfit(world, command, quote), ...reading }
    }

    if (!best || (best.weight < LEAST_CONFIDENCE * total && this.#strains(looked, forest.best(best.endings)))) {
      const misfit = weightOf(lattice, misfits)
      if (misfit > nonsense && misfit > total / 2) return describe(misfits)
      if (!best || nonsense > total / 2) {
        return { problem: 'I cannot make a command of those words.', words: tagWords(grammar, world, looked).words }
      }
    }
    const trust = looked.reduce((product, one) => product * this.#trustIn(one), 1 / total)
    const [outcome, ...alternatives] = [best, ...others].map(({ endings, weight }) =>
      outcomeOf(grammar, world, endings[0].state, Math.min(1, weight * trust)),
    )
    return {
      ...outcome,
      ...describe(best.endings),
      alternatives: alternatives.filter(({ confidence = 0 }) => confidence >= LEAST_ALTERNATIVE),
    }
  }

  #lookUp(token: Token, number: number): Looked {
    const { words, unknown } = this.#grammar.lexicon
    const word = words.get(token.key) ?? words.get(nearestSpelling(token.key, this.#frequencies) ?? '') ?? unknown
    return { token, word, number }
  }

  /** Whether the derivation passes over a word that has a meaning, or takes one in a sense that it hardly has. */
  #strains(looked: Looked[], { uses }: Derivation): boolean {
    const { lexicon } = this.#grammar
    if (!uses.some(({ meaning }, at) => meaning && looked[at].word !== lexicon.unknown)) return true
    return looked.some(({ word }, at) => {
      const { meaning } = uses[at]
      const named = word.senses.reduce((sum, sense) => sum + (isAttribute(sense) ? word.counts[sense.index] : 0), 0)
      return (
        named > word.frequency / 2 &&
        (meaning ? word.counts[meaning.index] : lexicon.functionUses(word)) < +(process.env.ST ?? 0.03) * word.frequency
      )
    })
  }

  #trustIn({ token, word }: Looked): number {
    if (word.key === token.key || isPunctuation(token.text)) return 1
    return word === this.#grammar.lexicon.unknown ? UNKNOWN_IS_HARMLESS : MISSPELLING_IS_HARMLESS
  }

  /** On the lattice's scale. */
  #nonsenseWeight(looked: Looked[]): number {
    const novel = this.#grammar.lexicon.unknown.counts.reduce((a, b) => a + b, 1)
    const logChance = looked.reduce((sum, { word }) => sum + Math.log((word.frequency || novel) / this.#wordsSeen), 0)
    return NONSENSE_ODDS * Math.exp(Math.min(logChance - this.#beam.logScale, 600))
  }

  #situationOf(scene: Scene): Situation {
    let situation = this.#situations.get(scene)
    if (!situation)
      this.#situations.set(scene, (situation = situationOf(scene, this.#grammar.meanings, this.#grammar.compass)))
    return situation
  }
}

/** The text as written, from the first to the last of these words, in quotation marks. */
function quoteWords(text: string, tokens: Token[], numbers: number[]): string {
  let end = 0
  const ranges = tokens.map((token) => {
    const start = text.indexOf(token.text, end)
    end = start + token.text.length
    return [start, end]
  })
  return `“${text.slice(ranges[Math.min(...numbers) - 1][0], ranges[Math.max(...numbers) - 1][1])}”`
}
