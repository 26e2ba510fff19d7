import { isPunctuation } from '../../../text/tokenize.ts'
import type { WordRuling } from '../../learner.ts'
import { indexesOf } from '../indexes.ts'
import { Slot, type Meaning, type Meanings } from '../meanings.ts'

/** The places where function words stand. Each has its own distribution, pooled with the others. */
export const GAPS = [
  'start',
  'afterAction',
  'afterLaterAction',
  'afterColour',
  'afterEntity',
  'inLink',
  'afterDistance',
  'afterLink',
] as const
export const Gap = indexesOf(GAPS)

/** A word seen no more often than this is barely known. */
export const RARE = 2
const FUNCTION_MEANING = 'function'

/** A meaning with less than this share of a word's uses is dropped, which keeps the lexicon sparse and the parser fast. */
const LEAST_SHARE = 0.005
/** Unless its kin give the word this much probability; actions and bare relations lend more freely. */
const LEAST_BORROWED = 0.05
const LEAST_BORROWED_BY_PEERS = 0.005
/** Pseudo-counts: of new words in a meaning, of its kin's words in it, and of all function words in a gap. */
const NOVELTY = 2
const KINSHIP = 5
const POOLING = 40
/** Any word may be passed over: as if it had been this often, and for this share of its uses. */
const SKIPPED_USES = 0.1
const SKIPPED_SHARE = 0.002
/** The uses of each column that an unknown word is credited with, beside those of rare words. */
const UNKNOWN_USES = 0.15
const DECISIVE_SLOTS = [Slot.extreme, Slot.side, Slot.direction, Slot.distance]
const UNKNOWN_SHARE_OF_RARE = 0.02
/** How much a lift of 1 favours a meaning during EM. */
const LIFT_BONUS = 6

/** About count - 1, but never negative: a word's own use is no evidence for its meaning in that use. */
const discounted = (count: number): number => (count * count) / (count + 1)

export interface Word {
  key: string
  frequency: number
  /** Expected uses in each column: the meanings, then the gaps. */
  counts: Float64Array
  /** P(word | column). */
  probabilities: Float64Array
  /** The meanings worth trying, likeliest first. */
  senses: Meaning[]
  /** The word that it nearly always has just before (-1) or after it (1), in reading order. */
  bond?: { key: string; side: number }
}

/** For each word, how far it raises the chance of each meaning. */
export type Lifts = Map<Word, Float64Array>

/** Turns the word's uses in these senses into uses as a function word. */
export function demote({ counts }: Word, senses: Meaning[]): void {
  for (const { index } of senses) {
    for (let gap = 1; gap <= GAPS.length; gap++) counts[counts.length - gap] += counts[index] / GAPS.length
    counts[index] = 0
  }
}

/** P(word | meaning), or 0 if it is not worth trying. `least` is the count below which it is not. */
function probabilityIn(
  { index, kin, slot }: Meaning,
  counts: Float64Array,
  totals: Float64Array,
  least: number,
  novel: number,
): number {
  let borrowed = 0
  for (const [other, likeness] of kin) borrowed += (likeness * discounted(counts[other])) / (totals[other] + KINSHIP)
  const leastBorrowed = slot === Slot.relation || slot === Slot.action ? LEAST_BORROWED_BY_PEERS : LEAST_BORROWED
  if (counts[index] <= least && borrowed <= leastBorrowed) return 0
  const kinship = kin.length > 0 ? KINSHIP : 0
  return (discounted(counts[index]) + kinship * borrowed + novel) / (totals[index] + kinship + NOVELTY)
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

  /** `lifts` favour the meanings that go with a word beyond chance, since likelihood alone does not reward being informative. */
  estimate(lifts?: Lifts): void {
    const { all } = this.meanings
    const totals = new Float64Array(this.columns)
    this.unknown.counts.fill(UNKNOWN_USES)
    for (const { counts, frequency } of this.words.values()) {
      for (let column = 0; column < this.columns; column++) {
        totals[column] += counts[column]
        // Rare words show what unseen words are like.
        if (frequency > 0 && frequency <= RARE) this.unknown.counts[column] += counts[column] / frequency
      }
    }
    // These single out one object or place, which an unknown word gives no ground for.
    for (const { index, slot } of all) if (DECISIVE_SLOTS.includes(slot)) this.unknown.counts[index] = 0
    const functionTotal = this.functionUses({ counts: totals }) + NOVELTY
    const novel = NOVELTY / (this.words.size + 1)
    for (const word of [...this.words.values(), this.unknown]) {
      const { counts, probabilities, frequency } = word
      const pooled = (this.functionUses(word) + SKIPPED_USES + SKIPPED_SHARE * frequency) / functionTotal
      for (let gap = all.length; gap < this.columns; gap++) {
        probabilities[gap] = (counts[gap] + POOLING * pooled) / (totals[gap] + POOLING)
      }
      const least = word === this.unknown ? 0 : LEAST_SHARE * counts.reduce((a, b) => a + b)
      const lift = lifts?.get(word)
      for (const meaning of isPunctuation(word.key) ? [] : all) {
        const bonus = 1 + LIFT_BONUS * (lift?.[meaning.index] ?? 0) ** 2
        probabilities[meaning.index] = bonus * probabilityIn(meaning, counts, totals, least, novel)
      }
      this.#listSenses(word)
    }
  }

  /** A rare word may also mean what an unknown word may. */
  backOffRareWords(): void {
    for (const word of this.words.values()) {
      if (word.frequency === 0 || word.frequency > RARE || isPunctuation(word.key)) continue
      const share = UNKNOWN_SHARE_OF_RARE / word.frequency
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
    if (rulings.length === 0) return
    const pins = rulings.filter(({ verdict }) => verdict === 'pin')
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
