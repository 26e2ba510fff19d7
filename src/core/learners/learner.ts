import type { Concept, ConceptSpace } from '../concepts/concept.ts'
import type { Example, TaggedWord } from '../example.ts'
import { LIMITS } from '../limits.ts'
import type { Move, Scene } from '../scene/scene.ts'

/** A longer sentence is left out of learning, and read as a problem. */
export const MAX_WORDS = LIMITS.sentenceWords

export interface ReadWord extends TaggedWord {
  /** A concept's id, or the method's own notation where it has no concepts. */
  meaning?: string
  /** Not seen in training. */
  unknown?: boolean
  /** The known word that an unknown one was taken to misspell. */
  readAs?: string
}

export interface Outcome {
  moves?: Move[]
  targets?: string[]
  /** The probability that this outcome is right, summed over the readings that lead to it. */
  confidence?: number
}

/** One step of a derivation, over the words from `span[0]` up to but not including `span[1]`. */
export interface Derivation {
  span: [number, number]
  rule: string
  category: string
  children: Derivation[]
}

/** What a model makes of a sentence, with the fields that its method can give. */
export interface Reading extends Outcome {
  /** In plain words, why nothing can be done. A reading with a problem has no moves and no targets. */
  problem?: string
  /** Why the sentence more likely fits nothing, where the outcome is only the best of poor readings. */
  misfit?: string
  tree?: string
  words?: ReadWord[]
  logicalForm?: string
  derivation?: Derivation
  /** The next most probable outcomes, best first. */
  alternatives?: Outcome[]
}

/** A researcher's ruling on a word. `meaning` is as in `LexiconEntry`. */
export interface WordRuling {
  word: string
  meaning: string
  verdict: 'pin' | 'forbid'
}

export interface LexiconEntry {
  word: string
  /** A concept's id, `function`, or the method's own notation where it has no concepts. */
  meaning: string
  /** The share of the word's uses that have this meaning. */
  probability: number
  /** Uses with this meaning in training; fractional where they are expected counts. */
  count: number
}

export interface GrammarRule {
  left: string
  right: string[]
  probability: number
}

/** What a model learned, for people to look at. */
export interface ModelReport {
  spaces: ConceptSpace[]
  /** Every concept that the lexicon or a reading can name, built-in geometry included. */
  concepts: Concept[]
  lexicon: LexiconEntry[]
  rules: GrammarRule[]
  /** Sentences learned from, and sentences that the method could not use. */
  sentences: { used: number; skipped: number }
}

export interface Model {
  read(text: string, scene?: Scene): Reading
  report(): ModelReport
  /** Plain JSON data from which `Learner.load` makes a model that reads exactly as this one does. */
  save(): unknown
  /** A model that has also learned from these examples, without starting over. This one is unchanged. */
  update?(examples: Example[]): Model
}

/** The text of a file, with the name to use in messages. */
export interface SourceText {
  name: string
  text: string
}

export interface LearnOptions {
  seed: number
  /** `fraction` rises from 0 to 1 over the whole job. */
  onProgress?: (fraction: number, stage: string) => void
  rulings?: WordRuling[]
  /** For `ccg`: a type hierarchy, constants and seed lexicons. */
  grammar?: { types?: SourceText; ontologies: SourceText[]; lexicons: SourceText[] }
}

/** The same examples and options always give the same model. Both methods throw `InputError` on unusable input. */
export interface Learner {
  learn(examples: Example[], options: LearnOptions): Model
  load(saved: unknown): Model
}
