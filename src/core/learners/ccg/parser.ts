import { sameTerm, type Term } from '../../lambda/term.ts'
import { fillChart, type Beam, type Item, type Scores } from './chart.ts'
import { SentenceFeatures } from './features.ts'
import { formFeatures } from './form-features.ts'
import type { Category, Grammar } from './grammar/grammar.ts'
import type { Rule } from './grammar/rules.ts'
import { COORDINATOR } from './grammar/syntax.ts'
import { Lexicon, type Match } from './lexicon/lexicon.ts'
import { softmax } from './softmax.ts'
import { Weights } from './weights.ts'

/** A logical form with its best derivation. */
export interface Parse {
  form: Term
  score: number
  /** Among the parses of the same list. */
  probability: number
  root: Item
}

export interface Search {
  beam?: Beam
  /** In place of the lexicon's own. */
  matches?: Match[]
  /** Steers the beam, and leaves the parses' scores alone. -Infinity keeps a category out of the chart. */
  guide?: (category: Category) => number
}

const BEAM: Beam = { width: 6, margin: 6, reach: 12 }

/** The best parse of each distinct form, best first, with probabilities. */
export function ranked(parses: Parse[]): Parse[] {
  const distinct: Parse[] = []
  for (const parse of parses.toSorted((a, b) => b.score - a.score)) {
    if (!distinct.some(({ form }) => form.hash === parse.form.hash && sameTerm(form, parse.form))) distinct.push(parse)
  }
  const probabilities = softmax(distinct.map(({ score }) => score))
  return distinct.map((parse, at) => ({ ...parse, probability: probabilities[at] }))
}

/** A log-linear CCG: a grammar, a lexicon and weights. */
export class Parser {
  readonly grammar: Grammar
  readonly lexicon = new Lexicon()
  readonly weights = new Weights()

  constructor(grammar: Grammar) {
    this.grammar = grammar
  }

  /** `words` are token keys. */
  parse(words: readonly string[], { beam = BEAM, matches = this.lexicon.matches(words), guide }: Search = {}): Parse[] {
    this.grammar.forgetIfFull()
    const features = new SentenceFeatures(words)
    const scores = this.scores(words, features, guide)
    const parses: Parse[] = []
    let best = -Infinity
    for (const root of fillChart(this.grammar, words.length, matches, scores, beam)) {
      const { syntax, term } = root.category
      if (syntax.slash || syntax === COORDINATOR) continue
      let skips = 0
      for (let at = 0; at < root.start; at++) skips += scores.skip(at)
      if (skips === -Infinity || root.merit + skips < best - beam.reach) continue
      best = Math.max(best, root.merit + skips)
      const whole = this.weights.sum(this.formFeatures(root.category)) + this.weights.sum(features.root(root))
      parses.push({ form: term, score: root.score + skips + whole, probability: 0, root })
    }
    return ranked(parses)
  }

  features(words: readonly string[], { root }: Parse): number[] {
    return new SentenceFeatures(words).derivation(root).concat(this.formFeatures(root.category))
  }

  scores(words: readonly string[], features = new SentenceFeatures(words), guide?: Search['guide']): Scores {
    const { weights, lexicon } = this
    const skips = words.map((word, at) => (lexicon.unskippable.has(word) ? -Infinity : weights.sum(features.skip(at))))
    const rules = words.map(() => new Map<Rule, number>())
    const categories = new Map<Category, number>()
    return {
      entry: (entry, start) => entry.prior + weights.sum(features.entry(entry, start)),
      skip: (at) => skips[at],
      rule: (rule, split) => {
        let score = rules[split].get(rule)
        if (score === undefined) rules[split].set(rule, (score = weights.sum(features.rule(rule, split))))
        return score
      },
      category: (category) => {
        let score = categories.get(category)
        if (score === undefined) {
          score = guide?.(category) ?? 0
          if (score > -Infinity) score += weights.sum(this.formFeatures(category))
          categories.set(category, score)
        }
        return score
      },
    }
  }

  private formFeatures(category: Category): number[] {
    return (category.features ??= formFeatures(category.term, this.grammar.hierarchy))
  }
}
