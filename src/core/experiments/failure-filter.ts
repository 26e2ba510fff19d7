import type { Measure } from '../evaluation/judge.ts'
import type { TagPair } from '../evaluation/tags.ts'
import { MEASURE_LABELS, UNTAGGED } from './labels.ts'

/** The sentences that cost a score its credit. */
export interface FailureFilter {
  variant: string
  /** Null for the whole training set. */
  size: number | null
  measure: Measure
  /** Only sentences with a word that was mistagged in this way. */
  slip?: TagPair
  /** Only answers given with at least this confidence. */
  threshold?: number
}

/** What a cell of a confusion matrix opens: nothing, where it counts no mistake. */
export function slipFilter(variant: string, slip: TagPair, words: number): FailureFilter | undefined {
  return words > 0 && slip[0] !== slip[1] ? { variant, size: null, measure: 'tags', slip } : undefined
}

export function describeFilter({ variant, measure, size, slip, threshold }: FailureFilter): string {
  return [
    variant,
    slip
      ? `${slip[0]} tagged ${slip[1] ?? UNTAGGED}`
      : MEASURE_LABELS[measure].replace(/^./, (initial) => initial.toLowerCase()),
    size !== null && `training size ${size.toLocaleString('en')}`,
    threshold !== undefined && `confidence ${threshold.toFixed(3)} or more`,
  ]
    .filter(Boolean)
    .join(', ')
}
