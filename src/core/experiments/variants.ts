import type { Case } from '../evaluation/case.ts'
import type { Measure } from '../evaluation/judge.ts'
import { withBestTags } from '../evaluation/tags.ts'
import type { MethodName } from '../learners/methods.ts'

/** One way to score a method: a column of the results. */
export interface Variant {
  name: string
  /** What the method can give at all. A zero for anything else would say nothing. */
  measures: Measure[]
  prepare?: (cases: Case[]) => Case[]
}

const ACTING: Measure[] = ['execution', 'object', 'targets', 'precision', 'recall']
const PARSING: Measure[] = ['tags', 'subtreeMatch']

export const VARIANTS: Record<MethodName, Variant[]> = {
  joint: [{ name: 'joint', measures: [...ACTING, ...PARSING] }],
  hungarian: [{ name: 'hungarian', measures: [...ACTING, ...PARSING] }],
  supervised: [{ name: 'supervised', measures: [...ACTING, ...PARSING, 'exactTree'] }],
  'text-only': [
    { name: 'text-only (one-to-one)', measures: PARSING, prepare: (cases) => withBestTags(cases, { oneToOne: true }) },
    { name: 'text-only (many-to-one)', measures: PARSING, prepare: withBestTags },
  ],
  ccg: [{ name: 'ccg', measures: [...ACTING, 'formPrecision', 'formRecall', 'formF1'] }],
}

export const VARIANT_NAMES = Object.values(VARIANTS).flatMap((variants) => variants.map(({ name }) => name))

export const MAPPINGS_NOTE =
  'text-only finds clusters, not tags. One-to-one gives each tag to one cluster, and is the figure to compare with Alomari et al. Many-to-one gives every cluster its commonest gold tag, and is an upper bound on its tags.'
