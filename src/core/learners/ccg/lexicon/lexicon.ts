import { hashText, mix } from '../../../lambda/hash.ts'
import { atomsOf, skeletonOf, type Atom } from '../grammar/atoms.ts'
import type { Category } from '../grammar/grammar.ts'

/** The phrase of an entry that needs no word, such as the determiner of a bare noun. */
export const SILENCE = ''

/** Stands for any word that training never saw. No text is split into this token. */
export const UNKNOWN = '<unknown>'

/** A category, factored: which atoms it brings, and the template that arranges them. */
export interface Meaning {
  category: Category
  atoms: Atom[]
  /** A hash of the atoms alone. With a phrase, it makes a lexeme. */
  sense: number
  /** A hash of everything but the atoms. */
  template: number
}

export interface Entry extends Meaning {
  /** Word keys, joined by spaces. */
  phrase: string
  length: number
  lexeme: number
  /** The log-odds of this entry against skipping its words, before any weight is learned. */
  prior: number
  /** Written by a person, so never pruned. */
  given: boolean
}

const meanings = new WeakMap<Category, Meaning>()

export function meaningOf(category: Category): Meaning {
  let meaning = meanings.get(category)
  if (!meaning) {
    const atoms = atomsOf(category.term)
    const template = mix(category.syntax.hash, skeletonOf(category.term))
    const hashes = atoms.map((atom) => atom.hash).sort((a, b) => a - b)
    meaning = { category, atoms, sense: atoms.length ? hashes.reduce(mix, 0) : template, template }
    meanings.set(category, meaning)
  }
  return meaning
}

export function makeEntry(phrase: string, meaning: Meaning, prior: number, given = false): Entry {
  const { category, atoms, sense, template } = meaning
  const length = phrase === SILENCE ? 0 : phrase.split(' ').length
  return { category, atoms, sense, template, phrase, length, lexeme: mix(hashText(phrase), sense), prior, given }
}

/** An entry at a place in a sentence. */
export interface Match {
  entry: Entry
  start: number
}

export class Lexicon {
  private readonly byPhrase = new Map<string, Entry[]>()
  private readonly prefixes = new Set<string>()
  /** Words that a ruling keeps from being skipped. */
  readonly unskippable = new Set<string>()

  entries(): Entry[] {
    return [...this.byPhrase.values()].flat()
  }

  of(phrase: string): readonly Entry[] {
    return this.byPhrase.get(phrase) ?? []
  }

  find(phrase: string, category: Category): Entry | undefined {
    return this.of(phrase).find((entry) => entry.category === category)
  }

  /** Does nothing if the phrase already has this category. */
  add(entry: Entry): void {
    const { phrase } = entry
    if (this.find(phrase, entry.category)) return
    this.byPhrase.set(phrase, [...this.of(phrase), entry])
    for (let end = phrase.indexOf(' '); end > 0; end = phrase.indexOf(' ', end + 1)) {
      this.prefixes.add(phrase.slice(0, end))
    }
  }

  keep(isKept: (entry: Entry) => boolean): void {
    for (const [phrase, entries] of this.byPhrase) this.byPhrase.set(phrase, entries.filter(isKept))
  }

  /** Every entry whose phrase is in the sentence, and the silent ones. */
  matches(words: readonly string[]): Match[] {
    const matches = this.of(SILENCE).map((entry) => ({ entry, start: 0 }))
    for (let start = 0; start < words.length; start++) {
      for (let end = start + 1, phrase = words[start]; ; phrase += ` ${words[end++]}`) {
        for (const entry of this.of(phrase)) matches.push({ entry, start })
        if (end === words.length || !this.prefixes.has(phrase)) break
      }
    }
    return matches
  }
}
