import { cached } from '../cached.ts'
import { SKIP, withSkips, type Lexicon } from './lexicon.ts'
import { cross, fact, featuresNamed, hashOf, mix, type Choice, type Decision } from './log-linear.ts'
import { labelOf, valueOf, type Annotated, type LeafSymbol, type Segment } from './treebank.ts'
import type { Utterance } from './utterance.ts'
import { UNKNOWN } from './words.ts'

export const START: LeafSymbol = 'start of'
/** A word seen no more often than this may say anything. */
const RARE = 2
/** A fact with no context stands in several times, since it has to outweigh all that the context says. */
const ALONE = [1, 2, 3]
const [OPENNESS] = featuresNamed(['openness'])

/** A word spelt as a symbol's value says it, until the data shows otherwise. */
export const TAGGER_START = [OPENNESS, ...cross([fact('named')], ALONE)].map((feature): [number, number] => [
  feature,
  1,
])

const bucket = (count: number): number => Math.min(5, Math.ceil(Math.log2(count + 1)))

/** A symbol that a phrase may say, with the features that do not depend on where it stands. */
interface Sense extends Pick<Choice, 'features' | 'values' | 'parts'> {
  symbol: LeafSymbol
  length: number
}

export type SegmentChoice = Sense & Choice

function symbolsFor(lexicon: Lexicon, keys: string[], frequency: number): Set<LeafSymbol> {
  const seen = lexicon.phrases.of(keys.join(' ')).keys()
  if (keys.length > 1) return new Set([...seen, ...lexicon.composedSymbols(keys)])
  const numerals = lexicon.numeralSymbols(keys[0])
  if (numerals.length > 0) return new Set([...seen, SKIP, ...numerals])
  return new Set([...seen, SKIP, ...lexicon.kinOf(keys[0]).keys(), ...(frequency <= RARE ? lexicon.symbols : [])])
}

/**
 * In training, the sentence's own use of its first word, and of the phrase with the symbol `gold`, is left out of the
 * lexicon's counts, so that the weights show how far counts can be trusted in a new sentence.
 */
function sensesOf(lexicon: Lexicon, keys: string[], isTraining: boolean, gold: LeafSymbol | undefined): Sense[] {
  const [[key], { length }, phrase] = [keys, keys, keys.join(' ')]
  const own = isTraining && key !== UNKNOWN ? 1 : 0
  const frequency = (lexicon.frequencies.get(key) ?? own) - own
  const isLong = String(length > 1)
  return Array.from(symbolsFor(lexicon, keys, frequency), (symbol): Sense => {
    const label = labelOf(symbol)
    // The words around it tell what kind of thing an unknown word says. Which one is left to the tree and the scene.
    if (phrase === UNKNOWN) {
      const parts = [hashOf(label), fact('unknown', label)]
      return { symbol, length, parts, features: [OPENNESS], values: [lexicon.openness(symbol)] }
    }
    const count = (lexicon.phrases.of(phrase).get(symbol) ?? 0) - (gold === symbol ? own : 0)
    const parts = [hashOf(symbol), hashOf(label)]
    const trust = [fact('seen at all', String(count > 0), isLong), mix(fact('length'), length)]
    if (count > 0) parts.push(fact('says', phrase, symbol))
    if (key === UNKNOWN) trust.push(mix(fact('unknown', label), length))
    else if (count > 0) trust.push(mix(mix(fact('seen', isLong), bucket(count)), bucket(frequency / count - 1)))
    else if (length > 1) trust.push(fact('composed', label))
    else
      trust.push(
        mix(fact('unseen', String(symbol === SKIP)), bucket(frequency)),
        fact('kin', lexicon.kinOf(key).get(symbol)),
      )
    if (keys.includes(valueOf(symbol))) trust.push(fact('named'))
    if (length > 1) {
      parts.push(fact('ends', label, keys.at(-1)))
      trust.push(fact('starts', label, key), ...keys.map((each) => fact('holds', symbol, each)))
    }
    return { symbol, length, parts, features: cross(trust, ALONE) }
  })
}

/** A run of words, with what has been worked out about it. Corpora repeat their phrases. */
class Phrase {
  /** Whether a longer one may say something. */
  readonly mayGrow: boolean
  readonly #lexicon: Lexicon
  readonly #keys: string[]
  readonly #longer = new Map<string, Phrase>()
  readonly #senses = new Map<LeafSymbol | boolean, Sense[]>()

  constructor(lexicon: Lexicon, keys: string[] = []) {
    this.#lexicon = lexicon
    this.#keys = keys
    this.mayGrow =
      keys.length === 0 ||
      (keys.length < lexicon.longestPhrase && (keys[0] === UNKNOWN || lexicon.labelsBegunBy(keys).length > 0))
  }

  followedBy(key: string): Phrase {
    return cached(this.#longer, key, () => new Phrase(this.#lexicon, [...this.#keys, key]))
  }

  senses(isTraining: boolean, gold?: LeafSymbol): Sense[] {
    return cached(this.#senses, gold ?? isTraining, () => sensesOf(this.#lexicon, this.#keys, isTraining, gold))
  }
}

const emptyPhrases = new WeakMap<Lexicon, Phrase>()

/** What can be said from a word on. `gold` is given in training. */
export function segmentChoices(
  utterance: Utterance,
  start: number,
  previous: LeafSymbol,
  gold?: Segment,
): SegmentChoice[] {
  const { words, lexicon, holding } = utterance
  const before = [
    fact('always'),
    fact('after', previous),
    fact('after a', labelOf(previous)),
    fact('word before', utterance.keyAt(start - 1), words[start].mark),
    fact('words before', utterance.keyAt(start - 2), utterance.keyAt(start - 1)),
    fact('holding', String(holding), String(previous === START)),
  ]
  const choices: SegmentChoice[] = []
  let phrase = cached(emptyPhrases, lexicon, () => new Phrase(lexicon))
  for (let end = start + 1; end <= words.length && phrase.mayGrow; end++) {
    phrase = phrase.followedBy(words[end - 1].key)
    const senses = phrase.senses(gold !== undefined, gold?.end === end ? gold.symbol : undefined)
    if (senses.length === 0) continue
    const contexts = before.concat(
      fact('word after', utterance.keyAt(end)),
      fact('words after', utterance.keyAt(end), utterance.keyAt(end + 1)),
      fact('class after', utterance.classAt(end)),
      fact('between', labelOf(previous), labelOf(utterance.classAt(end))),
      utterance.ahead(end),
    )
    for (const { features, values, parts, symbol, length } of senses)
      choices.push({ features, values, parts, contexts, symbol, length })
  }
  return choices
}

export function taggingDecisions(sentence: Annotated, utterance: Utterance): Decision[] {
  let previous = START
  return withSkips(sentence).flatMap((gold) => {
    const choices = segmentChoices(utterance, gold.start, previous, gold)
    if (gold.symbol !== SKIP) previous = gold.symbol
    const right = choices.findIndex(({ symbol, length }) => length === gold.end - gold.start && symbol === gold.symbol)
    return right < 0 ? [] : [{ choices, right }]
  })
}
