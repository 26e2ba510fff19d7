import type { Measure } from '../evaluation/judge.ts'

export const MEASURE_LABELS: Record<Measure, string> = {
  execution: 'Execution',
  object: 'Object',
  targets: 'Targets',
  precision: 'Precision',
  recall: 'Recall',
  tags: 'Tags',
  exactTree: 'Exact tree',
  subtreeMatch: 'Subtree match',
  formPrecision: 'Form precision',
  formRecall: 'Form recall',
  formF1: 'Form F1',
}

export const printP = (p: number): string => (p < 0.001 ? '< 0.001' : p.toFixed(3))

/** For a word that was given no tag. */
export const UNTAGGED = 'none'
