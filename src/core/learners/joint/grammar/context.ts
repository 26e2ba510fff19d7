import { GAPS, type Lexicon, type Word } from './lexicon.ts'
import { ZONES } from './state.ts'

/** The words round a position that may bear on its reading, as offsets from it. */
const WINDOWS: number[][] = JSON.parse(process.env.WIN ?? '[[0],[-1],[1],[-1,0],[0,1],[-1,0,1],[-2],[-3,-2],[2]]')
/** The windows that begin a run of words, and so stand once for it in the sentence as a whole. */
const RUNS = WINDOWS.flatMap((offsets, index) => (offsets.includes(0) && String(offsets) !== '-1,0' ? [index] : []))

/** The cues at each word of a sentence. A cue is a window, and the words in it. */
export function cuesOf(words: Word[]): string[][] {
  return words.map((_, at) =>
    WINDOWS.map((offsets) => offsets.map((offset) => `${offset}:${words[at + offset]?.key ?? ' '}`).join(' ')),
  )
}

/** A sentence ready to parse, in the order that the parser reads it. */
export interface Utterance {
  words: Word[]
  /** For each word, the rows of its cues; then those of the whole sentence. */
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
  readonly firstOverall: number
  readonly firstZone: number

  constructor(lexicon: Lexicon) {
    const ids = lexicon.meanings.all.map(({ name }) => name)
    const named = (kind: string, names: readonly string[]): string[] => names.map((name) => `${kind} ${name}`)
    this.columnNames = [
      ...ids,
      ...named('gap', GAPS),
      ...named('trailing', ids),
      ...named('overall', ids),
      ...named('meaning in', ZONES),
      ...named('function word in', ZONES),
    ]
    this.firstTrailing = lexicon.columns
    this.firstOverall = this.firstTrailing + ids.length
    this.firstZone = this.firstOverall + ids.length
    this.width = this.columnNames.length
  }

  add(cue: string): Float32Array {
    let row = this.rows.get(cue)
    if (!row) this.rows.set(cue, (row = new Float32Array(this.width)))
    return row
  }

  utter(words: Word[]): Utterance {
    const cues = cuesOf(words)
    const overall = [...new Set(cues.flatMap((atWord) => RUNS.map((window) => atWord[window])))]
    return { words, rows: [...cues, overall].map((some) => some.flatMap((cue) => this.rows.get(cue) ?? [])) }
  }
}
