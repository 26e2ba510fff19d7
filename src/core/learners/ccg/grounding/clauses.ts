import { AND, typeOf, walk, type Term } from '../../../lambda/term.ts'
import { ENTITY, functionType, TRUTH } from '../../../lambda/types.ts'
import { LIMITS } from '../../../limits.ts'
import { cached } from '../../cached.ts'
import { attributeValue } from '../grammar/atoms.ts'
import type { Category } from '../grammar/grammar.ts'
import type { Lexicon } from '../lexicon/lexicon.ts'
import type { Parse, Parser } from '../parser.ts'
import { describe } from './description.ts'

/** A piece of a text that is parsed on its own. */
export interface Clause {
  start: number
  words: string[]
  isCommand: boolean
  /** Those that describe something, best first. */
  parses: Parse[]
}

const PREDICATE = functionType(ENTITY, TRUTH)
const MOST_PARSES = 12
const STOP = /^[\p{Sentence_Terminal};:]+$/u

/** Cuts after a full stop or a BREAK, and before a COMMAND. Leaves out a piece that IGNORE begins. */
function cut(words: string[], lexicon: Lexicon): Omit<Clause, 'parses'>[] {
  const starts = new Set([0])
  const commands = new Set<number>()
  const ignored = new Set<number>()
  let refusedAt = -1
  words.forEach((word, at) => STOP.test(word) && starts.add(at + 1))
  for (const { entry, start } of lexicon.matches(words)) {
    const { text } = entry.category.syntax
    if (text === 'BREAK') starts.add(start + entry.length)
    if (text === 'COMMAND' && start !== refusedAt) commands.add(start)
    if (text !== 'IGNORE') continue
    starts.add(start)
    ignored.add(start)
    refusedAt = start + entry.length
  }
  const clauses: Omit<Clause, 'parses'>[] = []
  words.forEach((word, at) => {
    if (starts.has(at) || commands.has(at) || clauses.at(-1)!.words.length === LIMITS.parsedWords) {
      clauses.push({ start: at, words: [], isCommand: commands.has(at) })
    }
    clauses.at(-1)!.words.push(word)
  })
  return clauses.filter(({ start }) => !ignored.has(start))
}

/** Skipping makes it easy to give one thing two colours, shapes or counts, or to choose from a group of one. */
export function isMuddled(form: Term): boolean {
  let found = false
  walk(form, (part) => {
    if (part.kind !== 'application') return
    if (part.head.kind === 'constant' && part.head.name === 'among' && part.args[1]?.reach === 0) {
      const group = describe(part.args[1])
      found ||= group.kind === 'phrase' && !group.count && !group.isPlural
    }
    if (part.head.hash !== AND.hash) return
    const said = part.args.map((arg) => (arg.kind === 'application' && attributeValue(arg) ? arg.head.hash : arg.hash))
    found ||= new Set(said).size < said.length
  })
  return found
}

const guides = new WeakMap<Category, number>()

const guide = (category: Category): number => cached(guides, category, () => (isMuddled(category.term) ? -Infinity : 0))

function isDescription({ form }: Parse): boolean {
  const { shape } = typeOf(form)
  return shape === PREDICATE || (shape === ENTITY && form.kind === 'application')
}

/** `known` keeps the parses of clauses met before, for as long as the caller likes. */
export function parseClauses(words: string[], parser: Parser, known = new Map<string, Parse[]>()): Clause[] {
  return cut(words, parser.lexicon).map((clause) => {
    const parse = (): Parse[] => parser.parse(clause.words, { guide }).filter(isDescription).slice(0, MOST_PARSES)
    return { ...clause, parses: cached(known, clause.words.join(' '), parse) }
  })
}
