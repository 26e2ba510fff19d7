import { pick, type Random } from '../../random.ts'
import type { RclNode } from '../../rcl/tree.ts'
import { learnLexicon, phraseOf, type Lexicon } from './lexicon.ts'
import { labelOf, valueOf, type Annotated, type Segment } from './treebank.ts'
import { UNKNOWN } from './words.ts'

// Altered copies of the training sentences, which stand in for what other writers will say.

/** A word seen n times is hidden with probability 1 / (1 + (n / HIDING)^1.5). */
const HIDING = 3
/** A sentence with a phrase seen n times is reworded REWORDINGS / n times on average. */
const REWORDINGS = 4

/** Copies with their rarer words hidden, from which to learn what an unknown word tends to be. */
export function withHiddenWords(sentences: Annotated[], random: Random): Annotated[] {
  const { frequencies } = learnLexicon(sentences, [])
  return sentences.flatMap((sentence) => {
    const words = sentence.words.map((word) =>
      random() < 1 / (1 + (frequencies.get(word.key)! / HIDING) ** 1.5) ? { ...word, key: UNKNOWN } : word,
    )
    return words.some(({ key }) => key === UNKNOWN) ? [{ ...sentence, words }] : []
  })
}

function reworded(sentence: Annotated, { start, end }: Segment, keys: string[]): Annotated {
  const shifted = (boundary: number): number => (boundary < end ? boundary : boundary + keys.length - (end - start))
  const realigned = (node: RclNode): RclNode => ({
    ...node,
    children: node.children.map(realigned),
    tokens: node.tokens && [shifted(node.tokens[0] - 1) + 1, shifted(node.tokens[1])],
  })
  return {
    ...sentence,
    words: sentence.words.toSpliced(start, end - start, ...keys.map((key) => ({ ...sentence.words[start], key }))),
    tree: realigned(sentence.tree),
    segments: sentence.segments.map((each) => ({ ...each, start: shifted(each.start), end: shifted(each.end) })),
  }
}

/**
 * Copies in which a rare phrase that names its value is spliced with another of its label, so that
 * "left side of" and "on the right of" also teach "on the left side of".
 */
export function withSplicedPhrases(sentences: Annotated[], { phrases }: Lexicon, random: Random): Annotated[] {
  const openings = phrases.keys().flatMap((phrase) =>
    [...phrases.of(phrase).keys()].flatMap((symbol) => {
      const keys = phrase.split(' ')
      const named = keys.indexOf(valueOf(symbol))
      return named < 0 || keys.includes(UNKNOWN) ? [] : [{ label: labelOf(symbol), keys: keys.slice(0, named) }]
    }),
  )
  return sentences.flatMap((sentence) =>
    sentence.segments.flatMap((segment) => {
      const phrase = phraseOf(sentence.words, segment.start, segment.end)
      const keys = phrase.split(' ')
      const named = keys.indexOf(valueOf(segment.symbol))
      if (named < 0 || named === keys.length - 1) return []
      const others = openings.filter(
        ({ label, keys: opening }) => label === labelOf(segment.symbol) && opening.length > 0,
      )
      const copies = others.length > 0 ? Math.floor(REWORDINGS / phrases.total(phrase) + random()) : 0
      return Array.from({ length: copies }, () =>
        reworded(sentence, segment, [...pick(random, others).keys, ...keys.slice(named)]),
      )
    }),
  )
}
