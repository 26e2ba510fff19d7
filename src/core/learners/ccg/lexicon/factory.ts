import { mix } from '../../../lambda/hash.ts'
import { apply } from '../../../lambda/reduce.ts'
import { sameTerm, typeOf, unordered, type Term } from '../../../lambda/term.ts'
import type { Type } from '../../../lambda/types.ts'
import { distinctAtoms, termOfAtom } from '../grammar/atoms.ts'
import type { Grammar } from '../grammar/grammar.ts'
import { BUILT_IN_TEMPLATES, inducedTemplates, type Template } from '../grammar/templates.ts'
import { readSeeds } from './files.ts'
import { meaningOf, type Meaning } from './lexicon.ts'

/** The ways to fill a template grow with the power of its slots. No real form comes near this many. */
const MOST_FILLINGS = 20_000

const builtIn = readSeeds([{ name: 'built-in templates', text: BUILT_IN_TEMPLATES }], {}).templates

/** Puts a lexeme's terms into every template that has slots for them. */
export class Factory {
  private readonly grammar: Grammar
  private readonly templates: Template[]
  private readonly made = new Map<number, { fillers: Term[]; meanings: Meaning[] }>()
  /** The other meanings that each one's terms can have. */
  private readonly siblings = new Map<Meaning, Meaning[]>()

  /** `given` are the user's templates, which are used beside the built-in ones. */
  constructor(grammar: Grammar, given: Template[]) {
    this.grammar = grammar
    this.templates = [...given, ...builtIn]
  }

  meanings(fillers: Term[]): Meaning[] {
    const key = fillers.reduce((hash, filler) => mix(hash, filler.hash), 0)
    const known = this.made.get(key)
    if (known?.fillers.every((filler, at) => sameTerm(filler, fillers[at]))) return known.meanings
    const meanings = this.templatesFor(fillers.map(typeOf))
      .map(({ syntax, term }) => meaningOf(this.grammar.category(syntax, apply(term, fillers))))
      // Where the order of arguments means nothing, one order is enough.
      .filter(({ category: { term } }) => this.grammar.isWellTyped(term) && sameTerm(term, unordered(term)))
    this.made.set(key, { fillers, meanings })
    for (const meaning of meanings) if (!this.siblings.has(meaning)) this.siblings.set(meaning, meanings)
    return meanings
  }

  /** The meaning, and the same atoms in every other template: what makes the lexicon a factored one. */
  variants(meaning: Meaning): Meaning[] {
    const fillers = distinctAtoms(meaning.category.term).map(termOfAtom)
    const others = this.siblings.get(meaningOf(meaning.category)) ?? (fillers.length ? this.meanings(fillers) : [])
    return [meaning, ...others.filter(({ sense }) => sense === meaning.sense)]
  }

  /** The cross product of the templates with `terms`, no term twice in one template. */
  crossProduct(terms: Term[]): Meaning[] {
    const types = terms.map(typeOf)
    const meanings = new Set(terms.flatMap((term) => this.meanings([term])))
    let tries = MOST_FILLINGS
    const fill = (slots: Type[], fillers: Term[]): void => {
      if (tries-- <= 0) return
      if (fillers.length === slots.length) return this.meanings(fillers).forEach((meaning) => meanings.add(meaning))
      terms.forEach((term, at) => {
        if (this.fits(types[at], slots[fillers.length]) && !fillers.includes(term)) fill(slots, [...fillers, term])
      })
    }
    for (const { slots } of this.templates) if (slots.length > 1) fill(slots, [])
    return [...meanings]
  }

  private fits(type: Type, slot: Type): boolean {
    return slot === type.shape || this.grammar.hierarchy.fits(type, slot)
  }

  private templatesFor(types: Type[]): Template[] {
    const fitting = this.templates.filter(
      ({ slots }) => slots.length === types.length && slots.every((slot, at) => this.fits(types[at], slot)),
    )
    return fitting.length === 0 && types.length === 1 ? inducedTemplates(types[0].shape) : fitting
  }
}
