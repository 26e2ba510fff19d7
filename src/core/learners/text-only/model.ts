import { z } from 'zod'
import { countSchema } from '../../concepts/schema.ts'
import { nodesOf } from '../../rcl/elements.ts'
import { leaf, printTree, type RclNode } from '../../rcl/tree.ts'
import { isPunctuation, tokenize } from '../../text/tokenize.ts'
import { MAX_WORDS, type GrammarRule, type Model, type ModelReport, type Reading, type ReadWord } from '../learner.ts'
import { TOO_MANY_WORDS } from '../refusals.ts'
import { chunkTree, type Phrase } from './cascade.ts'
import { BOUNDARY, STEP_COUNT } from './chunker.ts'

const UNKNOWN_CLUSTER = 'unknown'

export const savedSchema = z
  .object({
    /** Most frequent first: a word's place here is its symbol in the chunkers. */
    words: z.array(z.object({ word: z.string(), meaning: z.string().regex(/^cluster-\d+$/), count: countSchema })),
    cascade: z.array(z.array(z.number().min(0).max(1))),
    rules: z.array(z.object({ left: z.string(), right: z.array(z.string()), probability: z.number() })),
    sentences: z.object({ used: countSchema, skipped: countSchema }),
  })
  .refine(
    ({ words, cascade }) => cascade.every(({ length }) => length === (words.length + 2) * STEP_COUNT),
    'each chunker needs a row for each word',
  )

type Saved = z.infer<typeof savedSchema>

/** Gives the leaves of a sentence, given as word keys. Punctuation bounds chunks. */
export function leafMaker(words: Saved['words']): (keys: string[]) => Phrase[] {
  const symbols = new Map(words.map(({ word }, symbol) => [word, symbol]))
  return (keys) =>
    keys.map((key, at) => {
      const symbol = symbols.get(key) ?? words.length
      return {
        symbol: isPunctuation(key) ? BOUNDARY : symbol,
        node: leaf('word', words[symbol]?.meaning ?? UNKNOWN_CLUSTER, [at + 1, at + 1]),
      }
    })
}

/** Each distinct run of clusters and chunks that forms a chunk, commonest first. */
export function rulesOf(trees: RclNode[]): GrammarRule[] {
  const rights = trees
    .flatMap((tree) => nodesOf(tree).filter(({ label }) => label === 'chunk'))
    .map(({ children }) => children.map(({ label, value }) => value ?? label))
  return Array.from(Map.groupBy(rights, (right) => right.join()).values(), (same) => ({
    left: 'chunk',
    right: same[0],
    probability: same.length / rights.length,
  })).sort((a, b) => b.probability - a.probability)
}

export class TextOnlyModel implements Model {
  readonly #saved: Saved
  readonly #leavesOf: (keys: string[]) => Phrase[]

  constructor(saved: Saved) {
    this.#saved = saved
    this.#leavesOf = leafMaker(saved.words)
  }

  read(text: string): Reading {
    const tokens = tokenize(text)
    if (tokens.length === 0) return { problem: 'The sentence has no words.' }
    if (tokens.length > MAX_WORDS) return { problem: TOO_MANY_WORDS }
    const leaves = this.#leavesOf(tokens.map(({ key }) => key))
    const words = leaves.map(({ node: { value } }, at): ReadWord => ({
      text: tokens[at].text,
      tag: 'function',
      ...(value === UNKNOWN_CLUSTER ? { unknown: true } : { meaning: value }),
    }))
    return { words, tree: printTree(chunkTree(this.#saved.cascade, leaves)) }
  }

  report(): ModelReport {
    const { words, rules, sentences } = this.#saved
    return { spaces: [], concepts: [], lexicon: words.map((word) => ({ ...word, probability: 1 })), rules, sentences }
  }

  save(): Saved {
    return this.#saved
  }
}
