import { expand } from '../../../lambda/reduce.ts'
import { sameTerm, typeOf, walk, type Term } from '../../../lambda/term.ts'
import { ENTITY } from '../../../lambda/types.ts'
import { cached } from '../../cached.ts'
import type { Beam } from '../chart.ts'
import { partsOf } from '../form-features.ts'
import { atomsOf, distinctAtoms, termOfAtom } from '../grammar/atoms.ts'
import type { Category } from '../grammar/grammar.ts'
import { ADJ, functor, N, NP } from '../grammar/syntax.ts'
import type { Parse, Parser } from '../parser.ts'
import type { Lesson } from '../trainer.ts'
import type { Cooccurrence } from './cooccurrence.ts'
import type { Factory } from './factory.ts'
import { makeEntry, SILENCE, type Entry, type Match, type Meaning } from './lexicon.ts'

/** A noun phrase of up to this many atoms may be the meaning of one word, as "everything" is. */
const MAX_ATOMS_IN_A_NAME = 3
/** What may be said with no word: a determiner, and the relation in "texas rivers". */
const SILENT_SYNTAX = [functor(NP, '/', N), functor(ADJ, '/', NP)]
/** Tried in turn. */
const ATTEMPTS: { isLoose: boolean; beam: Beam }[] = [
  { isLoose: false, beam: { width: 3, margin: 5, reach: 7 } },
  { isLoose: true, beam: { width: 4, margin: 8, reach: 12 } },
]
/** The least that a word's claim on an atom may be of the best claim in the sentence. */
const LEAST_SHARE = 0.2
const STRONG_CLAIM = 0.5
/** How many atoms a loose search may give a word that has no claim on them. */
const MOST_UNCLAIMED = 2
/** Co-occurrence ignores word order, so its log-odds count for less than their face value. */
const PRIOR_WEIGHT = 0.7
/** What the beam gains by covering an atom of the gold form with its best entry. */
const COVERAGE = 4

function maybeSilent({ category, atoms }: Meaning): boolean {
  return atoms.length === 1 && SILENT_SYNTAX.includes(category.syntax)
}

/** Both lists are sorted. */
function isSubset(parts: number[], whole: number[]): boolean {
  let at = 0
  for (const part of parts) {
    while (at < whole.length && whole[at] < part) at++
    if (whole[at++] !== part) return false
  }
  return true
}

function contentsOf(category: Category): NonNullable<Category['contents']> {
  return (category.contents ??= {
    sortedParts: partsOf(category.term, true).sort((a, b) => a - b),
    atoms: atomsOf(category.term).map(({ hash }) => hash),
  })
}

/** The terms that a word of this form's sentence might stand for. */
function piecesOf(form: Term, withAttributesApart: boolean): Term[] {
  const atoms = distinctAtoms(form)
  const pieces = atoms.map(termOfAtom)
  const add = (piece: Term): void => {
    if (!pieces.some((other) => sameTerm(other, piece))) pieces.push(piece)
  }
  for (const { head, value } of atoms) if (value && withAttributesApart) [expand(head), value].forEach(add)
  walk(form, (part) => {
    const isName = part.kind === 'application' && part.reach === 0 && typeOf(part) === ENTITY
    if (isName && atomsOf(part).length <= MAX_ATOMS_IN_A_NAME) add(part)
  })
  return pieces
}

export interface GenlexOptions {
  factory: Factory
  cooccurrence: Cooccurrence
  isAllowed: (entry: Entry) => boolean
  /** The user's templates have slots for `color` and `red` apart. */
  withAttributesApart: boolean
}

/** GENLEX: proposes entries from a sentence's gold form, and finds the best derivation of that form. */
export class Genlex {
  private readonly parser: Parser
  private readonly options: GenlexOptions
  private readonly meanings = new Map<Category, Meaning[]>()

  constructor(parser: Parser, options: GenlexOptions) {
    this.parser = parser
    this.options = options
  }

  /** With `persist`, a failure leads to a looser and costlier search. */
  derive({ words, gold: form, isRight }: Lesson, persist: boolean): Parse | undefined {
    const gold = this.parser.grammar.category(NP, form)
    const { sortedParts } = contentsOf(gold)
    const fits = (category: Category): boolean => isSubset(contentsOf(category).sortedParts, sortedParts)
    const { factory, withAttributesApart } = this.options
    const meanings = cached(this.meanings, gold, () =>
      factory.crossProduct(piecesOf(form, withAttributesApart)).filter(({ category }) => fits(category)),
    )
    const known = this.parser.lexicon.matches(words).filter(({ entry }) => fits(entry.category))
    for (const { isLoose, beam } of persist ? ATTEMPTS : ATTEMPTS.slice(0, 1)) {
      const matches = [...known, ...this.propose(words, meanings, isLoose)]
      const gains = this.gains(words, matches)
      const guide = (category: Category): number =>
        fits(category) ? contentsOf(category).atoms.reduce((sum, hash) => sum + (gains.get(hash) ?? 0), 0) : -Infinity
      const parse = this.parser.parse(words, { matches, guide, beam }).find((each) => isRight(each.form))
      if (parse) return parse
    }
    return undefined
  }

  /**
   * New entries that pair the sentence's words, and silence, with these meanings. A word is offered the atoms on which
   * its claim is near the best in the sentence. If `isLoose`, a word with no strong claim on any atom is offered all.
   */
  private propose(words: readonly string[], meanings: Meaning[], isLoose: boolean): Match[] {
    const { cooccurrence, isAllowed } = this.options
    const sources = [...words, SILENCE]
    const atoms = new Map(meanings.flatMap((meaning) => meaning.atoms.map((atom) => [atom.hash, atom])))
    const offers = sources.map(() => new Set<number>())
    const isBusy = sources.map(() => false)
    for (const [hash, atom] of atoms) {
      const chances = sources.map((word) => cooccurrence.chance(word, atom))
      const least = LEAST_SHARE * Math.max(...chances)
      chances.forEach((chance, at) => {
        if (chance >= least) offers[at].add(hash)
        isBusy[at] ||= chance > STRONG_CLAIM && at < words.length
      })
    }
    const matches: Match[] = []
    sources.forEach((word, start) => {
      const offer = offers[start]
      const takesAny = isLoose && !isBusy[start]
      if (!takesAny && offer.size === 0) return
      for (const meaning of meanings) {
        const unoffered = meaning.atoms.reduce((count, { hash }) => count + (offer.has(hash) ? 0 : 1), 0)
        if (unoffered > (takesAny ? MOST_UNCLAIMED : 0) || (word === SILENCE && !maybeSilent(meaning))) continue
        if (this.parser.lexicon.find(word, meaning.category)) continue
        const entry = makeEntry(word, meaning, this.prior(word, meaning))
        if (isAllowed(entry)) matches.push({ entry, start })
      }
    })
    return matches
  }

  private prior(word: string, meaning: Meaning): number {
    const sibling = this.parser.lexicon.of(word).find(({ sense }) => sense === meaning.sense)
    const odds = this.options.cooccurrence.logOdds(word, meaning.atoms) * PRIOR_WEIGHT
    return sibling ? sibling.prior : word === SILENCE ? Math.min(odds, 0) : odds
  }

  /** Every derivation of the form has the same atoms, so a gain for each atom steers the beam and favours none of them. */
  private gains(words: readonly string[], matches: Match[]): Map<number, number> {
    const scores = this.parser.scores(words)
    const gains = new Map<number, number>()
    for (const { entry, start } of matches) {
      let score = scores.entry(entry, start)
      for (let at = start; at < start + entry.length; at++) if (scores.skip(at) > -Infinity) score -= scores.skip(at)
      const gain = Math.max(0, COVERAGE - score / entry.atoms.length)
      for (const { hash } of entry.atoms) gains.set(hash, Math.min(gain, gains.get(hash) ?? gain))
    }
    return gains
  }
}
