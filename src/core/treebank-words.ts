import { InputError } from './errors.ts'
import type { Tag, TaggedWord } from './example.ts'
import type { RclNode } from './rcl/tree.ts'

const LABEL_TAGS = new Map<string, Tag>([
  ['action', 'action'],
  ['color', 'colour'],
  ['relation', 'relation'],
  ['cardinal', 'relation'],
  ['indicator', 'location'],
])
const SHAPES = new Set(['cube', 'prism', 'ball', 'cylinder', 'stack', 'cube-group'])

/** The words that a treebank tree's alignments count. */
export const TREEBANK_WORD = /[.,()\-/!?]|[^\s.,()\-/!?]+/g

export function treebankWords(text: string): string[] {
  return text.match(TREEBANK_WORD) ?? []
}

function tagOf({ label, value = '' }: RclNode): Tag {
  if (label !== 'type') return LABEL_TAGS.get(label) ?? 'function'
  if (value.includes('reference')) return 'function'
  return SHAPES.has(value) ? 'shape' : 'location'
}

/** Each word takes its tag from the leaf of the treebank tree that is aligned to it. */
export function tagWords(texts: string[], tree: RclNode): TaggedWord[] {
  const words = texts.map((text): TaggedWord => ({ text: text.toLowerCase(), tag: 'function' }))
  const visit = (node: RclNode): void => {
    node.children.forEach(visit)
    if (!node.tokens) return
    const [first, last] = node.tokens
    if (first < 1 || last > words.length) {
      throw new InputError(`(token: ${first} ${last}) is outside the command's ${words.length} words. Correct it.`)
    }
    for (const word of words.slice(first - 1, last)) word.tag = tagOf(node)
  }
  visit(tree)
  return words
}
