import type { Choice, Senses } from './senses.ts'
import { largest, type PerObject } from './sight.ts'

/** How well something fits each object, from 0 to 1, and how to learn from it. */
export interface Fit {
  values: PerObject
  /** `slopes` is the objective's gradient in the log of each value. */
  learn(slopes: PerObject): void
}

/** One thing that a condition might mean, with the options that make it so. */
export interface Meaning {
  picks: [Choice, number][]
  fit: Fit
}

export const fixed = (values: PerObject): Fit => ({ values, learn: () => {} })

export function product(count: number, fits: Fit[]): Fit {
  const values = new Float64Array(count).fill(1)
  for (const fit of fits) for (let object = 0; object < count; object++) values[object] *= fit.values[object]
  return { values, learn: (slopes) => fits.forEach((fit) => fit.learn(slopes)) }
}

/** No condition rules an object out altogether. */
const LEAST = 1e-3
/** A condition that is this true of some object counts as met. */
const MET = 0.4
const NEGLIGIBLE = 1e-3

/**
 * The meanings, weighed by their shares. It is scaled so that the best object has 1, unless the condition is
 * true of nothing: a constant that is merely uncertain then costs a reading nothing.
 */
export function blend(senses: Senses, sense: Choice, count: number, meanings: Meaning[]): Fit {
  const weights = meanings.map(({ picks }) => picks.reduce((all, [choice, at]) => all * choice.shares[at], 1))
  const sums = new Float64Array(count).fill(LEAST)
  meanings.forEach(({ fit: { values } }, at) => {
    for (let object = 0; object < count; object++) sums[object] += weights[at] * values[object]
  })
  const top = largest(sums)
  // Squared, since the faint meanings together always make a condition slightly true.
  const scale = top / Math.min(1, top / (MET * largest(sense.shares))) ** 2
  return {
    values: sums.map((sum) => sum / scale),
    learn(slopes) {
      const own = new Float64Array(count)
      meanings.forEach(({ picks, fit }, at) => {
        let total = 0
        let size = 0
        for (let object = 0; object < count; object++) {
          total += own[object] = (slopes[object] * weights[at] * fit.values[object]) / sums[object]
          size += Math.abs(own[object])
        }
        for (const [choice, option] of picks) senses.credit(choice, option, total)
        if (size > 10 * NEGLIGIBLE) fit.learn(own)
      })
    },
  }
}
