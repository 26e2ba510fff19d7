import { hashText, mix } from '../../lambda/hash.ts'
import { AND, typeOf, type Term } from '../../lambda/term.ts'
import type { Item } from './chart.ts'
import { atomsOf } from './grammar/atoms.ts'
import type { Rule } from './grammar/rules.ts'
import type { Entry } from './lexicon/lexicon.ts'

const mix3 = (kind: number, a: number, b: number): number => mix(mix(kind, a), b)

function outermost(term: Term): number {
  if (term.kind === 'lambda') return outermost(term.body)
  if (term.kind !== 'application') return 0
  return term.head.hash === AND.hash || term.args.length < 1 ? 1 : term.head.hash
}

const BAG = 0
const F1 = 0
const F2 = 0
const F3 = 1
const F4 = 0
const F5 = 1
/** The features of each step of a derivation of one sentence. The first number of each keeps its kind apart. */
export class SentenceFeatures {
  private readonly hashes: number[]

  constructor(words: readonly string[]) {
    this.hashes = words.map(hashText)
  }

  private word(at: number): number {
    return at >= 0 && at < this.hashes.length ? this.hashes[at] : 0
  }

  entry({ lexeme, sense, template, length, category, given, atoms }: Entry, start: number): number[] {
    const before = this.word(start - 1)
    const after = this.word(start + length)
    // Names are too many to learn one by one, so their neighbours speak for their type.
    const { term } = category
    const kind = term.kind === 'constant' ? term.type.hash : sense
    const features = [
      mix(1, lexeme),
      mix(2, template),
      mix3(3, lexeme, template),
      mix3(4, kind, template),
      mix3(5, template, before),
      mix3(6, template, after),
      mix3(7, kind, before),
      mix3(8, kind, after),
      mix3(9, lexeme, before),
      mix3(10, lexeme, after),
      mix3(11, given ? 1 : 0, Math.min(length, 3)),
    ]
    if (F1) for (const word of this.hashes) features.push(mix3(12, kind, word))
    if (F2) features.push(mix3(13, kind, this.word(start - 2)), mix3(14, kind, this.word(start + length + 1)))
    if (F4) for (const { hash } of atoms) features.push(mix3(15, hash, this.word(start)))
    if (!F5) features.splice(8, 2)
    return features
  }

  skip(at: number): number[] {
    const word = this.word(at)
    const features = [20, mix(21, word), mix3(22, word, this.word(at - 1)), mix3(23, word, this.word(at + 1))]
    if (F3) for (let before = 0; before < at; before++) features.push(mix(24, this.hashes[before]))
    return features
  }

  rule({ hash }: Rule, split: number): number[] {
    return [mix(30, hash), mix3(31, hash, this.word(split)), mix3(32, hash, this.word(split - 1))]
  }

  /** How the whole form goes with the sentence. */
  root({ category: { syntax, term } }: Item): number[] {
    const top = mix(typeOf(term).hash, outermost(term))
    const opening = mix(this.word(0), this.word(1))
    const features = [mix(40, syntax.hash), mix(41, top), mix3(42, top, this.word(0)), mix3(43, top, opening)]
    if (BAG)
      for (const atom of atomsOf(term))
        if (atom.head.type.from) for (const word of this.hashes) features.push(mix3(44, atom.head.hash, word))
    return features
  }

  /** Everything but the features of the form itself. */
  derivation(root: Item): number[] {
    const features = this.root(root)
    const skips = (from: number, to: number): void => {
      for (let at = from; at < to; at++) features.push(...this.skip(at))
    }
    const visit = ({ entry, rule, left, right, start, end }: Item): void => {
      if (entry) {
        features.push(...this.entry(entry, start))
        skips(start + entry.length, end)
      } else {
        features.push(...this.rule(rule!, right!.start))
        visit(left!)
        visit(right!)
      }
    }
    skips(0, root.start)
    visit(root)
    return features
  }
}
