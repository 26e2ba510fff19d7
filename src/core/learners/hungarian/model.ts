import { z } from 'zod'
import type { Concept } from '../../concepts/concept.ts'
import { Concepts } from '../../concepts/concepts.ts'
import { conceptSpacesSchema, countSchema } from '../../concepts/schema.ts'
import { childOf } from '../../rcl/elements.ts'
import { executeIn, referentsOf } from '../../rcl/execute.ts'
import { printTree, type RclNode } from '../../rcl/tree.ts'
import { World } from '../../rcl/world.ts'
import type { Scene } from '../../scene/scene.ts'
import { tokenize, type Token } from '../../text/tokenize.ts'
import { MAX_WORDS, type Model, type ModelReport, type Outcome, type Reading, type ReadWord } from '../learner.ts'
import { TOO_MANY_WORDS } from '../refusals.ts'
import { bestEvents } from './chart.ts'
import { substitute } from './connect.ts'
import { Grammar } from './grammar.ts'
import { trustIn } from './trust.ts'

const ALTERNATIVES = 4

export const savedSchema = z.object({
  spaces: conceptSpacesSchema,
  groundings: z.array(z.object({ word: z.string(), meaning: z.string(), count: countSchema })),
  rules: z.array(z.object({ left: z.string(), right: z.array(z.string()), count: countSchema.min(1) })),
  /** The chance of not spoiling a reading, for each word and pair of words. */
  trusts: z.array(z.tuple([z.string(), z.number().min(0).max(1)])).optional(),
  /** Whether any demonstration pointed at several objects at once. */
  pointsAtSets: z.boolean(),
  sentences: z.object({ used: countSchema, skipped: countSchema }),
})

type Saved = z.infer<typeof savedSchema>

export class HungarianModel implements Model {
  readonly #saved: Saved
  readonly #concepts: Concepts
  readonly #meanings: Map<string, Concept | undefined>
  readonly #grammar: Grammar
  readonly #trusts?: Map<string, number>

  constructor(saved: Saved) {
    this.#saved = saved
    this.#concepts = new Concepts(saved.spaces)
    this.#meanings = new Map(saved.groundings.map(({ word, meaning }) => [word, this.#concepts.byId(meaning)]))
    this.#grammar = new Grammar(saved.rules)
    this.#trusts = saved.trusts && new Map(saved.trusts)
  }

  #readWord({ text, key }: Token): ReadWord {
    const concept = this.#meanings.get(key)
    if (concept) return { text, tag: concept.tag, meaning: concept.id }
    return this.#meanings.has(key) ? { text, tag: 'function' } : { text, tag: 'function', unknown: true }
  }

  #outcomes(event: RclNode, world: World): Outcome[] {
    const action = this.#concepts.byId(childOf(event, 'action')?.value ?? '')
    const canMove = (action ? [action] : this.#concepts.inSpace('action')).some(({ grip }) => grip)
    if (canMove) return executeIn(world, event).moves.map((move) => ({ moves: [move] }))
    const found = childOf(event, 'destination') ? [] : referentsOf(childOf(event, 'entity')!, world)
    return this.#saved.pointsAtSets && found.length > 0 ? [{ targets: found }] : found.map((id) => ({ targets: [id] }))
  }

  read(text: string, scene?: Scene): Reading {
    const tokens = tokenize(text)
    const words = tokens.map((token) => this.#readWord(token))
    if (tokens.length > MAX_WORDS) return { words, problem: TOO_MANY_WORDS }
    const keys = tokens.map(({ key }) => key)
    const terms = substitute(keys, (word) => this.#meanings.get(word))
    const events = bestEvents(terms, this.#grammar)
    if (events.length === 0) return { words, problem: 'No word that the model knows describes an object.' }
    const unfit = { words, tree: printTree(events[0].tree) }
    if (!scene) return unfit

    // Parses that fit nothing keep their share, so a move that needs a word ignored has little confidence.
    const total = events.reduce((sum, { weight }) => sum + weight, 0)
    const trust = this.#trusts ? trustIn(keys, this.#trusts) : 1
    const world = new World(scene, this.#concepts)
    const votes = events.flatMap(({ tree, weight }) =>
      this.#outcomes(tree, world).map((outcome, _, all) => ({
        outcome,
        tree,
        share: (trust * weight) / total / all.length,
      })),
    )
    const ranked = Array.from(Map.groupBy(votes, ({ outcome }) => JSON.stringify(outcome)).values(), (same) => ({
      tree: same[0].tree,
      outcome: {
        ...same[0].outcome,
        confidence: Math.min(
          1,
          same.reduce((sum, { share }) => sum + share, 0),
        ),
      },
    })).sort((a, b) => b.outcome.confidence - a.outcome.confidence)
    if (ranked.length === 0) return { ...unfit, problem: 'Nothing in the scene fits the command.' }
    const alternatives = ranked.slice(1, 1 + ALTERNATIVES).map(({ outcome }) => outcome)
    return { ...ranked[0].outcome, words, tree: printTree(ranked[0].tree), alternatives }
  }

  report(): ModelReport {
    const { spaces, groundings, sentences } = this.#saved
    const lexicon = groundings.map((grounding) => ({ ...grounding, probability: 1 }))
    return { spaces, concepts: this.#concepts.all, lexicon, rules: this.#grammar.rules, sentences }
  }

  save(): Saved {
    return this.#saved
  }
}
