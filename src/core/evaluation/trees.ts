import { InputError } from '../errors.ts'
import type { Sentence, Tag } from '../example.ts'
import type { Reading } from '../learners/learner.ts'
import { nodesOf, toElements } from '../rcl/elements.ts'
import { parseTree } from '../rcl/parse.ts'
import { printTree, type RclNode } from '../rcl/tree.ts'
import { tokenize } from '../text/tokenize.ts'
import { treebankWords } from '../treebank-words.ts'
import { letterSpans, type LetterSpan } from './case.ts'
import { scoredTag } from './tags.ts'

/** Nothing for text that is no tree. */
export function treeIn(text: string | undefined): RclNode | undefined {
  try {
    return text === undefined ? undefined : parseTree(text)
  } catch (error) {
    if (error instanceof InputError) return undefined
    throw error
  }
}

const unaligned = ({ label, value, children }: RclNode): RclNode => ({
  label,
  value,
  children: children.map(unaligned),
})

export const sameTree = (a: RclNode, b: RclNode): boolean => printTree(unaligned(a)) === printTree(unaligned(b))

function lettersOf({ tokens }: RclNode, words: LetterSpan[]): LetterSpan | undefined {
  return tokens && tokens[1] <= words.length ? [words[tokens[0] - 1][0], words[tokens[1] - 1][1]] : undefined
}

/**
 * A key for each subtree, equal for subtrees with the same labels, links and leaves. Leaves with no name, and nodes
 * left empty, do not count. Chunks have no labels and no single children, so with `isLabelled` off neither counts.
 */
function subtreeKeys(tree: RclNode, nameOf: (leaf: RclNode) => string | undefined, isLabelled: boolean): string[] {
  const keys: string[] = []
  function visit(node: RclNode): string[] {
    const parts = [...new Set(node.children.flatMap(visit))].sort()
    let key: string | undefined
    if (node.children.length === 0) key = nameOf(node)
    else if (!isLabelled && parts.length === 1) key = parts[0]
    else if (parts.length > 0) key = `(${isLabelled ? node.label : ''} ${parts.join(' ')})`
    if (key === undefined) return []
    keys.push(key)
    return [key]
  }
  visit(tree)
  return keys
}

/** The share of the gold tree's subtrees that the read tree has too (Alomari et al. 2017, 7.4). See docs/measures.md. */
export function subtreeMatch(sentence: Sentence, goldTree: RclNode, reading: Reading, readTree: RclNode): number {
  const goldWords = letterSpans(sentence.words?.map(({ text }) => text) ?? treebankWords(sentence.text))
  const readWords = letterSpans((reading.words ?? tokenize(sentence.text)).map(({ text }) => text))
  const gold = toElements(goldTree)
  const leaves = nodesOf(gold).filter((node) => lettersOf(node, goldWords))
  // "Take X and put it ..." has become one event, and either verb stands for its action.
  const isJoined = gold.label !== goldTree.label
  const verbs = nodesOf(goldTree).filter(({ label }) => label === 'action')
  const isLabelled = readTree.label !== 'chunk'

  const nameGoldLeaf = (leaf: RclNode): string | undefined =>
    leaves.includes(leaf) ? `${leaf.label}@${leaf.tokens}` : undefined

  function nameReadLeaf(node: RclNode): string | undefined {
    const letters = lettersOf(node, readWords)
    if (!letters) return undefined
    const tag = isLabelled ? (node.label as Tag) : (reading.words?.[node.tokens![0] - 1].tag ?? 'function')
    if (tag === 'function') return undefined
    const overlaps = (other: RclNode): boolean => {
      const [start, end] = lettersOf(other, goldWords) ?? [0, 0]
      return start < letters[1] && letters[0] < end
    }
    const matches = (leaf: RclNode): boolean =>
      scoredTag(leaf.label as Tag) === scoredTag(tag) && (isJoined && tag === 'action' ? verbs : [leaf]).some(overlaps)
    const match = leaves.find(matches)
    return match ? nameGoldLeaf(match) : 'unmatched'
  }

  const wanted = subtreeKeys(gold, nameGoldLeaf, isLabelled)
  const found = new Set(subtreeKeys(toElements(readTree), nameReadLeaf, isLabelled))
  return wanted.filter((key) => found.has(key)).length / Math.max(1, wanted.length)
}
