import { z } from 'zod'
import { Hierarchy, readType } from '../../lambda/types.ts'
import { LIMITS } from '../../limits.ts'
import { quote } from '../../text/quote.ts'
import { checkSaved } from '../refusals.ts'
import { Grammar, printCategory } from './grammar/grammar.ts'
import { readCategory } from './lexicon/files.ts'
import { makeEntry, meaningOf, type Entry } from './lexicon/lexicon.ts'
import { Parser } from './parser.ts'
import { grammarFilesSchema } from './sources.ts'
import { WEIGHT_COUNT } from './weights.ts'

/** Bounded, so that sums stay finite. */
export const weight = z.number().min(-LIMITS.magnitude).max(LIMITS.magnitude)
export const count = weight.nonnegative()
const typeName = z.string().regex(/^[^<>,*+:\s]{1,500}$/)

export const savedSchema = z.object({
  version: z.literal(1),
  /** Each type with its parents. */
  types: z.array(z.tuple([typeName, z.array(typeName)])),
  /** Those of the training forms, each as `name:type`. */
  constants: z.array(z.string()),
  entries: z.array(z.object({ phrase: z.string(), category: z.string(), prior: weight, given: z.boolean(), count })),
  unskippable: z.array(z.string()),
  /** Each place in the table of hashed features that holds a weight, with the weight. */
  weights: z.array(z.tuple([z.int().min(0).lt(WEIGHT_COUNT), weight])),
  /** Each word with how often it was seen, and how often it was skipped and used in good parses. */
  words: z.array(z.tuple([z.string(), count, count, count])),
  rules: z.array(z.object({ left: z.string(), right: z.array(z.string()), probability: z.number() })),
  sentences: z.object({ used: count, skipped: count }),
  files: grammarFilesSchema.optional(),
})

export type SavedParser = z.infer<typeof savedSchema>

export const checkParser = (saved: unknown): SavedParser => checkSaved('ccg', savedSchema, saved)

type ParserFields = Pick<SavedParser, 'types' | 'entries' | 'unskippable' | 'weights'>

export function saveParser(parser: Parser, countOf: (phrase: string, category: number) => number): ParserFields {
  const weights: [number, number][] = []
  const { values } = parser.weights
  for (let index = 0; index < values.length; index++) {
    if (values[index] !== 0) weights.push([index, Math.round(values[index] * 1e4) / 1e4 + 0])
  }
  return {
    types: [...parser.grammar.hierarchy.parents].map(([type, parents]) => [type.text, parents.map(({ text }) => text)]),
    entries: parser.lexicon.entries().map(({ phrase, category, prior, given }) => ({
      phrase,
      category: printCategory(category),
      prior,
      given,
      count: countOf(phrase, category.id),
    })),
    unskippable: [...parser.lexicon.unskippable],
    weights,
  }
}

export function restoreParser(
  { types, entries, unskippable, weights }: ParserFields,
  onEntry?: (entry: Entry, count: number) => void,
): Parser {
  const hierarchy = new Hierarchy()
  for (const [type, parents] of types) {
    hierarchy.add(readType(type)!)
    for (const parent of parents) hierarchy.add(readType(type)!, readType(parent))
  }
  const parser = new Parser(new Grammar(hierarchy))
  for (const { phrase, category, prior, given, count } of entries) {
    const place = { name: `This ccg model is damaged in its entry for ${quote(phrase)}`, column: 1 }
    const { syntax, term } = readCategory({ text: category, place }, {})
    const entry = makeEntry(phrase, meaningOf(parser.grammar.category(syntax, term)), prior, given)
    parser.lexicon.add(entry)
    onEntry?.(entry, count)
  }
  for (const word of unskippable) parser.lexicon.unskippable.add(word)
  for (const [index, value] of weights) parser.weights.values[index] = value
  return parser
}
