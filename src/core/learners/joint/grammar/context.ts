import type { Meaning } from '../meanings.ts'
import { BEARINGS } from '../world/bearings.ts'
import { cuesOf, type Cues } from './cues.ts'
import { FACTOR_COUNT } from './factors.ts'
import { GAPS, type Lexicon, type Word } from './lexicon.ts'
import { ZONES } from './state.ts'

/** A sentence ready to parse, in the order that the parser reads it. */
export interface Utterance {
  words: Word[]
  /** The rows of the cues in each of `Cues.groups`. A group that is left out has none. */
  rows: Float32Array[][]
  names: Meaning[]
}

/** As EM reads a sentence: by its words alone. */
export const withoutCues = (words: Word[]): Utterance => ({ words, rows: [], names: [] })

/**
 * Log weights by which context shifts a reading. Each cue has a row with these columns: the lexicon's own;
 * each meaning said out of its usual place; each meaning's part in the destination, whichever words say it;
 * a word with a meaning in each zone; a function word in each; and where the destination lies from a thing named.
 */
export class ContextWeights {
  readonly rows = new Map<string, Float32Array>()
  readonly columnNames: string[]
  readonly width: number
  readonly firstTrailing: number
  readonly firstOverall: number
  readonly firstZone: number
  readonly firstBearing: number

  constructor(lexicon: Lexicon) {
    const meanings = lexicon.meanings.all.map(({ name }) => name)
    this.columnNames = [...meanings]
    const addColumns = (kind: string, names: readonly string[]): number =>
      this.columnNames.push(...names.map((name) => `${kind} ${name}`)) - names.length
    addColumns('gap', GAPS)
    this.firstTrailing = addColumns('trailing', meanings)
    this.firstOverall = addColumns('overall', meanings)
    this.firstZone = addColumns('meaning in', ZONES)
    addColumns('function word in', ZONES)
    this.firstBearing = addColumns('bearing', BEARINGS)
    this.width = this.columnNames.length
  }

  /** In the lattice, the factors from FACTOR_COUNT on are a table with a row for each group of cues. */
  factorOf(group: number, column: number): number {
    return FACTOR_COUNT + group * this.width + column
  }

  groupOf(factor: number): number {
    return Math.floor((factor - FACTOR_COUNT) / this.width)
  }

  columnOf(factor: number): number {
    return (factor - FACTOR_COUNT) % this.width
  }

  add(cue: string): Float32Array {
    let row = this.rows.get(cue)
    if (!row) this.rows.set(cue, (row = new Float32Array(this.width)))
    return row
  }

  utter(words: Word[], { groups, names }: Cues = cuesOf(words)): Utterance {
    const rows = groups.map((cues) => cues.map((cue) => this.rows.get(cue)).filter((row) => row !== undefined))
    return { words, rows, names }
  }
}
