import type { Tag } from '../../example.ts'
import type { Derivation, ReadWord } from '../learner.ts'
import { leavesOf, type Item } from './chart.ts'
import { printCategory } from './grammar/grammar.ts'
import type { Shift } from './grammar/rules.ts'
import type { Entry } from './lexicon/lexicon.ts'
import { NO_MEANING } from './lexicon/seeding.ts'

/** A sentence's word, and the key under which the parser sees it. */
export interface HeardWord extends Pick<ReadWord, 'text' | 'unknown' | 'readAs'> {
  key: string
}

const TAGS_BY_ATTRIBUTE = new Map<string, Tag>([
  ['color', 'colour'],
  ['colour', 'colour'],
])

/** Forms carry no tags, so these go by type: what relates, what names a place or thing, what describes. */
function tagOf({ atoms }: Entry): Tag {
  const atom = atoms.find(({ value }) => value) ?? atoms[0]
  if (!atom) return 'function'
  if (atom.value) return TAGS_BY_ATTRIBUTE.get(atom.head.name) ?? 'shape'
  const { text } = atom.head.type.shape
  if (text === '<e,t>') return 'shape'
  if (text === 'e' || (text === '<e,<e,t>>' && atoms.length > 1)) return 'location'
  return text.startsWith('<e,<e,') ? 'relation' : 'function'
}

export function explainWords(heard: HeardWord[], root?: Item): ReadWord[] {
  const words = heard.map(({ key: _key, ...word }): ReadWord => ({ ...word, tag: 'function', meaning: NO_MEANING }))
  for (const { entry, category, start } of root ? leavesOf(root) : []) {
    for (const word of words.slice(start, start + entry!.length)) {
      word.tag = tagOf(entry!)
      word.meaning = printCategory(category)
    }
  }
  return words
}

function step(item: Item, shift?: Shift): Derivation {
  const { start, end, entry, rule, left, right } = item
  const span: [number, number] = [start, end]
  const category = printCategory(item.category)
  if (shift) {
    const shifted = printCategory({ syntax: shift.syntax, term: shift.convert(item.category.term) })
    return { span, rule: shift.name, category: shifted, children: [step(item)] }
  }
  if (!entry) {
    return { span, rule: rule!.name, category, children: [step(left!, rule!.shifts[0]), step(right!, rule!.shifts[1])] }
  }
  const word: Derivation = {
    span: [start, start + entry.length],
    rule: entry.length ? 'lexicon' : 'silent',
    category,
    children: [],
  }
  return start + entry.length < end ? { span, rule: 'skip', category, children: [word] } : word
}

/** Shows the shifts and skips that the chart folds into other steps. */
export function explainDerivation(root: Item): Derivation {
  const derivation = step(root)
  return root.start === 0 ? derivation : { ...derivation, span: [0, root.end], rule: 'skip', children: [derivation] }
}
