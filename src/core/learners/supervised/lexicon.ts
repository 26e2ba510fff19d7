import { Tally } from './tally.ts'
import { isHead, labelOf, valueOf, type Annotated, type LeafSymbol, type Segment } from './treebank.ts'
import { UNKNOWN, type Word } from './words.ts'

/** The symbol of a word that says no leaf. */
export const SKIP: LeafSymbol = 'function word'

export const phraseOf = (words: Word[], start: number, end: number): string =>
  end === start + 1
    ? words[start].key
    : words
        .slice(start, end)
        .map(({ key }) => key)
        .join(' ')

/** The sentence's segments, with one for each word between them. */
export function withSkips({ words, segments }: Pick<Annotated, 'words' | 'segments'>): Segment[] {
  const all: Segment[] = []
  for (let start = 0; start < words.length; start = all.at(-1)!.end) {
    all.push(segments.find((segment) => segment.start === start) ?? { start, end: start + 1, symbol: SKIP })
  }
  return all
}

const sharesStem = (a: string, b: string): boolean =>
  Math.min(a.length, b.length) >= 4 && (a.startsWith(b) || b.startsWith(a))

/** What the training sentences say of each phrase and word. */
export class Lexicon {
  /** The symbols that each whole phrase has said. */
  readonly phrases: Tally
  /** The symbols of the phrases that each word has been in. */
  readonly words: Tally
  readonly frequencies: Map<string, number>
  readonly symbols: LeafSymbol[]
  /** One more than has been seen. */
  readonly longestPhrase: number
  /** Labels such as `cardinal`, whose values are all numbers. */
  readonly #numericLabels: string[]
  /** The labels of the phrases that a word has been first in, last of several in, or anywhere in. */
  readonly #roles = new Tally()
  readonly #openness = new Tally()
  readonly #kin = new Map<string, Map<LeafSymbol, string>>()

  constructor(phrases: Tally) {
    this.phrases = phrases
    this.words = new Tally()
    let longest = 1
    for (const phrase of phrases.keys()) {
      const keys = phrase.split(' ')
      longest = Math.max(longest, keys.length)
      for (const [symbol, count] of phrases.of(phrase)) this.#openness.add(labelOf(symbol), symbol, count ** 0.4)
      if (keys.includes(UNKNOWN)) continue
      for (const [symbol, count] of phrases.of(phrase)) {
        for (const key of keys) this.words.add(key, symbol, count)
        const roles = [
          `first ${keys[0]}`,
          ...keys.map((key) => `in ${key}`),
          ...(keys.length > 1 ? [`last ${keys.at(-1)}`] : []),
        ]
        if (symbol !== SKIP) for (const role of roles) this.#roles.add(role, labelOf(symbol))
      }
    }
    this.longestPhrase = longest + 1
    this.frequencies = new Map(this.words.keys().map((key) => [key, this.words.total(key)]))
    this.symbols = [...new Set(phrases.keys().flatMap((phrase) => [...phrases.of(phrase).keys()]))]
    const isNumeric = (label: string): boolean =>
      this.symbols.every((symbol) => labelOf(symbol) !== label || /^\d+$/.test(valueOf(symbol)))
    this.#numericLabels = [...new Set(this.symbols.map(labelOf))].filter(isNumeric)
  }

  /** The labels whose phrases start as this run of words does, and hold all of them but function words. */
  labelsBegunBy(keys: string[]): string[] {
    const fits = (label: string): boolean =>
      keys.every(
        (key) => key === UNKNOWN || this.#roles.of(`in ${key}`).has(label) || this.words.commonest(key) === SKIP,
      )
    return [...this.#roles.of(`first ${keys[0]}`).keys()].filter(fits)
  }

  /** The symbols that a run of words may say though it never has: it ends as phrases of such a label do too. */
  composedSymbols(keys: string[]): LeafSymbol[] {
    const labels = this.labelsBegunBy(keys).filter((label) => this.#roles.of(`last ${keys.at(-1)}`).has(label))
    if (labels.length === 0) return []
    const kin = keys.flatMap((key) => [...this.kinOf(key)].filter(([, reason]) => reason !== 'sibling'))
    return kin.map(([symbol]) => symbol).filter((symbol) => labels.includes(labelOf(symbol)))
  }

  /** The log probability that a new word with the symbol's label says it: more if it has many wordings, or is common. */
  openness(symbol: LeafSymbol): number {
    return Math.log(this.#openness.of(labelOf(symbol)).get(symbol)! / this.#openness.total(labelOf(symbol)))
  }

  /** A numeral says its own value, whether or not that was seen. */
  numeralSymbols(key: string): LeafSymbol[] {
    return /^\d{1,3}$/.test(key) ? this.#numericLabels.map((label) => `${label} ${Number(key)}`) : []
  }

  /** Symbols that a word may say by itself though it never has, each with the reason to think so. */
  kinOf(key: string): Map<LeafSymbol, string> {
    let kin = this.#kin.get(key)
    if (kin) return kin
    kin = new Map(this.numeralSymbols(key).map((symbol) => [symbol, 'named']))
    const said = this.words.of(key)
    const values = new Set([...said.keys()].map(valueOf))
    const heads = new Set([...said.keys()].map(labelOf).filter(isHead))
    for (const symbol of this.symbols) {
      if (valueOf(symbol) === key) kin.set(symbol, 'named')
      else if (said.has(symbol)) kin.set(symbol, 'part')
      else if (values.has(valueOf(symbol)) || sharesStem(key, valueOf(symbol))) kin.set(symbol, 'namesake')
      else if (heads.has(labelOf(symbol))) kin.set(symbol, 'sibling')
    }
    if (this.frequencies.has(key)) this.#kin.set(key, kin)
    return kin
  }
}

/** Of the `masked` sentences, only the phrases with an unknown word in them count. */
export function learnLexicon(sentences: Annotated[], masked: Annotated[]): Lexicon {
  const phrases = new Tally()
  for (const sentence of [...sentences, ...masked]) {
    const hasUnknown = (words: Word[]): boolean => words.some(({ key }) => key === UNKNOWN)
    const isMasked = hasUnknown(sentence.words)
    for (const { start, end, symbol } of withSkips(sentence)) {
      if (!isMasked || hasUnknown(sentence.words.slice(start, end)))
        phrases.add(phraseOf(sentence.words, start, end), symbol)
    }
  }
  return new Lexicon(phrases)
}
