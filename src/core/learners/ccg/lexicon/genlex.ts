import { expand } from '../../../lambda/reduce.ts'
import { sameTerm, typeOf, walk, type Term } from '../../../lambda/term.ts'
import { ENTITY } from '../../../lambda/types.ts'
import type { Beam } from '../chart.ts'
import { partsOf } from '../form-features.ts'
import { atomsOf, distinctAtoms, termOfAtom } from '../grammar/atoms.ts'
import type { Category } from '../grammar/grammar.ts'
import { ADJ, functor, N, NP } from '../grammar/syntax.ts'
import type { Parse, Parser } from '../parser.ts'
import type { Cooccurrence } from './cooccurrence.ts'
import type { Factory } from './factory.ts'
import { makeEntry, SILENCE, type Entry, type Match, type Meaning } from './lexicon.ts'

/** A noun phrase of up to this many atoms may be the meaning of one word, as "everything" is. */
const MAX_ATOMS_IN_A_NAME = 3
/** What may be said with no word: a determiner, and the relation in "texas rivers". */
const SILENT_SYNTAX = [functor(NP, '/', N), functor(ADJ, '/', NP)]
const SH = 0.15
const GW = 6
const GW2 = 12
const PS = 1
/** Tried in turn. `share` is the least that a word's claim on an atom may be of the best claim in the sentence. */
const ATTEMPTS: { share: number; beam: Beam }[] = [
  { share: SH, beam: { width: GW, margin: 8, reach: 12 } },
  { share: 0, beam: { width: GW2, margin: 16, reach: 20 } },
]
/** What the beam gains by covering an atom of the gold form with its best entry. */
const COVERAGE = 4

/** Both lists are sorted. */
function isSubset(parts: Int32Array, whole: Int32Array): boolean {
  let at = 0
  for (const part of parts) {
    while (at < whole.length && whole[at] < part) at++
    if (whole[at++] !== part) return false
  }
  return true
}

const sortedParts = (term: Term): Int32Array => Int32Array.from(partsOf(term, true)).sort()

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
  private readonly parts = new Map<Category, Int32Array>()
  private readonly meanings = new Map<Category, Meaning[]>()

  constructor(parser: Parser, options: GenlexOptions) {
    this.parser = parser
    this.options = options
  }

  derive(words: readonly string[], form: Term, attempts = ATTEMPTS.length): Parse | undefined {
    const gold = this.parser.grammar.category(NP, form)
    const fits = (category: Category): boolean => isSubset(this.partsOf(category), this.partsOf(gold))
    if (!this.meanings.has(gold)) {
      const all = this.options.factory.crossProduct(piecesOf(form, this.options.withAttributesApart))
      this.meanings.set(
        gold,
        all.filter(({ category }) => fits(category)),
      )
    }
    const known = this.parser.lexicon.matches(words).filter(({ entry }) => fits(entry.category))
    for (const { share, beam } of ATTEMPTS.slice(0, attempts)) {
      const matches = [...known, ...this.propose(words, this.meanings.get(gold)!, share)]
      const gains = this.gains(words, matches)
      const guide = (category: Category): number =>
        fits(category) ? atomsOf(category.term).reduce((sum, { hash }) => sum + (gains.get(hash) ?? 0), 0) : -Infinity
      const parse = this.parser.parse(words, { matches, guide, beam }).find((each) => sameTerm(each.form, form))
      if (parse) return parse
    }
    return undefined
  }

  /** New entries that pair the sentence's words, and silence, with these meanings. */
  propose(words: readonly string[], meanings: Meaning[], share: number): Match[] {
    const { cooccurrence, isAllowed } = this.options
    const sources = [...words, SILENCE]
    const claimants = new Map<number, boolean[]>()
    const matches: Match[] = []
    for (const meaning of meanings) {
      const claims = meaning.atoms.map((atom) => {
        if (!claimants.has(atom.hash)) {
          const chances = sources.map((word) => cooccurrence.chance(word, atom))
          const least = share * Math.max(...chances)
          claimants.set(
            atom.hash,
            chances.map((chance) => chance >= least),
          )
        }
        return claimants.get(atom.hash)!
      })
      sources.forEach((word, start) => {
        const mayMean =
          word === SILENCE
            ? SILENT_SYNTAX.includes(meaning.category.syntax) && claims.length === 1
            : claims.every((claim) => claim[start])
        if (!mayMean || this.parser.lexicon.find(word, meaning.category)) return
        const entry = makeEntry(word, meaning, this.prior(word, meaning))
        if (isAllowed(entry)) matches.push({ entry, start })
      })
    }
    return matches
  }

  private prior(word: string, meaning: Meaning): number {
    const sibling = this.parser.lexicon.of(word).find(({ sense }) => sense === meaning.sense)
    const odds = this.options.cooccurrence.logOdds(word, meaning.atoms) * PS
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

  private partsOf(category: Category): Int32Array {
    let parts = this.parts.get(category)
    if (!parts) this.parts.set(category, (parts = sortedParts(category.term)))
    return parts
  }
}
