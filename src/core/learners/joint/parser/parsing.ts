import { gripOf } from '../grammar/actions.ts'
import { factorOf, STEP } from '../grammar/factors.ts'
import type { Grammar } from '../grammar/grammar.ts'
import type { State } from '../grammar/state.ts'
import type { Meaning } from '../meanings.ts'
import type { Destination } from '../world/destinations.ts'
import type { Referent } from '../world/referents.ts'
import type { Situation } from '../world/situation.ts'
import type { Beam, BeamLimits } from './beam.ts'
import type { Item } from './items.ts'

/** What a demonstration showed. Only derivations that lead to it are built. */
export interface Clamp {
  action: Meaning
  theme: number
  /** Every way to say where it went. Empty if it ended in the gripper, or was only pointed at. */
  destinations: Destination[]
}

export interface ParseOptions {
  limits: BeamLimits
  clamp?: Clamp
  /** A meaning to treat as true of nothing in the scene, or of nothing that has the meaning `among`. */
  absent?: { meaning: Meaning; among?: Meaning }
  /** Called with the states after each word. */
  onWord?: (items: Item[]) => void
}

/**
 * One sentence being parsed in one scene. The functions that take it extend a path of the lattice from a `node`:
 * they either give the next node, or DEAD, or call `onward` for each way that the path can go on.
 */
export interface Parsing extends Situation {
  grammar: Grammar
  beam: Beam
  clamp: ParseOptions['clamp']
  absent: ParseOptions['absent']
  /** The objects that each action could be done to, by the action's index. */
  themes: Map<number, Referent[]>
}

export type Onward = (node: number, state: State) => void

export const gripIn = ({ grammar }: Parsing, { action }: State): number => gripOf(grammar.meanings.all[action])

export function takeStep({ beam }: Parsing, node: number, { zone, afterGap, slot }: State, step: number): number {
  return beam.choose(node, factorOf(STEP, 2 * zone + afterGap, slot, step))
}
