import { phraseOf, SKIP, withSkips } from './lexicon.ts'
import { compacted, cross, fact, featuresNamed, hashOf, mix, type Choice, type Decision } from './log-linear.ts'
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

export interface SegmentChoice extends Choice {
  segment: Segment
}

function symbolsFor({ lexicon }: Utterance, keys: string[], frequency: number): Set<LeafSymbol> {
  const seen = lexicon.phrases.of(keys.join(' ')).keys()
  if (keys.length > 1) return new Set([...seen, ...lexicon.composedSymbols(keys)])
  const numerals = lexicon.numeralSymbols(keys[0])
  if (numerals.length > 0) return new Set([...seen, SKIP, ...numerals])
  return new Set([...seen, SKIP, ...lexicon.kinOf(keys[0]).keys(), ...(frequency <= RARE ? lexicon.symbols : [])])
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
  const keys: string[] = []

  for (let end = start + 1; end <= Math.min(words.length, start + lexicon.longestPhrase); end++) {
    keys.push(words[end - 1].key)
    const symbols = symbolsFor(utterance, keys, frequency)
    if (symbols.size === 0) continue
    const phrase = phraseOf(words, start, end)
    const contexts = [
      ...before,
      fact('word after', utterance.keyAt(end)),
      fact('words after', utterance.keyAt(end), utterance.keyAt(end + 1)),
      fact('class after', utterance.classAt(end)),
      fact('between', labelOf(previous), labelOf(utterance.classAt(end))),
      ...utterance.ahead(end),
    ]
    for (const symbol of symbols) {
      const label = labelOf(symbol)
      const count =
        (lexicon.phrases.of(phrase).get(symbol) ?? 0) - (gold?.end === end && gold.symbol === symbol ? own : 0)
      const isLong = String(keys.length > 1)
      if (phrase === UNKNOWN) {
        // The words around it tell what kind of thing an unknown word says. Which one is left to the tree and the scene.
        const features = cross([fact('unknown', label)], contexts, cross([hashOf(label)], contexts, [OPENNESS]))
        choices.push({ segment: { start, end, symbol }, features, values: [lexicon.openness(symbol)] })
        continue
      }
      const parts = [hashOf(symbol), hashOf(label)]
      const trust = [fact('seen at all', String(count > 0), isLong), mix(fact('length'), keys.length)]
      if (count > 0) parts.push(fact('says', phrase, symbol))
      if (key === UNKNOWN) trust.push(mix(fact('unknown', label), keys.length))
      else if (count > 0) trust.push(mix(mix(fact('seen', isLong), bucket(count)), bucket(frequency / count - 1)))
      else if (keys.length > 1) trust.push(fact('composed', label))
      else
        trust.push(
          mix(fact('unseen', String(symbol === SKIP)), bucket(frequency)),
          fact('kin', lexicon.kinOf(key).get(symbol)),
        )
      if (keys.includes(valueOf(symbol))) trust.push(fact('named'))
      if (keys.length > 1) {
        parts.push(fact('ends', label, keys.at(-1)))
        trust.push(fact('starts', label, key), ...keys.map((each) => fact('holds', symbol, each)))
      }
      choices.push({ segment: { start, end, symbol }, features: cross(trust, ALONE, cross(parts, contexts)) })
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
    return right < 0 ? [] : [{ choices: choices.map(compacted), right }]
  })
}
