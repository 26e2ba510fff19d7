import type { Lifts, Word } from '../grammar/lexicon.ts'
import { describesEntity, isAttribute, Slot, type Meaning, type Meanings } from '../meanings.ts'
import type { Lesson } from './lessons.ts'
import { salientMeanings } from './salience.ts'

/** Pseudo-counts that pull a rare word's co-occurrence toward chance. */
const SHRINKAGE = 2
/** The lift that is asked of any meaning; of an extreme, which holds by accident so often; of an attribute; and for each unit of chance. */
const LEAST_LIFT = 0.15
const LEAST_EXTREME_LIFT = 0.5
const LEAST_ATTRIBUTE_LIFT = 0.3
const LIFT_PER_CHANCE = 0.6
/** The log likelihood ratio against chance that is asked, for each unit of log corpus size. */
const EVIDENCE = 0.25
/** A pair of words speaks for one of them if it is seen this often, and lifts a meaning this much more than the other does. */
const LEAST_PAIRS = 3
const PAIR_MARGIN = 0.3

interface Tally {
  lessons: number
  /** Sentences about one demonstration are not independent evidence. */
  demonstrations: number
  lastShown?: Meaning[]
  /** For each meaning, the lessons in which it was salient. */
  together: Float32Array
}

const surprise = (p: number, q: number): number => (p > 0 ? p * Math.log(p / q) : 0)

function leastLift(meaning: Meaning, chance: number): number {
  if (meaning.slot === Slot.extreme) return LEAST_EXTREME_LIFT
  return isAttribute(meaning) ? LEAST_ATTRIBUTE_LIFT : Math.max(LEAST_LIFT, LIFT_PER_CHANCE * chance)
}

/** How words and salient meanings occur together. */
export class Cooccurrence {
  /** For each meaning, the share of lessons in which it is salient. */
  readonly chance: Float64Array
  /**
   * For each word and meaning: 0 if they meet no more than by chance, and up to 1 where the word makes the meaning
   * certain. A word with several senses may show one of them only beside a certain neighbour, which counts as well.
   */
  readonly lifts: Lifts = new Map()
  readonly #meanings: Meaning[]
  readonly #leastEvidence: number

  constructor(meanings: Meanings, lessons: Lesson[]) {
    const { length } = meanings.all
    this.#meanings = meanings.all
    this.chance = new Float64Array(length)
    this.#leastEvidence = EVIDENCE * Math.log(lessons.reduce((sum, { words }) => sum + words.length, 0))
    const singles = new Map<Word, Tally>()
    const pairs = new Map<Word, Map<Word, Tally>>()
    const count = (tallies: Map<Word, Tally>, word: Word, shown: Meaning[]): void => {
      let tally = tallies.get(word)
      if (!tally) tallies.set(word, (tally = { lessons: 0, demonstrations: 0, together: new Float32Array(length) }))
      tally.lessons++
      if (tally.lastShown !== shown) tally.demonstrations++
      tally.lastShown = shown
      for (const { index } of shown) tally.together[index]++
    }
    for (const [demonstration, described] of Map.groupBy(lessons, (lesson) => lesson.demonstration)) {
      const shown = salientMeanings(meanings, demonstration)
      for (const { index } of shown) this.chance[index] += described.length / lessons.length
      for (const { words } of described) {
        for (const word of new Set(words)) count(singles, word, shown)
        words.slice(1).forEach((second, at) => {
          const followers = pairs.get(words[at]) ?? new Map()
          pairs.set(words[at], followers)
          count(followers, second, shown)
        })
      }
    }
    for (const [word, tally] of singles) {
      this.lifts.set(
        word,
        Float64Array.from(meanings.all, (meaning) => this.#provenLift(tally, meaning)),
      )
    }
    for (const [first, followers] of pairs) {
      for (const [second, pair] of followers) {
        if (pair.lessons < LEAST_PAIRS) continue
        this.#credit(first, pair, singles, second)
        this.#credit(second, pair, singles, first)
      }
    }
  }

  /** Gives `word` the lift that the pair has beyond its other word's, in proportion to the pair's share of its uses. */
  #credit(word: Word, pair: Tally, singles: Map<Word, Tally>, other: Word): void {
    const [lifts, others] = [this.lifts.get(word), singles.get(other)]
    if (!lifts || !others) return
    for (const meaning of this.#meanings) {
      if (!describesEntity(meaning)) continue
      const lift = this.#provenLift(pair, meaning, 2)
      if (lift - this.#lift(others, meaning) < PAIR_MARGIN) continue
      lifts[meaning.index] = Math.max(lifts[meaning.index], lift * Math.sqrt(pair.lessons / word.frequency))
    }
  }

  #lift({ lessons, together }: Tally, { index }: Meaning): number {
    const chance = this.chance[index]
    return Math.max(0, together[index] - chance * lessons) / (lessons + SHRINKAGE) / (1.05 - chance)
  }

  #provenLift(tally: Tally, meaning: Meaning, strictness = 1): number {
    const lift = this.#lift(tally, meaning)
    const chance = this.chance[meaning.index]
    if (lift < leastLift(meaning, chance)) return 0
    const share = tally.together[meaning.index] / tally.lessons
    const evidence = tally.demonstrations * (surprise(share, chance) + surprise(1 - share, 1 - chance))
    return evidence >= strictness * this.#leastEvidence ? lift : 0
  }
}
