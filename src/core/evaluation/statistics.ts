import { randomBelow, seededRandom, type Random } from '../random.ts'
import type { Credit, Measure, Tally } from './judge.ts'
import { percentOf, sumTallies, talliesOf } from './scores.ts'

// Sentences about one layout succeed and fail together, and repeats test the same sentences again.
// So the unit that is resampled is the group, with all of its judgements.

const RESAMPLES = 2000
const TAIL = 0.025

/** In percentage points, with a 95% interval. */
export interface Estimate {
  value: number
  low: number
  high: number
}

function tallyByGroup(credits: Credit[], measure: Measure): Map<string, Tally> {
  const groups = Map.groupBy(
    credits.filter(({ tallies }) => tallies[measure]),
    ({ group }) => group,
  )
  // Sorted, so that the order in which trials finished does not matter.
  return new Map([...groups.keys()].sort().map((group) => [group, sumTallies(talliesOf(groups.get(group)!, measure))]))
}

/** Fills in how often each group counts in one resample. */
type Deal = (weights: Uint8Array, random: Random) => void

const drawWithReplacement: Deal = (weights, random) => {
  for (let draw = 0; draw < weights.length; draw++) weights[randomBelow(random, weights.length)]++
}

const tossCoins: Deal = (weights, random) => {
  for (let group = 0; group < weights.length; group++) weights[group] = randomBelow(random, 2)
}

function dot(weights: Uint8Array, column: Float64Array): number {
  let sum = 0
  for (let group = 0; group < column.length; group++) sum += weights[group] * column[group]
  return sum
}

/**
 * Gives the weighted sum of some groups' tallies in each resample. A run's methods and measures share their groups
 * and many of their columns, so each deal and each column's sums are worked out once.
 */
function resampler(deal: Deal, seed: number): (groups: Tally[]) => Tally[] {
  const deals = new Map<number, Uint8Array[]>()
  const sums = new Map<string, number[]>()
  function dealsFor(groups: number): Uint8Array[] {
    if (!deals.has(groups)) {
      const [all, random] = [Array.from({ length: RESAMPLES }, () => new Uint8Array(groups)), seededRandom(seed)]
      for (const weights of all) deal(weights, random)
      deals.set(groups, all)
    }
    return deals.get(groups)!
  }
  function sumsOf(column: Float64Array): number[] {
    const key = column.join()
    if (!sums.has(key))
      sums.set(
        key,
        dealsFor(column.length).map((weights) => dot(weights, column)),
      )
    return sums.get(key)!
  }
  return (groups) => {
    const [wins, chances] = [0, 1].map((side) => sumsOf(Float64Array.from(groups, (tally) => tally[side])))
    return wins.map((won, round) => [won, chances[round]])
  }
}

function estimateOf(value: number, resampled: number[]): Estimate {
  const sorted = Float64Array.from(resampled).sort()
  const cut = Math.floor(TAIL * RESAMPLES)
  return { value, low: sorted[cut], high: sorted[RESAMPLES - 1 - cut] }
}

/** No answer depends on what was asked before it. */
export class Statistics {
  readonly #drawn: ReturnType<typeof resampler>
  readonly #swapped: ReturnType<typeof resampler>

  constructor(seed: number) {
    this.#drawn = resampler(drawWithReplacement, seed)
    this.#swapped = resampler(tossCoins, seed)
  }

  /** A percentile bootstrap over groups. Nothing if no sentence has gold for the measure. */
  confidenceInterval(credits: Credit[], measure: Measure): Estimate | undefined {
    const groups = [...tallyByGroup(credits, measure).values()]
    return groups.length > 0 ? estimateOf(percentOf(sumTallies(groups)), this.#drawn(groups).map(percentOf)) : undefined
  }

  /**
   * How far `a` scores above `b` on the groups that both were tested on, if there are any.
   * `p` is two-sided, from swapping the two methods' results within groups at random.
   */
  pairedTest(a: Credit[], b: Credit[], measure: Measure): (Estimate & { p: number }) | undefined {
    const both = [a, b].map((credits) => tallyByGroup(credits, measure))
    const shared = [...both[0].keys()].filter((group) => both[1].has(group))
    if (shared.length === 0) return undefined
    const sides = both.map((tallies) => shared.map((group) => tallies.get(group)!))
    const [wholeA, wholeB] = sides.map(sumTallies)
    const value = percentOf(wholeA) - percentOf(wholeB)
    const [drawnA, drawnB] = sides.map(this.#drawn)
    const differences = drawnA.map((tally, round) => percentOf(tally) - percentOf(drawnB[round]))

    const [fromA, fromB] = sides.map(this.#swapped)
    const traded = (whole: Tally, lost: Tally, gained: Tally): number =>
      percentOf([whole[0] - lost[0] + gained[0], whole[1] - lost[1] + gained[1]])
    const asLarge = fromA.filter((given, round) => {
      const difference = traded(wholeA, given, fromB[round]) - traded(wholeB, fromB[round], given)
      return Math.abs(difference) >= Math.abs(value) - 1e-9
    })
    return { ...estimateOf(value, differences), p: (asLarge.length + 1) / (RESAMPLES + 1) }
  }
}
