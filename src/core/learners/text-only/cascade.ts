import { branch, type RclNode } from '../../rcl/tree.ts'
import { continuesChunk, trainChunker, type Chunker } from './chunker.ts'

const MAX_LEVELS = 8

/** A word, or a chunk that stands for its most frequent word at the next level. */
export interface Phrase {
  symbol: number
  node: RclNode
}

const symbolsOf = (phrases: Phrase[]): number[] => phrases.map(({ symbol }) => symbol)

function join(phrases: Phrase[]): Phrase {
  if (phrases.length === 1) return phrases[0]
  // Words are numbered from the most frequent.
  return {
    symbol: Math.min(...symbolsOf(phrases)),
    node: branch(
      'chunk',
      phrases.map(({ node }) => node),
    ),
  }
}

function chunk(phrases: Phrase[], chunker: Chunker): Phrase[] {
  const groups: Phrase[][] = []
  continuesChunk(chunker, symbolsOf(phrases)).forEach((continues, at) => {
    if (continues) groups.at(-1)!.push(phrases[at])
    else groups.push([phrases[at]])
  })
  return groups.map(join)
}

/** Trains each chunker on the output of the one before, until one finds no chunk. */
export function trainCascade(sentences: Phrase[][], vocabulary: number): Chunker[] {
  const cascade: Chunker[] = []
  for (let level = sentences; cascade.length < MAX_LEVELS;) {
    const chunker = trainChunker(level.map(symbolsOf), vocabulary)
    const next = level.map((phrases) => chunk(phrases, chunker))
    if (next.every((phrases, at) => phrases.length === level[at].length)) break
    cascade.push(chunker)
    level = next
  }
  return cascade
}

export function chunkTree(cascade: Chunker[], words: Phrase[]): RclNode {
  const { node } = join(cascade.reduce(chunk, words))
  return node.label === 'chunk' ? node : branch('chunk', [node])
}
