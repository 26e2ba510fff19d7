import { InputError } from '../../errors.ts'
import type { Example, Sentence, Tag } from '../../example.ts'
import { nodesOf } from '../../rcl/elements.ts'
import { parseTree } from '../../rcl/parse.ts'
import type { RclNode } from '../../rcl/tree.ts'
import { MAX_WORDS } from '../learner.ts'
import { overlaps, tokensOf, wordsOf, type Word } from './words.ts'

/** A leaf's label and value, parted by a space: `color red`. */
export type LeafSymbol = string

export const symbolOf = ({ label, value }: RclNode): LeafSymbol => `${label} ${value}`
export const labelOf = (symbol: LeafSymbol): string => symbol.slice(0, symbol.indexOf(' '))
export const valueOf = (symbol: LeafSymbol): string => symbol.slice(symbol.indexOf(' ') + 1)

/** Leaves whose value decides what else their node can take. */
export const isHead = (label: string): boolean => label === 'type' || label === 'action' || label === 'relation'

/** The words from `start` up to but not including `end`, which say one leaf. */
export interface Segment {
  start: number
  end: number
  symbol: LeafSymbol
}

/** An annotated sentence, ready to learn from. */
export interface Annotated {
  example: Example
  words: Word[]
  /** Its alignments count `words`. */
  tree: RclNode
  segments: Segment[]
  /** The annotated tag of each of `words`, if there are any. */
  tags: (Tag | undefined)[]
}

function parseAnnotation({ id, tree }: Sentence): RclNode {
  try {
    return parseTree(tree!)
  } catch (error) {
    if (!(error instanceof InputError)) throw error
    throw new InputError(`Sentence "${id}": ${error.message} Mend its "tree", or remove it.`)
  }
}

function annotate(example: Example, sentence: Sentence): Annotated | undefined {
  const tree = parseAnnotation(sentence)
  const tokens = tokensOf(sentence.text)
  if (tokens.length > MAX_WORDS) return undefined
  const words = wordsOf(tokens)
  // Alignments count the annotation's own words, which may be split otherwise than ours.
  const theirs = sentence.words?.length ? sentence.words : tokens
  const spans = overlaps(theirs, tokens)
  const segments: Segment[] = []
  for (const node of nodesOf(tree)) {
    if (!node.tokens) continue
    const [first, last] = [spans[node.tokens[0] - 1]?.[0], spans[node.tokens[1] - 1]?.[1]]
    const isFree = (index: number): boolean => segments.every(({ start, end }) => index < start || index >= end)
    const covered = words.flatMap(({ token }, index) =>
      token >= first && token <= last && isFree(index) ? [index] : [],
    )
    delete node.tokens
    if (covered.length === 0 || node.value === undefined) continue
    node.tokens = [covered[0] + 1, covered.at(-1)! + 1]
    segments.push({ start: covered[0], end: covered.at(-1)! + 1, symbol: symbolOf(node) })
  }
  if (segments.length === 0) return undefined
  const owners = overlaps(tokens, theirs)
  const tags = words.map(({ token }) => sentence.words?.[owners[token][0]]?.tag)
  return { example, words, tree, segments: segments.sort((a, b) => a.start - b.start), tags }
}

/** The sentences that have a tree aligned to their words. */
export function annotatedSentences(examples: Example[]): Annotated[] {
  const hasTree = ({ tree }: Sentence): boolean => Boolean(tree?.trim())
  const annotated = examples.flatMap((example) =>
    example.sentences.filter(hasTree).flatMap((sentence) => annotate(example, sentence) ?? []),
  )
  if (annotated.length > 0) return annotated
  throw new InputError(
    examples.some(({ sentences }) => sentences.some(hasTree))
      ? 'The supervised method needs trees whose leaves are aligned to words, as in (color: red (token: 2)), and none here is. Add the alignments, or use the joint method, which needs no trees.'
      : 'The supervised method learns from annotated trees, and no sentence here has a "tree". Import an annotated corpus such as Train Robots, or use the joint method, which needs none.',
  )
}
