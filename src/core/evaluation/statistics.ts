import { randomBelow, seededRandom } from '../random.ts'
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

/** A score in which each group counts as often as its weight says. */
function weightedScore(groups: Tally[]): (weights: Int32Array) => number {
  const [wins, chances] = [0, 1].map((side) => Float64Array.from(groups, (tally) => tally[side]))
  return (weights) => {
    let [won, possible] = [0, 0]
    for (let group = 0; group < weights.length; group++) {
      won += weights[group] * wins[group]
      possible += weights[group] * chances[group]
    }
    return percentOf([won, possible])
  }
}

function bootstrap(groups: number, statistic: (weights: Int32Array) => number, seed: number): Estimate {
  const random = seededRandom(seed)
  const weights = new Int32Array(groups)
  const values = Float64Array.from({ length: RESAMPLES }, () => {
    weights.fill(0)
    for (let draw = 0; draw < groups; draw++) weights[randomBelow(random, groups)]++
    return statistic(weights)
  }).sort()
  const cut = Math.floor(TAIL * RESAMPLES)
  return { value: statistic(weights.fill(1)), low: values[cut], high: values[RESAMPLES - 1 - cut] }
}

/** A percentile bootstrap over groups. Nothing if no sentence has gold for the measure. */
export function confidenceInterval(credits: Credit[], measure: Measure, seed: number): Estimate | undefined {
  const groups = [...tallyByGroup(credits, measure).values()]
  return groups.length > 0 ? bootstrap(groups.length, weightedScore(groups), seed) : undefined
}

/**
 * How far `a` scores above `b` on the groups that both were tested on, if there are any.
 * `p` is two-sided, from swapping the two methods' results within groups at random.
 */
export function pairedTest(
  a: Credit[],
  b: Credit[],
  measure: Measure,
  seed: number,
): (Estimate & { p: number }) | undefined {
  const ofB = tallyByGroup(b, measure)
  const pairs = [...tallyByGroup(a, measure)]
    .filter(([group]) => ofB.has(group))
    .map(([group, tally]) => [tally, ofB.get(group)!])
  if (pairs.length === 0) return undefined
  const sides = [0, 1].map((side) => pairs.map((pair) => pair[side]))
  const [scoreA, scoreB] = sides.map(weightedScore)
  const estimate = bootstrap(pairs.length, (weights) => scoreA(weights) - scoreB(weights), seed)
  // Both methods' groups in one row: a swap deals one of each pair to either side.
  const scoreDealt = weightedScore(sides.flat())
  const [left, right] = sides.map(() => new Int32Array(2 * pairs.length))
  const random = seededRandom(seed)
  let asLarge = 0
  for (let round = 0; round < RESAMPLES; round++) {
    for (let group = 0; group < pairs.length; group++) {
      const swap = randomBelow(random, 2)
      left[group] = right[pairs.length + group] = 1 - swap
      right[group] = left[pairs.length + group] = swap
    }
    if (Math.abs(scoreDealt(left) - scoreDealt(right)) >= Math.abs(estimate.value) - 1e-9) asLarge++
  }
  return { ...estimate, p: (asLarge + 1) / (RESAMPLES + 1) }
}
