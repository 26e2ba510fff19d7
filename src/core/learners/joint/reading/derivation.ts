import type { Beam } from '../parser/beam.ts'
import type { Utterance } from '../grammar/context.ts'
import { choiceIn, FACTOR_COUNT, STEP } from '../grammar/factors.ts'
import type { Grammar } from '../grammar/grammar.ts'
import { parse, type Ending } from '../parser/parse.ts'
import type { ParseOptions } from '../parser/parsing.ts'
import { Step, type State } from '../grammar/state.ts'
import type { Meaning } from '../meanings.ts'
import type { Situation } from '../world/situation.ts'

/** What one word does in a derivation. */
export interface WordUse {
  /** Absent for a function word. */
  meaning?: Meaning
  step: number
  /** The state after the word. */
  state: State
}

export interface Derivation {
  /** In reading order. */
  uses: WordUse[]
  final: State
}

export interface Forest {
  endings: Ending[]
  /** The most probable derivation that stops at one of these endings. Valid until the beam is used again. */
  best(endings: Ending[]): Derivation
}

/** Parses, and keeps what is needed to read single derivations back. */
export function growForest(
  grammar: Grammar,
  beam: Beam,
  utterance: Utterance,
  situation: Situation,
  options: ParseOptions,
): Forest {
  const states = new Map<number, State>()
  const endings = parse(grammar, beam, utterance, situation, {
    ...options,
    onWord: (items) => items.forEach(({ node, state }) => states.set(node, state)),
  })
  const best = (among: Ending[]): Derivation => {
    const path = beam.lattice.bestPath(among.map(({ node }) => node))
    const uses: WordUse[] = []
    let meaning: Meaning | undefined
    let step = Step.functionWord
    for (const { node, factor } of path) {
      const column = grammar.context.columnOf(factor)
      if (factor >= FACTOR_COUNT && column < grammar.lexicon.columns) meaning = grammar.meanings.all[column]
      step = choiceIn(STEP, factor) ?? step
      const state = states.get(node)
      if (state) uses.push({ meaning, step, state })
    }
    return { uses, final: (among.find(({ node }) => node === path.at(-1)?.node) ?? among[0]).state }
  }
  return { endings, best }
}
