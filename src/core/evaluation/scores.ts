import { MEASURE_NAMES, type Credit, type Measure, type Tally } from './judge.ts'

/** Percentages, unrounded. A measure that no sentence has gold for is absent. */
export type Scores = Partial<Record<Measure | 'recallAt99', number>>

export const percentOf = ([won, possible]: Tally): number => (possible > 0 ? (100 * won) / possible : 0)

export function sumTallies(tallies: Tally[]): Tally {
  return tallies.reduce<Tally>((sum, [won, possible]) => [sum[0] + won, sum[1] + possible], [0, 0])
}

export function talliesOf(credits: Credit[], measure: Measure): Tally[] {
  return credits.map(({ tallies }) => tallies[measure]).filter((tally) => tally !== undefined)
}

export function scoresOf(credits: Credit[]): Scores {
  const scores: Scores = {}
  for (const measure of MEASURE_NAMES) {
    const tallies = talliesOf(credits, measure)
    if (tallies.length > 0) scores[measure] = percentOf(sumTallies(tallies))
  }
  const grounded = credits.filter(({ tallies }) => tallies.execution ?? tallies.targets)
  if (grounded.length > 0) {
    scores.recallAt99 = precisionRecallCurve(grounded).findLast(({ precision }) => precision >= 99)?.recall ?? 0
  }
  return scores
}

/** Percentages, when only answers with a confidence of at least `threshold` are given. */
export interface CurvePoint {
  threshold: number
  precision: number
  recall: number
}

/** A point for each distinct confidence, from the highest down. */
export function precisionRecallCurve(credits: Credit[]): CurvePoint[] {
  const asked = credits.filter(({ tallies }) => tallies.recall)
  const ranked = asked
    .filter(({ confidence }) => confidence !== undefined)
    .sort((a, b) => b.confidence! - a.confidence!)
  let right = 0
  return ranked.flatMap(({ tallies, confidence }, index) => {
    right += tallies.recall![0]
    if (ranked[index + 1]?.confidence === confidence) return []
    return {
      threshold: confidence!,
      precision: percentOf([right, index + 1]),
      recall: percentOf([right, asked.length]),
    }
  })
}
