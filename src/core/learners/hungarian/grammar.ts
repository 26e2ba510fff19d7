import { nodesOf } from '../../rcl/elements.ts'
import type { RclNode } from '../../rcl/tree.ts'
import type { GrammarRule } from '../learner.ts'
import type { Weights } from './chart.ts'
import type { Term } from './connect.ts'

/** The left side of the rules for grounded words that a matching tree passed over. */
const SPARE = 'spare'
/** The count of a rule that was never seen. */
const UNSEEN = 0.1

export interface RuleCount {
  left: string
  right: string[]
  count: number
}

const keyOf = (left: string, right: string[]): string => `${left} ${right.join(' ')}`
const labelsOf = ({ children }: RclNode): string[] => children.map(({ label }) => label)

/** Section 6.5: the rules of the matched trees, down to their words. */
export function countRules(matches: { terms: Term[]; tree: RclNode }[]): RuleCount[] {
  const uses = matches.flatMap(({ terms, tree }) => {
    const nodes = nodesOf(tree)
    return [
      ...nodes.filter(({ value }) => value === undefined).map((node) => ({ left: node.label, right: labelsOf(node) })),
      ...terms.map(({ node, words }) => ({ left: nodes.includes(node) ? node.label : SPARE, right: words })),
    ]
  })
  const byRule = Map.groupBy(uses, ({ left, right }) => keyOf(left, right))
  return Array.from(byRule.values(), (same) => ({ ...same[0], count: same.length }))
}

/** The rules looked up so far, label by label: joining the labels for each node would cost most of a parse. */
interface Trie {
  next: Map<string, Trie>
  probability?: number
}

const branchOf = ({ next }: Trie, label: string): Trie =>
  next.get(label) ?? next.set(label, { next: new Map() }).get(label)!

/** A probabilistic context-free grammar by relative frequency (Charniak 1997). */
export class Grammar implements Weights {
  readonly rules: GrammarRule[]
  readonly #counts: Map<string, number>
  readonly #totals = new Map<string, number>()
  readonly #byLabels: Trie = { next: new Map() }
  /** The probability that the next thing in a sentence is a spare term. */
  readonly #spareRate: number

  constructor(rules: RuleCount[]) {
    for (const { left, count } of rules) this.#totals.set(left, (this.#totals.get(left) ?? 0) + count)
    this.#counts = new Map(rules.map(({ left, right, count }) => [keyOf(left, right), count]))
    this.#spareRate = (this.#totals.get(SPARE) ?? UNSEEN) / rules.reduce((sum, { count }) => sum + count, 1)
    this.rules = rules.map(({ left, right, count }) => ({ left, right, probability: count / this.#totals.get(left)! }))
  }

  #probability(left: string, right: string[]): number {
    return (this.#counts.get(keyOf(left, right)) ?? UNSEEN) / (this.#totals.get(left) ?? 1)
  }

  ofTerm({ node, words }: Term): number {
    return this.#probability(node.label, words) / (this.#spareRate * this.#probability(SPARE, words))
  }

  ofNode(_: unknown, node: RclNode): number {
    let rule = branchOf(this.#byLabels, node.label)
    for (const { label } of node.children) rule = branchOf(rule, label)
    return (rule.probability ??= this.#probability(node.label, labelsOf(node)))
  }
}
