import { isPunctuation } from '../../../text/tokenize.ts'
import type { WordRuling } from '../../learner.ts'
import { Slot, type Meaning, type Meanings } from '../meanings.ts'

/** The places where function words stand. Each has its own distribution, pooled with the others. */
export const GAPS = [
  'start',
  'after action',
  'after later action',
  'after colour',
  'after entity',
  'in link',
  'after distance',
  'after link',
] as const
export const FUNCTION_MEANING = 'function'

/** A meaning with less than this share of a word's uses is dropped, which keeps the lexicon sparse and the parser fast. */
const LEAST_SHARE = +(process.env.LS ?? 0.005)
/** Pseudo-counts of an unseen word in a meaning, and of the pooled function words in a gap. */
const NOVELTY = +(process.env.NOV ?? 2)
const POOLING = +(process.env.POOL ?? 40)

/** Pseudo-counts with which a side of the table and the direction toward it share their words. */
const KINSHIP = +(process.env.KIN ?? 5)
const LEAST_BORROWED = 0.05
export const RARE = 2
const DISCOUNT = +(process.env.DC ?? 1)

/** About count - DISCOUNT, but never negative: a word's own use is no evidence for its meaning in that use. */
const discounted = (count: number): number => (count * count) / (count + DISCOUNT)

export interface Word {
  key: string
  frequency: number
  /** Expected uses in each column: the meanings, then the gaps. */
  counts: Float64Array
  /** P(word | column). */
  probabilities: Float64Array
  /** The meanings worth trying. */
  senses: Meaning[]
  /** The word that it nearly always has just before (-1) or after it (1), in reading order. */
  bond?: { key: string; side: number }
}

/** Turns the word's uses in these senses into uses as a function word. */
export function demote({ counts }: Word, senses: Meaning[]): void {
  for (const { index } of senses) {
    for (let gap = 1; gap <= GAPS.length; gap++) counts[counts.length - gap] += counts[index] / GAPS.length
    counts[index] = 0
  }
}

/** What each word means, and how often. */
export class Lexicon {
  readonly meanings: Meanings
  readonly words = new Map<string, Word>()
  /** Stands for every word not seen in training. */
  readonly unknown: Word
  readonly columns: number
  readonly rulings: WordRuling[]

  constructor(meanings: Meanings, rulings: WordRuling[]) {
    this.meanings = meanings
    this.rulings = rulings
    this.columns = meanings.all.length + GAPS.length
    this.unknown = this.#blank('')
  }

  add(key: string): Word {
    let word = this.words.get(key)
    if (!word) this.words.set(key, (word = this.#blank(key)))
    return word
  }

  /** The id of what a column stands for. */
  meaningOf(column: number): string {
    return this.meanings.all[column]?.concept.id ?? FUNCTION_MEANING
  }

  functionUses({ counts }: Pick<Word, 'counts'>): number {
    return counts.subarray(this.meanings.all.length).reduce((a, b) => a + b)
  }

  /** `lifts` favour the meanings that go with a word beyond chance, since the likelihood alone does not reward being informative. */
  estimate(lifts?: Map<Word, Float64Array>): void {
    const firstGap = this.meanings.all.length
    const totals = new Float64Array(this.columns)
    this.unknown.counts.fill(+(process.env.UF ?? 0.15))
    for (const word of this.words.values()) {
      word.counts.forEach((count, column) => {
        totals[column] += count
        // Rare words show what unseen words are like.
        if (word.frequency <= RARE) this.unknown.counts[column] += count / word.frequency
      })
    }
    const functionTotal = this.functionUses({ counts: totals })
    const novel = NOVELTY / (this.words.size + 1)
    for (const word of [...this.words.values(), this.unknown]) {
      const { counts, probabilities } = word
      const least = (word === this.unknown ? 0 : LEAST_SHARE) * counts.reduce((a, b) => a + b)
      const pooled =
        (this.functionUses(word) + +(process.env.FN ?? 0.1) + +(process.env.FF ?? 0.002) * word.frequency) /
        (functionTotal + NOVELTY)
      for (let gap = firstGap; gap < this.columns; gap++) {
        probabilities[gap] = (+(process.env.FH ?? 1) * (counts[gap] + POOLING * pooled)) / (totals[gap] + POOLING)
      }
      for (const { index, kin, slot } of isPunctuation(word.key) ? [] : this.meanings.all) {
        let borrowed = 0
        for (const [other, likeness] of kin)
          borrowed += (likeness * discounted(counts[other])) / (totals[other] + KINSHIP)
        const isKept =
          counts[index] > least || borrowed > LEAST_BORROWED * (slot === Slot.relation ? +(process.env.RK ?? 0.1) : 1)
        const prior = kin.length > 0 ? KINSHIP : 0
        probabilities[index] = isKept
          ? (discounted(counts[index]) + prior * borrowed + novel) / (totals[index] + prior + NOVELTY)
          : 0
      }
      lifts?.get(word)?.forEach((lift, index) => (probabilities[index] *= 1 + +(process.env.LB ?? 6) * lift * lift))
      this.#listSenses(word)
    }
  }

  /** A word seen once or twice is barely known, so it may also mean what an unknown word may. */
  backOffRareWords(): void {
    for (const word of this.words.values()) {
      if (word.frequency > RARE || isPunctuation(word.key)) continue
      const share = +(process.env.BO ?? 0.02) / word.frequency
      word.probabilities = word.probabilities.map((own, column) => own + share * this.unknown.probabilities[column])
      this.#listSenses(word)
    }
  }

  #listSenses(word: Word): void {
    this.#obeyRulings(word)
    const { probabilities } = word
    word.senses = this.meanings.all.filter(({ index }) => probabilities[index] > 0)
    word.senses.sort((a, b) => probabilities[b.index] - probabilities[a.index])
  }

  #obeyRulings({ key, probabilities }: Word): void {
    const rulings = this.rulings.filter(({ word }) => word === key)
    const pins = rulings.filter(({ verdict }) => verdict === 'pin')
    if (rulings.length === 0) return
    const strongest = Math.max(...probabilities)
    probabilities.forEach((probability, column) => {
      const isRuled = (ruling: WordRuling): boolean => ruling.meaning === this.meaningOf(column)
      if (pins.some(isRuled)) probabilities[column] = Math.max(probability, strongest / 10)
      else if (pins.length > 0 || rulings.some(isRuled)) probabilities[column] = 0
    })
  }

  #blank(key: string): Word {
    const columns = (): Float64Array => new Float64Array(this.columns)
    return { key, frequency: 0, counts: columns(), probabilities: columns(), senses: [] }
  }
}
