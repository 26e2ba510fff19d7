import { seededRandom } from '../../random.ts'
import { leaf, type RclNode } from '../../rcl/tree.ts'
import type { Scene } from '../../scene/scene.ts'
import { heldIndex } from '../../scene/support.ts'
import { attachmentDecisions, bridgeChoices, NO_SEGMENT } from './attachment.ts'
import { CLOSE, learnGrammar, ROOT, takeStep, treeOf, withChild, type Frame, type Grammar } from './grammar.ts'
import { learnLexicon, SKIP, type Lexicon } from './lexicon.ts'
import { logProbabilities, trainWeights, type Weights } from './log-linear.ts'
import { inTreebankOrder, inWordOrder, learnOrder } from './order.ts'
import { learnPrior, type Prior } from './prior.ts'
import { referringTypes, withIds, withoutIds } from './references.ts'
import { segmentChoices, TAGGER_START, taggingDecisions } from './tagger.ts'
import { Utterance } from './utterance.ts'
import { labelOf, valueOf, type Annotated, type Segment } from './treebank.ts'
import { withHiddenWords, withSplicedPhrases } from './variants.ts'
import { respell, UNKNOWN, type Word } from './words.ts'

export interface Parser {
  lexicon: Lexicon
  grammar: Grammar
  prior: Prior
  referring: string[]
  order: string[]
  tagging: Weights
  attaching: Weights
}

/** Log probabilities: of the segments, of how they attach, and of the tree by itself. */
interface Scores {
  tagging: number
  attaching: number
  usual: number
}

/** One reading of the words. */
export interface Parse extends Scores {
  /** Its alignments count `words`. */
  tree: RclNode
  words: Word[]
  /** See `Prior.ofGaps`. */
  gaps: number
}

interface Hypothesis extends Scores {
  frame: Frame
  last: Segment
  /** A segment that is tagged but not yet in the frame. */
  pending?: Segment
}

/** How many hypotheses to keep at each word, and how far behind the best, in nats. */
export interface Beam {
  width: number
  margin: number
}

export const BEAMS = {
  quick: { width: 12, margin: 9 },
  thorough: { width: 64, margin: 18 },
} satisfies Record<string, Beam>
/** Log odds that a word one slip from a known word is a new word after all. Writers seldom slip on the first letter. */
const NEW_WORD = { sameStart: -2.5, otherStart: 1 }
const LATER_ANTECEDENT = -3
const USUAL = 0.7

const likelihood = ({ tagging, attaching, usual }: Scores): number => tagging + attaching + USUAL * usual
const isHolding = (scene: Scene | undefined): boolean | undefined => scene && heldIndex(scene) >= 0

function strongest<T extends Scores>(items: T[], { width, margin }: Beam): T[] {
  items.sort((a, b) => likelihood(b) - likelihood(a))
  return items.slice(0, width).filter((item) => likelihood(item) >= likelihood(items[0]) - margin)
}

function search(parser: Parser, utterance: Utterance, prior: number, beam: Beam): Parse[] {
  const { words } = utterance
  const attach = ({ frame, last, tagging, attaching, usual: soFar }: Hypothesis, segment?: Segment): Hypothesis[] => {
    const choices = bridgeChoices(parser.grammar, utterance, frame, last, segment)
    const node = segment && leaf(labelOf(segment.symbol), valueOf(segment.symbol), [segment.start + 1, segment.end])
    return logProbabilities(choices, parser.attaching).flatMap((score, index) => {
      if (score < -beam.margin) return []
      let [reached, usual] = [frame, soFar]
      for (const step of choices[index].bridge) {
        usual += parser.prior.ofStep(reached.shape, step)
        reached = takeStep(reached, step)
      }
      usual += parser.prior.ofStep(reached.shape, node ?? CLOSE)
      return {
        frame: node ? withChild(reached, node) : reached,
        last: segment ?? last,
        tagging,
        attaching: attaching + score,
        usual,
      }
    })
  }
  // Attaching is the costly part and seldom raises a score, so it waits until a hypothesis is known to be in the running.
  const settle = (arrivals: Hypothesis[]): Hypothesis[] => {
    const settled: Hypothesis[] = []
    let best = -Infinity
    for (const arrival of arrivals.sort((a, b) => likelihood(b) - likelihood(a))) {
      if (likelihood(arrival) < best - beam.margin || settled.length >= 2 * beam.width) break
      for (const hypothesis of arrival.pending ? attach(arrival, arrival.pending) : [arrival]) {
        settled.push(hypothesis)
        best = Math.max(best, likelihood(hypothesis))
      }
    }
    return strongest(settled, beam)
  }

  const arriving: Hypothesis[][] = Array.from({ length: words.length + 1 }, () => [])
  arriving[0].push({ frame: ROOT, last: NO_SEGMENT, tagging: prior, attaching: 0, usual: 0 })
  for (let start = 0; start < words.length; start++) {
    for (const [previous, group] of Map.groupBy(settle(arriving[start]), ({ last }) => last.symbol)) {
      const choices = segmentChoices(utterance, start, previous)
      logProbabilities(choices, parser.tagging).forEach((score, index) => {
        const { symbol, length } = choices[index]
        if (symbol !== SKIP && score < -beam.margin) return
        const pending = symbol === SKIP ? undefined : { start, end: start + length, symbol }
        for (const { frame, last, tagging, attaching, usual } of group) {
          arriving[start + length].push({ frame, last, tagging: tagging + score, attaching, usual, pending })
        }
      })
    }
  }
  const complete = strongest(
    settle(arriving[words.length]).flatMap((hypothesis) => attach(hypothesis)),
    beam,
  )
  return complete.flatMap(({ frame, tagging, attaching, usual }) => {
    const said = inTreebankOrder(treeOf(frame), parser.order)
    const gaps = parser.prior.ofGaps({ tree: said, words })
    return withIds(said, parser.referring).map((tree, way) => ({
      tree,
      words,
      tagging,
      usual,
      gaps,
      attaching: attaching + way * LATER_ANTECEDENT,
    }))
  })
}

/** The words with their slips mended and, if there were any, with those words left unknown. */
function spellings(words: Word[], lexicon: Lexicon): { words: Word[]; prior: number }[] {
  const isKnown = ({ key }: Word): boolean =>
    lexicon.frequencies.has(key) || [...lexicon.kinOf(key).values()].includes('named')
  const mended = words.map((word) => (isKnown(word) ? undefined : respell(word.key, lexicon.frequencies)))
  const left = words.map((word) => (isKnown(word) ? word : { ...word, key: UNKNOWN }))
  const withMended = (but: number): Word[] =>
    left.flatMap((word, index) => (index !== but && mended[index]?.map((key) => ({ ...word, key }))) || word)
  const doubtful = mended.flatMap((keys, index) => (keys ? [index] : [])).slice(0, 3)
  return [
    { words: withMended(-1), prior: 0 },
    ...doubtful.map((index) => ({
      words: withMended(index),
      prior: mended[index]![0][0] === words[index].key[0] ? NEW_WORD.sameStart : NEW_WORD.otherStart,
    })),
  ]
}

/** The likeliest readings by the words alone, best first. Of the scene, only whether the gripper is full counts. */
export function parse(parser: Parser, words: Word[], scene: Scene | undefined, beam: Beam): Parse[] {
  const parses = spellings(words, parser.lexicon).flatMap((variant) =>
    search(parser, new Utterance(variant.words, parser.lexicon, isHolding(scene)), variant.prior, beam),
  )
  return strongest(parses, beam)
}

/** Small corpora get more passes, so that the weights grow as sure. */
export const epochsFor = (sentences: number): number => Math.round(Math.min(30, 5 + 2000 / sentences))

export function learnParser(sentences: Annotated[], seed: number): Parser {
  const trees = sentences.map(({ tree }) => tree)
  const plain = sentences.map((sentence) => ({ ...sentence, tree: inWordOrder(withoutIds(sentence.tree)) }))
  const random = seededRandom(seed)
  const masked = withHiddenWords(plain, random)
  const lexicon = learnLexicon(plain, masked)
  const grammar = learnGrammar(plain.map(({ tree }) => tree))
  const all = [...plain, ...masked, ...withSplicedPhrases(plain, lexicon, random)]
  const utterances = all.map(({ words, example }) => new Utterance(words, lexicon, isHolding(example.scene)))
  const epochs = epochsFor(sentences.length)
  return {
    lexicon,
    grammar,
    prior: learnPrior([...plain, ...masked]),
    referring: referringTypes(trees),
    order: learnOrder(trees),
    tagging: trainWeights(
      all.flatMap((sentence, index) => taggingDecisions(sentence, utterances[index])),
      { epochs, rate: 0.15, seed, start: TAGGER_START },
    ),
    attaching: trainWeights(
      all.flatMap(({ tree }, index) => attachmentDecisions(grammar, utterances[index], tree)),
      { epochs, rate: 0.08, seed },
    ),
  }
}
