import { phraseOf, SKIP, withSkips, type Lexicon } from './lexicon.ts'
import { cross, fact, hashOf, mix, type Choice, type Decision } from './log-linear.ts'
import { labelOf, type Annotated, type LeafSymbol, type Segment } from './treebank.ts'
import { UNKNOWN, type Word } from './words.ts'

export const START: LeafSymbol = 'start of'
/** A word seen no more often than this may say anything. */
const RARE = 2

const bucket = (count: number): number => Math.min(5, Math.ceil(Math.log2(count + 1)))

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
    this.#classes = words.map(({ key }) => lexicon.classOf(key))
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

export interface SegmentChoice extends Choice {
  segment: Segment
}

/**
 * The segments that can start at a word. In training, `gold` is left out of the lexicon's counts,
 * so that the weights show how far counts can be trusted in a new sentence.
 */
export function segmentChoices(
  utterance: Utterance,
  start: number,
  previous: LeafSymbol,
  gold?: Segment,
): SegmentChoice[] {
  const { words, lexicon, holding } = utterance
  const { key, mark } = words[start]
  const own = gold && key !== UNKNOWN ? 1 : 0
  const frequency = (lexicon.frequencies.get(key) ?? own) - own
  const before = [
    fact('always'),
    fact('after', previous),
    fact('after a', labelOf(previous)),
    fact('word before', utterance.keyAt(start - 1), mark),
    fact('words before', utterance.keyAt(start - 2), utterance.keyAt(start - 1)),
    fact('holding', String(holding), String(previous === START)),
  ]
  const choices: SegmentChoice[] = []

  for (let end = start + 1; end <= Math.min(words.length, start + lexicon.longestPhrase); end++) {
    const phrase = phraseOf(words, start, end)
    const seen = lexicon.phrases.of(phrase)
    const kin = end === start + 1 ? lexicon.kinOf(key) : undefined
    if (!kin && seen.size === 0) continue
    const symbols = new Set([
      ...seen.keys(),
      ...(kin ? [SKIP, ...kin.keys(), ...(frequency <= RARE ? lexicon.symbols : [])] : []),
    ])
    const contexts = [
      ...before,
      fact('word after', utterance.keyAt(end)),
      fact('class after', utterance.classAt(end)),
      fact('between', labelOf(previous), labelOf(utterance.classAt(end))),
      ...utterance.ahead(end),
    ]
    for (const symbol of symbols) {
      const count = (seen.get(symbol) ?? 0) - (gold?.end === end && gold.symbol === symbol ? own : 0)
      const reason = kin?.get(symbol)
      const evidence =
        key === UNKNOWN
          ? mix(fact('unknown', String(count > 0)), end - start)
          : count > 0
            ? mix(mix(fact('seen', String(end - start > 1)), bucket(count)), bucket(frequency / count - 1))
            : mix(fact('unseen', String(symbol === SKIP)), bucket(frequency))
      const parts = [hashOf(symbol), hashOf(labelOf(symbol))]
      if (count > 0) parts.push(fact('says', phrase, symbol))
      const features = cross(parts, contexts)
      const trust = [evidence, fact('seen', String(count > 0), 'at all'), mix(fact('length'), end - start)]
      if (reason === 'named' || (reason && count <= 0)) trust.push(fact('kin', reason))
      // The bias stands in three times, since it has to outweigh all that the context says.
      cross(trust, [1, 2, 3], features)
      choices.push({ segment: { start, end, symbol }, features })
    }
  }
  return choices
}

export function taggingDecisions(sentence: Annotated, utterance: Utterance): Decision[] {
  let previous = START
  return withSkips(sentence).flatMap((gold) => {
    const choices = segmentChoices(utterance, gold.start, previous, gold)
    if (gold.symbol !== SKIP) previous = gold.symbol
    const right = choices.findIndex(({ segment }) => segment.end === gold.end && segment.symbol === gold.symbol)
    return right < 0
      ? []
      : [{ choices: choices.map(({ features }) => ({ features: Int32Array.from(features) })), right }]
  })
}
