import { nodesOf } from '../../rcl/elements.ts'
import type { RclNode } from '../../rcl/tree.ts'
import { cached } from '../cached.ts'
import { CLOSE, derivationOf, ROOT, takeStep, withChild } from './grammar.ts'
import { nameOf, type Shape } from './shape.ts'
import { Tally } from './tally.ts'
import { type Annotated } from './treebank.ts'

/** The probability of an outcome never seen in any context. */
const UNSEEN = 1e-3

function gapsOf({ tree, words }: Pick<Annotated, 'tree' | 'words'>): { contexts: string[]; key: string }[] {
  const said = nodesOf(tree)
    .filter(({ tokens }) => tokens)
    .sort((a, b) => a.tokens![0] - b.tokens![0])
  return [...said, undefined].flatMap((next, index) => {
    const previous = said[index - 1] as RclNode | undefined
    const contexts = ['gap', `gap after ${previous?.label}`, `gap after ${previous?.label} before ${next?.label}`]
    return words
      .slice(previous?.tokens![1] ?? 0, next ? next.tokens![0] - 1 : undefined)
      .map(({ key }) => ({ contexts, key }))
  })
}

/**
 * How usual a tree is, whatever its words. The tagger and the parser each choose among the options open at one word,
 * so neither pays for a dead end in which an odd step is the only one left. This does.
 */
export class Prior {
  readonly counts: Tally
  readonly #totals: Map<string, number>
  readonly #ofSteps = new Map<Shape, Map<string | Shape, number>>()

  constructor(counts: Tally) {
    this.counts = counts
    this.#totals = new Map(counts.keys().map((key) => [key, counts.total(key)]))
  }

  /** Witten-Bell interpolation, from the widest context to the narrowest. */
  #probability(contexts: string[], outcome: string): number {
    let probability = UNSEEN
    for (const context of contexts) {
      const seen = this.counts.of(context)
      if (seen.size > 0)
        probability = ((seen.get(outcome) ?? 0) + seen.size * probability) / (this.#totals.get(context)! + seen.size)
    }
    return probability
  }

  /** The log probability of a bridge's step or an aligned leaf. How common a leaf's value is, the tagger already knows. */
  ofStep(shape: Shape, step: string | RclNode): number {
    const known = cached(this.#ofSteps, shape, () => new Map())
    if (typeof step === 'string') return cached(known, step, () => Math.log(this.#probability(shape.contexts, step)))
    return cached(known, shape.with(step), () => {
      const name = nameOf(step)
      return Math.log(
        this.#probability(shape.contexts, `said ${name}`) / this.#probability([`value of ${step.label}`], name),
      )
    })
  }

  /** How much likelier than usual the skipped words are between the leaves that they fall between. */
  ofGaps(parse: Pick<Annotated, 'tree' | 'words'>): number {
    return gapsOf(parse).reduce(
      (sum, { contexts, key }) => sum + Math.log(this.#probability(contexts, key) / this.#probability(['gap'], key)),
      0,
    )
  }
}

export function learnPrior(sentences: Annotated[]): Prior {
  const counts = new Tally()
  for (const sentence of sentences) {
    let frame = ROOT
    const count = (outcome: string): void => frame.shape.contexts.forEach((context) => counts.add(context, outcome))
    for (const { bridge, next } of derivationOf(sentence.tree)) {
      for (const step of bridge) {
        count(step)
        frame = takeStep(frame, step)
      }
      count(next ? `said ${nameOf(next)}` : CLOSE)
      if (!next) continue
      counts.add(`value of ${next.label}`, nameOf(next))
      frame = withChild(frame, next)
    }
    for (const { contexts, key } of gapsOf(sentence)) for (const context of contexts) counts.add(context, key)
  }
  return new Prior(counts)
}
