import { phraseOf, SKIP, type Lexicon } from './lexicon.ts'
import { hashOf } from './log-linear.ts'
import { labelOf, type LeafSymbol } from './treebank.ts'
import { UNKNOWN, type Word } from './words.ts'

/** A first guess at each word's symbol: the commonest of the longest known phrase, from left to right. */
function usualSymbols(words: Word[], lexicon: Lexicon): LeafSymbol[] {
  const symbols: LeafSymbol[] = []
  while (symbols.length < words.length) {
    const start = symbols.length
    const { key } = words[start]
    let end = key === UNKNOWN ? start + 1 : Math.min(words.length, start + lexicon.longestPhrase)
    while (
      end > start + 1 &&
      (words[end - 1].key === UNKNOWN || lexicon.phrases.total(phraseOf(words, start, end)) < 2)
    )
      end--
    const symbol =
      key === UNKNOWN
        ? undefined
        : (lexicon.phrases.commonest(phraseOf(words, start, end)) ?? lexicon.words.commonest(key))
    symbols.push(...Array<LeafSymbol>(end - start).fill(symbol ?? lexicon.numeralSymbols(key)[0] ?? 'unknown word'))
  }
  return symbols
}

/** A sentence with what the tagger and the parser both see at each word. */
export class Utterance {
  readonly words: Word[]
  readonly lexicon: Lexicon
  /** Whether the gripper is full, where there is a scene to say. */
  readonly holding: boolean | undefined
  readonly #classes: LeafSymbol[]
  readonly #ahead: number[][] = []

  constructor(words: Word[], lexicon: Lexicon, holding: boolean | undefined) {
    this.words = words
    this.lexicon = lexicon
    this.holding = holding
    this.#classes = usualSymbols(words, lexicon)
  }

  keyAt(index: number): string {
    return this.words[index]?.key ?? '.'
  }

  classAt(index: number): LeafSymbol {
    return this.#classes[index] ?? 'end of'
  }

  /** Hashed facts about the words from `index` on, by their usual symbols. */
  ahead(index: number): number[] {
    if (this.#ahead[index]) return this.#ahead[index]
    const coming = this.#classes.slice(index).filter((symbol, at, all) => symbol !== SKIP && symbol !== all[at - 1])
    const labels = coming.map(labelOf)
    const nextAction = labels.indexOf('action')
    const clause = nextAction < 0 ? labels : labels.slice(0, nextAction)
    const heads = clause.filter((label) => label === 'type').length
    return (this.#ahead[index] = [
      `coming ${coming[0]}`,
      `coming labels ${labels[0]} ${labels[1]}`,
      `coming type ${coming[labels.indexOf('type')]}`,
      `coming relation ${coming[clause.indexOf('relation')]}`,
      `clause ${Math.min(heads, 3)} ${nextAction < 0}`,
      `last clause ${nextAction < 0}`,
    ].map(hashOf))
  }
}
