import { MEASURE_LABELS, UNTAGGED } from '../../../core/experiments/labels.ts'
import type { FailureFilter } from '../../../core/experiments/tables.ts'
import { counted } from '../../components/format.ts'

export function describeFilter({ variant, measure, size, slip }: FailureFilter): string {
  const what = slip ? `${slip[0]} tagged ${slip[1] ?? UNTAGGED}` : MEASURE_LABELS[measure].toLowerCase()
  return `${variant}, ${what}${size === null ? '' : `, trained on ${counted(size, 'sentence')}`}`
}
