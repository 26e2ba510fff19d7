import type { WordRuling } from '../../learner.ts'
import type { Meanings } from '../meanings.ts'
import { Compass } from '../world/compass.ts'
import { ContextWeights } from './context.ts'
import { Factors } from './factors.ts'
import { Lexicon, type Lifts } from './lexicon.ts'

/** Everything that the learner learns. Training changes it in place. */
export class Grammar {
  readonly meanings: Meanings
  readonly compass: Compass
  readonly lexicon: Lexicon
  readonly context: ContextWeights
  readonly factors = new Factors()
  /** Whether modifiers come before what they modify, in which case sentences are read from their end. */
  readonly headFinal: boolean
  /** For each attribute: how often demonstrations put something on an object that has it, and how often chance would. */
  readonly builtOn: { seen: number; expected: number }[]
  sentences = { used: 0, skipped: 0 }

  constructor(meanings: Meanings, headFinal: boolean, rulings: WordRuling[]) {
    this.meanings = meanings
    this.headFinal = headFinal
    this.compass = new Compass(meanings)
    this.lexicon = new Lexicon(meanings, rulings)
    this.context = new ContextWeights(this.lexicon)
    this.builtOn = meanings.all.map(() => ({ seen: 0, expected: 0 }))
  }

  inReadingOrder<T>(items: T[]): T[] {
    return this.headFinal ? items.toReversed() : items
  }

  /** Turns counts into probabilities. See `Factors` and `Lexicon` for the options, which serve EM. */
  estimate({ firmness = 1, floor = 0, lifts }: { firmness?: number; floor?: number; lifts?: Lifts } = {}): void {
    this.lexicon.estimate(lifts)
    this.factors.estimate(firmness, floor)
  }

  /** The probabilities that a finished model has. */
  settle(): void {
    this.estimate()
    this.lexicon.backOffRareWords()
  }
}
