import { nearestSpelling } from '../../../text/spelling.ts'
import { isPunctuation, type Token } from '../../../text/tokenize.ts'
import { RARE, type Lexicon, type Word } from '../grammar/lexicon.ts'
import { usualAttribute } from '../grammar/cues.ts'
import type { Meaning } from '../meanings.ts'
import type { World } from '../world/referents.ts'
import type { Derivation } from './derivation.ts'

/** A word of the text, and the lexicon's entry for it. */
export interface Looked {
  token: Token
  word: Word
  /** Counted from 1, in the text's own order. */
  number: number
}

/** The chance that an unknown word does not change what is meant; more if it is a near miss of a known one. */
const UNKNOWN_IS_HARMLESS = 0.85
const MISSPELLING_IS_HARMLESS = 0.98
/** A use that is less than this share of a word's uses is unheard of. */
const UNHEARD_OF = 0.03
/** A word seen less often than this is too little known to insist on. */
const WELL_KNOWN = 6
const COMMON = 30
const SHORT = 4

/** What the lexicon says of a text's words, apart from any parse. */
export class Vocabulary {
  readonly #lexicon: Lexicon
  readonly #frequencies: Map<string, number>
  readonly #common: Map<string, number>
  readonly #unknownMark: Word
  readonly #wordsSeen: number
  /** The attribute that a word usually names. */
  readonly #attributes = new Map<Word, Meaning>()
  /** Whether speakers name things that are no part of the command, such as those that a move passes by. */
  readonly #mentionsBystanders: boolean

  constructor(lexicon: Lexicon) {
    this.#lexicon = lexicon
    const words = [...lexicon.words.values()]
    this.#frequencies = new Map(words.map(({ key, frequency }) => [key, frequency]))
    this.#common = new Map([...this.#frequencies].filter(([, frequency]) => frequency >= COMMON))
    this.#unknownMark = { ...lexicon.unknown, senses: [] }
    this.#wordsSeen = words.reduce((sum, { frequency }) => sum + frequency, 1)
    let named = 0
    let passedOver = 0
    for (const word of words.filter(({ frequency }) => frequency >= WELL_KNOWN)) {
      const usual = usualAttribute(word)
      if (!usual) continue
      this.#attributes.set(word, usual)
      named += word.frequency
      passedOver += lexicon.functionUses(word)
    }
    this.#mentionsBystanders = passedOver > UNHEARD_OF * named
  }

  lookUp(token: Token, number: number): Looked {
    const { words, unknown } = this.#lexicon
    return { token, word: words.get(token.key) ?? (isPunctuation(token.text) ? this.#unknownMark : unknown), number }
  }

  /** As the word that it seems to misspell, if any. A rare word may be a slip that training had too. */
  respell(looked: Looked): Looked {
    const { token, word } = looked
    if (word.frequency > RARE || isPunctuation(token.text)) return looked
    const meant = nearestSpelling(token.key, word.frequency > 0 ? this.#common : this.#frequencies)
    if (meant === undefined) return looked
    const guess = this.#lexicon.add(meant)
    // Most short words are one letter from some function word, and an unknown word can be passed over anyway.
    return token.key.length <= SHORT && !this.#hasMeaning(guess) ? looked : { ...looked, word: guess }
  }

  /** The chance that the words that were not known make no difference. */
  trustIn(looked: Looked[]): number {
    return looked.reduce((trust, { token, word }) => {
      if (word.key === token.key || isPunctuation(token.text)) return trust
      return trust * (word === this.#lexicon.unknown ? UNKNOWN_IS_HARMLESS : MISSPELLING_IS_HARMLESS)
    }, 1)
  }

  /** The log probability of drawing these words at random. */
  logChanceOf(looked: Looked[]): number {
    const novel = this.#lexicon.unknown.counts.reduce((a, b) => a + b, 1)
    return looked.reduce((sum, { word }) => sum + Math.log((word.frequency || novel) / this.#wordsSeen), 0)
  }

  /** Whether any known word of the text has a meaning. Among unknown words, a near miss is only one more of them. */
  meansSomething(looked: Looked[]): boolean {
    const isForeign = looked.some(({ word }) => word === this.#lexicon.unknown)
    return looked.some(({ token, word }) => this.#hasMeaning(word) && (word.key === token.key || !isForeign))
  }

  /** Whether a derivation ignores or twists a word for an attribute. */
  strains(looked: Looked[], { uses }: Derivation, world: World): boolean {
    const lexicon = this.#lexicon
    return looked.some(({ word }, at) => {
      const usual = this.#attributes.get(word)
      if (!usual || (this.#mentionsBystanders && world.having[usual.index].length > 0)) return false
      const { meaning } = uses[at]
      return (meaning ? word.counts[meaning.index] : lexicon.functionUses(word)) < UNHEARD_OF * word.frequency
    })
  }

  #hasMeaning(word: Word): boolean {
    return this.#lexicon.functionUses(word) < word.frequency / 2
  }
}
