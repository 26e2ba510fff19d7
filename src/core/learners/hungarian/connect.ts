import type { Concept } from '../../concepts/concept.ts'
import { GEOMETRY_SPACE } from '../../concepts/geometry.ts'
import { leaf, type RclNode } from '../../rcl/tree.ts'

/** Consecutive words with the same concept. */
export interface Term {
  concept: Concept
  words: string[]
  node: RclNode & { tokens: [number, number] }
}

export type GroupKind = 'action' | 'attributes' | 'locations' | 'offset'

/** Terms that stand together as the leaves of one element, from `start` up to but not including `end`. */
export interface Group {
  kind: GroupKind
  start: number
  end: number
}

const MOST_LEAVES = 4
const LABELS_OF_KIND: [GroupKind, string[]][] = [
  ['action', ['action']],
  ['attributes', ['colour', 'shape', 'location']],
  ['locations', ['location']],
  ['offset', ['direction', 'distance']],
]

const leafLabel = ({ tag }: Concept): string => (tag === 'relation' ? 'direction' : tag)

/** Section 6.1. Function words drop out. */
export function substitute(words: string[], conceptOf: (word: string) => Concept | undefined): Term[] {
  const terms: Term[] = []
  words.forEach((word, at) => {
    const concept = conceptOf(word)
    if (!concept) return
    const last = terms.at(-1)
    if (last?.concept === concept && last.node.tokens[1] === at) {
      last.words.push(word)
      last.node.tokens[1]++
    } else {
      terms.push({
        concept,
        words: [word],
        node: { ...leaf(leafLabel(concept), concept.id), tokens: [at + 1, at + 1] },
      })
    }
  })
  return terms
}

/** Nothing has two values in one feature space, but a place can be on two sides of the table. */
function canJoin(terms: Term[]): boolean {
  const keys = terms.map(({ concept }) => (concept.space === GEOMETRY_SPACE ? concept.id : concept.space))
  return new Set(keys).size === keys.length
}

/** Section 6.2: every way of grouping consecutive concepts. */
export function connect(terms: Term[]): Group[] {
  const groups: Group[] = []
  for (let start = 0; start < terms.length; start++) {
    for (let end = start + 1; end <= Math.min(terms.length, start + MOST_LEAVES); end++) {
      const members = terms.slice(start, end)
      if (!canJoin(members)) break
      for (const [kind, labels] of LABELS_OF_KIND) {
        if (members.every(({ node }) => labels.includes(node.label))) groups.push({ kind, start, end })
      }
    }
  }
  return groups
}
