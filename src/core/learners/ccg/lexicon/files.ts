import { readExpressions, type Expression } from '../../../lambda/brackets.ts'
import type { Ontology } from '../../../lambda/ontology.ts'
import { faultAt, linesOf, requireShort, slice, type Line } from '../../../lambda/place.ts'
import { readTerm, termOf } from '../../../lambda/read.ts'
import { AND, OR, type Term } from '../../../lambda/term.ts'
import { Hierarchy, readType, TRUTH, type Type } from '../../../lambda/types.ts'
import { LIMITS } from '../../../limits.ts'
import { tokenize } from '../../../text/tokenize.ts'
import type { SourceText } from '../../learner.ts'
import { COORDINATOR, readSyntax, type Syntax } from '../grammar/syntax.ts'
import type { Template } from '../grammar/templates.ts'

export interface WrittenEntry {
  phrase: string
  syntax: Syntax
  term: Term
}

export interface Lexeme {
  phrase: string
  constants: Term[]
}

/** What lexicon files hold. One file may mix the three kinds of line. */
export interface Seeds {
  entries: WrittenEntry[]
  lexemes: Lexeme[]
  templates: Template[]
}

/** A file's items, whether or not one pair of brackets surrounds them. */
function itemsOf(file: SourceText): { source: Line; items: Expression[] } {
  const lines = linesOf(file)
  const source = { text: lines.map((line) => line.text).join('\n'), place: lines[0].place }
  const items = readExpressions(source)
  return { source, items: items.length === 1 && items[0].items ? items[0].items : items }
}

/** Items are `type` or `(type parent)`. */
export function readTypes(file: SourceText): Hierarchy {
  const { source, items } = itemsOf(file)
  const hierarchy = new Hierarchy()
  for (const item of items) {
    const types = (item.items ?? [item]).map((part) => (part.items ? undefined : readType(part.atom)))
    const [type, parent] = types
    if (!type || types.length > 2 || types.some((each) => !each || each.from) || parent === TRUTH) {
      throw faultAt(source, item.at, 'this is no kind of entity. Write a name, or (name parent).')
    }
    if (type !== TRUTH) hierarchy.add(type, parent)
    if (hierarchy.parents.size > LIMITS.types)
      throw faultAt(source, item.at, `a file may name at most ${LIMITS.types} types. Remove some.`)
  }
  return hierarchy
}

/** A constants or predicates file: items are `name:type`. */
export function readConstants(file: SourceText, hierarchy?: Hierarchy): string[] {
  const { source, items } = itemsOf(file)
  return items.map((item) => {
    if (item.items) throw faultAt(source, item.at, 'this is no constant. Write one like red:color, with no brackets.')
    termOf(item, source, { hierarchy })
    return item.atom
  })
}

export function phraseOf(text: string): string {
  return tokenize(text)
    .map((token) => token.key)
    .join(' ')
}

const COORDINATORS = new Map([
  ['conj:c', AND],
  ['disj:c', OR],
])

/** `SYNTAX : form` */
export function readCategory(line: Line, ontology: Ontology, slots?: Type[]): { syntax: Syntax; term: Term } {
  const colon = line.text.indexOf(':')
  const syntax = colon < 0 ? undefined : readSyntax(line.text.slice(0, colon))
  if (!syntax) {
    throw faultAt(line, Math.max(0, line.text.search(/\S/)), 'this is no category. Write one like NP/N : FORM.')
  }
  const form = slice(line, colon + 1)
  const coordinator = syntax === COORDINATOR && !slots?.length ? COORDINATORS.get(form.text.trim()) : undefined
  return { syntax, term: coordinator ?? readTerm(form, ontology, slots) }
}

/** The items of a list, split at the commas that are outside any type. */
function listItems(list: Line): Line[] {
  const items: Line[] = []
  let start = 0
  for (const { index } of list.text.matchAll(/,|$/g)) {
    const item = slice(list, start, index)
    const type = item.text.slice(item.text.lastIndexOf(':') + 1)
    if (index < list.text.length && type.split('<').length > type.split('>').length) continue
    if (item.text.trim()) items.push(item)
    start = index + 1
  }
  return items
}

export function readConstantList(list: Line, ontology: Ontology): Term[] {
  return listItems(list).map((item) => readTerm(item, ontology))
}

function readSlot(item: Line): Type {
  const type = readType(item.text.slice(item.text.lastIndexOf(':') + 1).trim())
  if (!type) throw faultAt(item, 0, 'this slot has no valid type. Write it like #0<e,t>:<e,t>.')
  return type
}

/** SPF closes one bracket at the end of an entry by itself, and its own seed lexicon relies on that. */
function withLastBracket(category: Line): Line {
  const isOneShort = category.text.split('(').length === category.text.split(')').length + 1
  return isOneShort && category.text.endsWith(')))') ? { ...category, text: `${category.text})` } : category
}

/** SPF's `words :- SYNTAX : form`, the paper's `[words]=[constants]`, and its `[slots]-->SYNTAX : form`. */
export function readSeeds(files: SourceText[], ontology: Ontology): Seeds {
  const seeds: Seeds = { entries: [], lexemes: [], templates: [] }
  for (const line of files.flatMap(linesOf)) {
    if (!line.text) continue
    requireShort(line)
    const template = /^\s*\[([^\]]*)\]\s*-->/d.exec(line.text)
    const lexeme = /^\s*\[(.*)\]\s*=\s*\[(.*)\]$/d.exec(line.text)
    const arrow = line.text.lastIndexOf(':-')
    if (template) {
      const slots = listItems(slice(line, ...template.indices![1]!)).map(readSlot)
      seeds.templates.push({ slots, ...readCategory(slice(line, template[0].length), ontology, slots) })
    } else if (lexeme) {
      const constants = readConstantList(slice(line, ...lexeme.indices![2]!), ontology)
      seeds.lexemes.push({ phrase: phraseOf(lexeme[1].replace(/(?<=\S),\s+(?=\S)/g, ' ')), constants })
    } else if (arrow >= 0) {
      const category = readCategory(withLastBracket(slice(line, arrow + 2)), ontology)
      seeds.entries.push({ phrase: phraseOf(line.text.slice(0, arrow)), ...category })
    } else {
      const kinds = '"words :- SYNTAX : form", "[words]=[constants]" or "[slots]-->SYNTAX : form"'
      throw faultAt(line, 0, `this is no lexicon line. Write ${kinds}.`)
    }
  }
  return seeds
}
