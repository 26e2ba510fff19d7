import type { Ontology } from '../../../lambda/ontology.ts'
import { faultAt } from '../../../lambda/place.ts'
import { readTerm } from '../../../lambda/read.ts'
import { quote } from '../../../text/quote.ts'
import { apply } from '../../../lambda/reduce.ts'
import { typeOf, type Term } from '../../../lambda/term.ts'
import { ENTITY } from '../../../lambda/types.ts'
import type { WordRuling } from '../../learner.ts'
import { attributeValue } from '../grammar/atoms.ts'
import { NP } from '../grammar/syntax.ts'
import type { Parser } from '../parser.ts'
import type { Factory } from './factory.ts'
import { phraseOf, readCategory, readConstantList, type Seeds } from './files.ts'
import { makeEntry, meaningOf, type Entry, type Meaning } from './lexicon.ts'

/** The meaning, in rulings and reports, of a word that is skipped. */
export const NO_MEANING = 'function'

const NO_CATEGORY = `this is no meaning. Write one like "N : (lambda $0:e (mug:<e,t> $0))", or "${NO_MEANING}".`
const NO_TEMPLATE = 'no template takes these constants. Write a whole category, as SYNTAX : FORM.'

const SEED_PRIOR = 1.5
/** An entry with no atoms does what skipping does, so it starts a little behind. */
const IDLE_SEED_PRIOR = -1
const PINNED_PRIOR = 6

function seedPrior(phrase: string, { atoms }: Meaning): number {
  return atoms.length ? SEED_PRIOR * phrase.split(' ').length : IDLE_SEED_PRIOR
}

/** `[color, red]` as the one predicate that the built-in templates take. */
function withAttributesJoined(constants: Term[]): Term[] {
  const joined: Term[] = []
  for (const term of constants) {
    const last = joined.at(-1)
    const applied = last && typeOf(last).shape.from === typeOf(term).shape ? apply(last, [term]) : undefined
    const isAttribute =
      applied?.kind === 'lambda' && applied.body.kind === 'application' && attributeValue(applied.body)
    if (isAttribute) joined[joined.length - 1] = applied
    else joined.push(term)
  }
  return joined
}

function lexemeMeanings(factory: Factory, constants: Term[]): Meaning[] {
  const joined = withAttributesJoined(constants)
  if (joined.length === constants.length) return factory.meanings(constants)
  const meanings = factory.meanings(joined)
  // Apart, they also fit templates in which they are no attribute.
  return [...meanings, ...factory.meanings(constants).filter(({ atoms }) => atoms.length === joined.length)]
}

/** Puts the user's entries and lexemes in the lexicon. Entries also lend their atoms to the templates. */
export function plantSeeds({ lexicon, grammar }: Parser, factory: Factory, seeds: Seeds): void {
  const plant = (phrase: string, meanings: Meaning[], given: boolean): void => {
    for (const meaning of meanings) lexicon.add(makeEntry(phrase, meaning, seedPrior(phrase, meaning), given))
  }
  const written = seeds.entries.map(({ phrase, syntax, term }) => ({
    phrase,
    meaning: meaningOf(grammar.category(syntax, term)),
  }))
  for (const { phrase, meaning } of written) plant(phrase, [meaning], true)
  for (const { phrase, constants } of seeds.lexemes) plant(phrase, lexemeMeanings(factory, constants), true)
  for (const { phrase, meaning } of written) plant(phrase, factory.variants(meaning), false)
}

/** An entity of the ontology that no seed names can still be called by its constant: `death_valley:lo`, `dover_de:c`. */
export function plantNames({ lexicon, grammar }: Parser, { constants = new Set() }: Ontology): void {
  const named = new Set(lexicon.entries().flatMap(({ atoms }) => atoms.map(({ hash }) => hash)))
  for (const text of constants) {
    const term = readTerm(text)
    if (term.kind !== 'constant' || term.type.shape !== ENTITY || named.has(term.hash)) continue
    const meaning = meaningOf(grammar.category(NP, term))
    const parts = term.name.split('_')
    for (const name of [parts, parts.slice(0, -1)]) {
      const phrase = phraseOf(name.join(' '))
      if (phrase) lexicon.add(makeEntry(phrase, meaning, name === parts ? seedPrior(phrase, meaning) : 0))
    }
  }
}

/**
 * A ruling is about a lexeme, in whatever template. A pinned word has only the meanings pinned to it.
 * Applies the rulings to the lexicon, and returns the test that later entries must pass.
 */
export function applyRulings(
  { lexicon, grammar }: Parser,
  factory: Factory,
  rulings: WordRuling[],
  ontology: Ontology,
): (entry: Entry) => boolean {
  const forbidden = new Set<number>()
  const pinned = new Map<string, Entry[]>()
  const skippable = new Set<string>()
  for (const { word, meaning, verdict } of rulings) {
    const phrase = phraseOf(word)
    const line = { text: meaning, place: { name: `The ruling on ${quote(word)}`, column: 1 } }
    if (meaning !== NO_MEANING && !meaning.includes(':')) throw faultAt(line, 0, NO_CATEGORY)
    const category = /^[^:]*\s:|^[^:]*:\s/.test(meaning) ? readCategory(line, ontology) : undefined
    const meanings = category
      ? factory.variants(meaningOf(grammar.category(category.syntax, category.term)))
      : meaning === NO_MEANING
        ? []
        : lexemeMeanings(factory, readConstantList(line, ontology))
    if (meaning !== NO_MEANING && meanings.length === 0) throw faultAt(line, 0, NO_TEMPLATE)
    const entries = meanings.map((each, at) => makeEntry(phrase, each, PINNED_PRIOR, !category || at === 0))
    if (verdict === 'pin') pinned.set(phrase, [...(pinned.get(phrase) ?? []), ...entries])
    else for (const entry of entries) forbidden.add(entry.lexeme)
    if (meaning === NO_MEANING && verdict === 'pin') skippable.add(phrase)
    else if (meaning === NO_MEANING || verdict === 'pin') lexicon.unskippable.add(phrase)
  }
  for (const phrase of skippable) lexicon.unskippable.delete(phrase)
  lexicon.keep(({ phrase, lexeme }) => !pinned.has(phrase) && !forbidden.has(lexeme))
  for (const entry of [...pinned.values()].flat()) lexicon.add(entry)
  return ({ phrase, lexeme }) => pinned.get(phrase)?.some((entry) => entry.lexeme === lexeme) ?? !forbidden.has(lexeme)
}
