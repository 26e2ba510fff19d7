import { printTerm } from '../../../lambda/print.ts'
import { readTerm } from '../../../lambda/read.ts'
import { constantsOf, type Constant } from '../../../lambda/term.ts'
import { atomicTypesIn, ENTITY, TRUTH, type Hierarchy, type Type } from '../../../lambda/types.ts'
import { cached } from '../../cached.ts'
import { isGlue } from '../grammar/atoms.ts'
import { printCategory } from '../grammar/grammar.ts'
import { restoreParser, type SavedParser } from '../saved.ts'
import { UNKNOWN, type Entry } from './lexicon.ts'

/** What a lexeme holds; the rest of an entry is its template. */
const fillersOf = ({ category }: Entry): Constant[] => constantsOf([category.term]).filter((each) => !isGlue(each))

function lexemeLine(entry: Entry): string {
  const constants = fillersOf(entry).map((filler) => printTerm(filler))
  // With no constants it would fit the template of every other such word, so it stays whole.
  return constants.length ? `[${entry.phrase}]=[${constants.join(', ')}]` : entryLine(entry)
}

function templateLine(entry: Entry): string[] {
  const slots = new Map(
    fillersOf(entry).map((filler, at) => [
      printTerm(filler),
      `#${at}${filler.type.shape.text}:${filler.type.shape.text}`,
    ]),
  )
  const category = printCategory(entry.category).replace(/[^\s()]+/g, (token) => slots.get(token) ?? token)
  return slots.size ? [`[${[...slots.values()].join(', ')}]-->${category}`] : []
}

function entryLine({ phrase, category }: Entry): string {
  return `${phrase} :- ${printCategory(category)}`.trimStart()
}

const sorted = (lines: string[]): string[] => [...new Set(lines)].sort()

interface Learned {
  entries: Entry[]
  constants: Constant[]
  hierarchy: Hierarchy
}

/** Parents come before their children. */
function typeLines({ constants, hierarchy }: Learned): string[] {
  for (const type of constants.flatMap(({ type }) => atomicTypesIn(type))) if (type !== TRUTH) hierarchy.add(type)
  const depths = new Map<Type, number>()
  const depth = (type: Type): number =>
    cached(depths, type, () => 1 + Math.max(0, ...hierarchy.parents.get(type)!.map(depth)))
  const lines = [...hierarchy.parents]
    .filter(([type]) => type !== ENTITY && type !== TRUTH)
    .sort(([a], [b]) => depth(a) - depth(b))
    .flatMap(([type, parents]) => (parents.length ? parents : [ENTITY]).map(({ text }) => `(${type.text} ${text})`))
  return ['(', ...lines, ')']
}

const constantLines = (constants: Constant[]): string[] => [
  '(',
  ...sorted(constants.map((each) => printTerm(each))),
  ')',
]

const WRITERS = {
  entries: ({ entries }) => sorted(entries.map(entryLine)),
  lexemes: ({ entries }) => sorted(entries.map(lexemeLine)),
  templates: ({ entries }) => sorted(entries.flatMap(templateLine)),
  types: typeLines,
  constants: ({ constants }) => constantLines(constants.filter(({ type }) => !type.from)),
  predicates: ({ constants }) => constantLines(constants.filter(({ type }) => type.from)),
} satisfies Record<string, (learned: Learned) => string[]>

export type GrammarFile = keyof typeof WRITERS

/** The entries that a person gave or that training used, or the ontology, as a file that `learn` reads back. */
export function printGrammarFile(saved: SavedParser, kind: GrammarFile): string {
  const kept = saved.entries.filter(({ phrase, count, given }) => phrase !== UNKNOWN && (count > 0 || given))
  const { lexicon, grammar } = restoreParser({ ...saved, entries: kept })
  const entries = lexicon.entries()
  const terms = [...entries.map(({ category }) => category.term), ...saved.constants.map((text) => readTerm(text))]
  return `${WRITERS[kind]({ entries, constants: constantsOf(terms), hierarchy: grammar.hierarchy }).join('\n')}\n`
}
