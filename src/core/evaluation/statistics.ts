import { pick, seededRandom } from '../random.ts'
import type { Judgement, Measure, Tally } from './judge.ts'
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

function tallyByGroup(judgements: Judgement[], measure: Measure): Map<string, Tally> {
  const groups = Map.groupBy(
    judgements.filter(({ tallies }) => tallies[measure]),
    ({ group }) => group,
  )
  // Sorted, so that the order in which trials finished does not matter.
  return new Map([...groups.keys()].sort().map((group) => [group, sumTallies(talliesOf(groups.get(group)!, measure))]))
}

function bootstrap<Unit>(units: Unit[], statistic: (units: Unit[]) => number, seed: number): Estimate {
  const random = seededRandom(seed)
  const values = Float64Array.from({ length: RESAMPLES }, () => statistic(units.map(() => pick(random, units)))).sort()
  const cut = Math.floor(TAIL * RESAMPLES)
  return { value: statistic(units), low: values[cut], high: values[RESAMPLES - 1 - cut] }
}

/** A percentile bootstrap over groups. Nothing if no sentence has gold for the measure. */
export function confidenceInterval(judgements: Judgement[], measure: Measure, seed: number): Estimate | undefined {
  const groups = [...tallyByGroup(judgements, measure).values()]
  return groups.length > 0 ? bootstrap(groups, (drawn) => percentOf(sumTallies(drawn)), seed) : undefined
}

/**
 * How far `a` scores above `b` on the groups that both were tested on, if there are any.
 * `p` is two-sided, from swapping the two methods' results within groups at random.
 */
export function pairedTest(
  a: Judgement[],
  b: Judgement[],
  measure: Measure,
  seed: number,
): (Estimate & { p: number }) | undefined {
  const ofB = tallyByGroup(b, measure)
  const pairs = [...tallyByGroup(a, measure)]
    .filter(([group]) => ofB.has(group))
    .map(([group, tally]) => [tally, ofB.get(group)!])
  if (pairs.length === 0) return undefined
  const side = (drawn: Tally[][], index: number): number => percentOf(sumTallies(drawn.map((pair) => pair[index])))
  const difference = (drawn: Tally[][]): number => side(drawn, 0) - side(drawn, 1)
  const estimate = bootstrap(pairs, difference, seed)
  const random = seededRandom(seed)
  let asLarge = 0
  for (let round = 0; round < RESAMPLES; round++) {
    const swapped = pairs.map((pair) => (random() < 0.5 ? pair : pair.toReversed()))
    if (Math.abs(difference(swapped)) >= Math.abs(estimate.value) - 1e-9) asLarge++
  }
  return { ...estimate, p: (asLarge + 1) / (RESAMPLES + 1) }
}
