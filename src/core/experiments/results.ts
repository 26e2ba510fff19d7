import { MEASURE_NAMES, type Credit, type Measure } from '../evaluation/judge.ts'
import { precisionRecallCurve, scoresOf, type CurvePoint, type Scores } from '../evaluation/scores.ts'
import { Statistics, type Estimate } from '../evaluation/statistics.ts'
import { sumTagCounts, type TagCount } from '../evaluation/tags.ts'
import type { MethodName } from '../learners/methods.ts'
import type { TrialResult } from './trial-result.ts'
import { MAPPINGS_NOTE } from './variants.ts'

type Estimates = Partial<Record<Measure, Estimate>>

type ModelFacts = NonNullable<TrialResult['model']>

/** Scores pool the test sentences of every fold and repeat. All but `bySize` are for the whole training set. */
export interface VariantResults {
  name: string
  method: MethodName
  scores: Estimates
  recallAt99?: number
  /** Means over the trials. */
  model?: ModelFacts
  tagCounts: TagCount[]
  precisionRecall: CurvePoint[]
  /** Smallest first, and the whole training set last. */
  bySize: { size: number | null; sentences: number; scores: Estimates }[]
}

/** How far `a` scores above `b`. */
interface Comparison extends Estimate {
  measure: Measure
  a: string
  b: string
  p: number
}

export interface Results {
  variants: VariantResults[]
  comparisons: Comparison[]
  /** Methods that learned in no trial, and so have no scores. */
  refusals: { method: MethodName; reason: string }[]
  faults: string[]
  /** What a reader must know to read the scores rightly. */
  notes: string[]
  trials: (Pick<TrialResult, 'repeat' | 'fold' | 'size' | 'trainingSentences'> & { variant: string; scores: Scores })[]
}

const CURVE_POINTS = 400
/** With fewer, resampling groups understates the doubt. */
const ENOUGH_GROUPS = 10

const mean = (values: number[]): number => values.reduce((sum, value) => sum + value, 0) / values.length

const creditsOf = (trials: TrialResult[], variant: string): Credit[] =>
  trials.flatMap(({ variants }) => variants.find(({ name }) => name === variant)?.credits ?? [])

function estimates(credits: Credit[], statistics: Statistics): Estimates {
  const all = MEASURE_NAMES.map((measure) => [measure, statistics.confidenceInterval(credits, measure)])
  return Object.fromEntries(all.filter(([, estimate]) => estimate))
}

function meanFacts(models: ModelFacts[]): ModelFacts {
  const meanOf = <Key extends string>(items: Record<Key, number>[], ...keys: Key[]): Record<Key, number> =>
    Object.fromEntries(keys.map((key) => [key, mean(items.map((item) => item[key]))])) as Record<Key, number>
  const bySpace = Map.groupBy(
    models.flatMap(({ conceptScores }) => conceptScores),
    ({ space, truth }) => JSON.stringify([space, truth]),
  )
  return {
    ...meanOf(models, 'rules', 'words', 'learnSeconds', 'readSeconds'),
    conceptScores: Array.from(bySpace.values(), (same) => ({
      ...same[0],
      ...meanOf(same, 'homogeneity', 'completeness', 'v'),
    })),
  }
}

function thinned(curve: CurvePoint[]): CurvePoint[] {
  const step = Math.ceil(curve.length / CURVE_POINTS)
  return curve.filter((_, index) => index % step === 0 || index === curve.length - 1)
}

function summariseVariant(name: string, trials: TrialResult[], statistics: Statistics): VariantResults {
  const bySize = Array.from(
    Map.groupBy(trials, ({ size }) => size),
    ([size, same]) => ({
      size,
      sentences: Math.round(mean(same.map(({ trainingSentences }) => trainingSentences))),
      scores: estimates(creditsOf(same, name), statistics),
    }),
  ).sort((a, b) => (a.size ?? Infinity) - (b.size ?? Infinity))
  const whole = trials.filter(({ size }) => size === null)
  const credits = creditsOf(whole, name)
  const models = whole.flatMap(({ model }) => model ?? [])
  return {
    name,
    method: trials[0].method,
    scores: bySize.find(({ size }) => size === null)?.scores ?? {},
    recallAt99: scoresOf(credits).recallAt99,
    model: models.length > 0 ? meanFacts(models) : undefined,
    tagCounts: sumTagCounts(whole.flatMap(({ variants }) => variants.find((each) => each.name === name)!.tagCounts)),
    precisionRecall: thinned(precisionRecallCurve(credits)),
    bySize,
  }
}

function compare(variants: VariantResults[], whole: TrialResult[], statistics: Statistics): Comparison[] {
  return MEASURE_NAMES.flatMap((measure) => {
    const ranked = variants
      .filter(({ scores }) => scores[measure])
      .sort((a, b) => b.scores[measure]!.value - a.scores[measure]!.value)
    return ranked.flatMap(({ name: a }, rank) =>
      ranked.slice(rank + 1).flatMap(({ name: b }) => {
        const test = statistics.pairedTest(creditsOf(whole, a), creditsOf(whole, b), measure)
        return test ? { measure, a, b, ...test } : []
      }),
    )
  })
}

/** Give the trials in the order of their numbers: the results then do not depend on which finished first. */
export function summarise(all: TrialResult[], seed: number): Results {
  const statistics = new Statistics(seed)
  const results: Results = { variants: [], comparisons: [], refusals: [], faults: [], notes: [], trials: [] }
  for (const [method, trials] of Map.groupBy(all, (trial) => trial.method)) {
    const refusals = trials.flatMap(({ refusal }) => refusal ?? [])
    const fault = trials.find((trial) => trial.fault)?.fault
    if (fault) results.faults.push(`${method}: ${fault}`)
    if (refusals.length === trials.length) {
      results.refusals.push({ method, reason: refusals[0] })
      continue
    }
    if (refusals.length > 0) {
      results.notes.push(
        `${method} could not learn in ${refusals.length} of ${trials.length} trials, whose sentences count as unanswered. ${refusals[0]}`,
      )
    }
    const variants = trials[0].variants.map(({ name }) => summariseVariant(name, trials, statistics))
    if (variants.every(({ bySize }) => bySize.every(({ scores }) => Object.keys(scores).length === 0)))
      results.notes.push(`${method} has no scores: the test sentences have no gold of a kind that it gives.`)
    else if (method === 'text-only') results.notes.push(MAPPINGS_NOTE)
    results.variants.push(...variants)
    for (const { repeat, fold, size, trainingSentences, variants: scored } of trials) {
      for (const { name, credits } of scored)
        results.trials.push({ variant: name, repeat, fold, size, trainingSentences, scores: scoresOf(credits) })
    }
  }
  const whole = all.filter(({ size }) => size === null)
  const groups = new Set(whole.flatMap(({ variants }) => variants[0].credits.map(({ group }) => group))).size
  if (groups > 0 && groups < ENOUGH_GROUPS)
    results.notes.push(`Groups among the test sentences: ${groups}. That is too few to trust the intervals and tests.`)
  return { ...results, comparisons: compare(results.variants, whole, statistics) }
}

/** The measures that some method has a score for. */
export const measuresIn = ({ variants }: Results): Measure[] =>
  MEASURE_NAMES.filter((measure) => variants.some(({ bySize }) => bySize.some(({ scores }) => scores[measure])))
