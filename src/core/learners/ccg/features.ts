import { hashText, mix } from '../../lambda/hash.ts'
import { AND, typeOf, type Term } from '../../lambda/term.ts'
import type { Item } from './chart.ts'
import type { Rule } from './grammar/rules.ts'
import type { Entry } from './lexicon/lexicon.ts'

const mix3 = (kind: number, a: number, b: number): number => mix(mix(kind, a), b)

function outermost(term: Term): number {
  if (term.kind === 'lambda') return outermost(term.body)
  if (term.kind !== 'application') return 0
  return term.head.hash === AND.hash ? 1 : term.head.hash
}

/**
 * The features of each step of a derivation of one sentence. The first number of each keeps its kind apart, and is part
 * of the model file's format.
 */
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
      mix3(11, given ? 1 : 0, Math.min(length, 3)),
    ]
    for (const { hash } of atoms) features.push(mix3(15, hash, this.word(start)))
    return features
  }

  skip(at: number): number[] {
    const word = this.word(at)
    const features = [20, mix(21, word), mix3(22, word, this.word(at - 1)), mix3(23, word, this.word(at + 1))]
    // What has been said can make the rest beside the point.
    for (let before = 0; before < at; before++) features.push(mix(24, this.hashes[before]))
    return features
  }

  rule({ hash }: Rule, split: number): number[] {
    return [mix(30, hash), mix3(31, hash, this.word(split)), mix3(32, hash, this.word(split - 1))]
  }

  /** How the whole form goes with the sentence. */
  root({ category: { syntax, term } }: Item): number[] {
    const top = mix(typeOf(term).hash, outermost(term))
    const opening = mix(this.word(0), this.word(1))
    return [mix(40, syntax.hash), mix(41, top), mix3(42, top, this.word(0)), mix3(43, top, opening)]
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
