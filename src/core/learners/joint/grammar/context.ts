import { GAPS, type Lexicon, type Word } from './lexicon.ts'
import { ZONES } from './state.ts'

/** The words round a position that may bear on its reading, as offsets from it. */
const WINDOWS = [[0], [-1], [1], [-1, 0], [0, 1]]

/** The cues at each word of a sentence. A cue is a window, and the words in it. */
export function cuesOf(words: Word[]): string[][] {
  return words.map((_, at) =>
    WINDOWS.map((offsets) => offsets.map((offset) => `${offset}:${words[at + offset]?.key ?? ' '}`).join(' ')),
  )
}

/** A sentence ready to parse, in the order that the parser reads it. */
export interface Utterance {
  words: Word[]
  /** For each word, the rows of its cues. */
  rows: Float32Array[][]
}

/**
 * Log weights by which a word's neighbours shift its reading. Each cue has a row with these columns:
 * the lexicon's own; each meaning said after its landmark; a word with a meaning in each zone; a function word in each.
 */
export class ContextWeights {
  readonly rows = new Map<string, Float32Array>()
  readonly columnNames: string[]
  readonly width: number
  readonly firstTrailing: number
  readonly firstZone: number

  constructor(lexicon: Lexicon) {
    const ids = lexicon.meanings.all.map(({ concept }) => concept.id)
    const named = (kind: string, names: readonly string[]): string[] => names.map((name) => `${kind} ${name}`)
    this.columnNames = [
      ...ids,
      ...named('gap', GAPS),
      ...named('trailing', ids),
      ...named('meaning in', ZONES),
      ...named('function word in', ZONES),
    ]
    this.firstTrailing = lexicon.columns
    this.firstZone = this.firstTrailing + ids.length
    this.width = this.columnNames.length
  }

  add(cue: string): Float32Array {
    let row = this.rows.get(cue)
    if (!row) this.rows.set(cue, (row = new Float32Array(this.width)))
    return row
  }

  utter(words: Word[]): Utterance {
    return { words, rows: cuesOf(words).map((cues) => cues.flatMap((cue) => this.rows.get(cue) ?? [])) }
  }
}
