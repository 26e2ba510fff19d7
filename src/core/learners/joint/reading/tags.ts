import { isPunctuation } from '../../../text/tokenize.ts'
import type { ReadWord } from '../../learner.ts'
import type { Grammar } from '../grammar/grammar.ts'
import { Zone, isLinkZone } from '../grammar/state.ts'
import type { Meaning } from '../meanings.ts'
import type { World } from '../world/referents.ts'
import type { Derivation } from './derivation.ts'
import type { Spans } from './tree.ts'
import type { Looked } from './vocabulary.ts'

/** A meaning that a word has this often is a usual one. */
const USUAL_SHARE = 0.25

/**
 * A derivation passes over a word that adds nothing, though the word may well belong to a phrase.
 * Gives the position of the word whose phrase it joins: one that it is bound to, or that says what it usually says.
 */
function hostOf(looked: Looked[], meanings: (Meaning | undefined)[], at: number, zone?: number): number | undefined {
  const { bond, counts, frequency } = looked[at].word
  const partner = bond && looked[at + bond.side]?.word.key === bond.key ? at + bond.side : undefined
  const host = [at - 1, at + 1].find((neighbour) => {
    const meaning = meanings[neighbour]
    return meaning && (neighbour === partner || (frequency > 0 && counts[meaning.index] >= USUAL_SHARE * frequency))
  })
  // A fixed pair of words between a relation and its landmark is part of the relation.
  const isFixedPair = partner !== undefined && looked[partner].word.bond?.key === looked[at].word.key
  if (host !== undefined || !isFixedPair || !isLinkZone(zone ?? Zone.command)) return host
  return meanings.findLastIndex((meaning, before) => meaning && before < at)
}

/** Each word with its meaning, in the text's own order, and the span of its phrase. */
export function tagWords(
  grammar: Grammar,
  world: World,
  looked: Looked[],
  derivation?: Derivation,
): { words: ReadWord[]; spans: Spans } {
  const meanings = looked.map(({ word }, at) => {
    const { meaning, state } = derivation?.uses[at] ?? {}
    const properties = state && world.referents[state.current]?.properties
    return meaning ?? properties?.find(({ index }) => word.counts[index] > word.frequency / 2 && word.frequency > 0)
  })
  const spans: Spans = looked.map(({ number }) => [number, number])
  const words = looked.map(({ token, word, number }, at): ReadWord => {
    const host = meanings[at] ? at : (hostOf(looked, meanings, at, derivation?.uses[at].state.zone) ?? at)
    spans[host] = [Math.min(spans[host][0], number), Math.max(spans[host][1], number)]
    const concept = meanings[host]?.concept
    const read: ReadWord = { text: token.text, tag: concept?.tag ?? 'function' }
    if (concept) read.meaning = concept.id
    if (word.key !== token.key && !isPunctuation(token.text)) read.unknown = true
    if (word.key !== token.key && word.key) read.readAs = word.key
    return read
  })
  return { words: grammar.inReadingOrder(words), spans }
}
