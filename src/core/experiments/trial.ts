import type { ConceptSpace } from '../concepts/concept.ts'
import { InputError } from '../errors.ts'
import type { Case } from '../evaluation/case.ts'
import { judge, type Measure } from '../evaluation/judge.ts'
import { countSentences, makeSplits, type Split } from '../evaluation/splits.ts'
import { sumTagCounts } from '../evaluation/tags.ts'
import { scoreConcepts } from '../evaluation/v-measure.ts'
import type { Example } from '../example.ts'
import type { LearnOptions, Model, ModelReport, Reading } from '../learners/learner.ts'
import { METHODS, type MethodName } from '../learners/methods.ts'
import { LIMITS } from './presets.ts'
import type { Settings } from './settings.ts'
import type { Failure, TrialResult } from './trial-result.ts'
import { VARIANTS, type Variant } from './variants.ts'

export interface ExperimentData {
  examples: Example[]
  /** Takes the place of the folds. */
  test?: Example[]
}

export interface Trial extends Split {
  method: MethodName
}

/** What it takes to name and draw the meanings in a trial's readings. */
export type Meanings = Pick<ModelReport, 'concepts' | 'spaces'>

export interface FinishedTrial {
  result: TrialResult
  failures: Failure<Example>[]
  meanings: Meanings
}

/** A trial's place in this list is its number. Stored runs rely on the order. */
export function planTrials({ examples, test }: ExperimentData, settings: Settings): Trial[] {
  const { methods, folds, repeats, sizes } = settings
  const count = methods.length * (test ? 1 : folds) * repeats * (sizes.length + 1)
  if (count > LIMITS.trials)
    throw new InputError(`This makes ${count} trials, and the limit is ${LIMITS.trials}. Use fewer repeats or sizes.`)
  if (test && countSentences(test) === 0) throw new InputError('The test set has no sentences. Name another.')
  return makeSplits(examples, settings, test).flatMap((split) => methods.map((method) => ({ ...split, method })))
}

/** Whatever the method throws is reported in the result, so that it cannot cost the other trials theirs. */
export async function runTrial(
  { method, repeat, fold, size, train, test }: Trial,
  { seed, unseenAsFunction }: Settings,
  { grammar, onProgress }: Pick<LearnOptions, 'grammar' | 'onProgress'> = {},
): Promise<FinishedTrial> {
  const result: TrialResult = { method, repeat, fold, size, trainingSentences: countSentences(train), variants: [] }
  function explain(thrown: unknown): string {
    const { name, message } = thrown as Error
    if (name === 'Cancelled') throw thrown
    if (name === 'InputError') return message
    const fault = `Groundwork met a fault of its own: ${message}`
    result.fault ??= fault
    return fault
  }

  const learner = await METHODS[method].learner()
  const start = performance.now()
  let model: Model | undefined
  let report: ModelReport | undefined
  try {
    model = learner.learn(train, { seed: (seed + repeat) >>> 0, grammar, onProgress })
    report = model.report()
  } catch (error) {
    result.refusal = explain(error)
  }
  const learned = performance.now()
  function read(text: string, { scene }: Example): Reading {
    try {
      return model?.read(text, scene) ?? { problem: result.refusal }
    } catch (error) {
      return { problem: explain(error) }
    }
  }
  const cases = test.flatMap((example) =>
    example.sentences.map((sentence) => ({ example, sentence, reading: read(sentence.text, example) })),
  )
  const times = { learnSeconds: (learned - start) / 1000, readSeconds: (performance.now() - learned) / 1000 }

  const { spaces = [], concepts = [], rules = [], lexicon = [] } = report ?? {}
  if (report) {
    const words = new Set(lexicon.map(({ word }) => word)).size
    result.model = { rules: rules.length, words, ...times, conceptScores: scoreConcepts(spaces, test) }
  }
  const judged = VARIANTS[method].map((variant) => judgeVariant(variant, cases, unseenAsFunction))
  result.variants = judged.map(({ scored }) => scored)
  return {
    result,
    failures: judged.flatMap(({ failures }) => failures),
    meanings: { concepts, spaces: spaces.map(withoutPoints) },
  }
}

const withoutPoints = ({ name, tag, concepts }: ConceptSpace): ConceptSpace => ({ name, tag, concepts })

function judgeVariant(
  { name, measures, prepare }: Variant,
  cases: Case[],
  unseenAsFunction: boolean,
): { scored: TrialResult['variants'][number]; failures: Failure<Example>[] } {
  const applicable = <Value>(all: Partial<Record<Measure, Value>>): typeof all =>
    Object.fromEntries(Object.entries(all).filter(([measure]) => measures.includes(measure as Measure)))
  const judged = (prepare?.(cases) ?? cases).map((each) => {
    const { tallies, reasons, tags, ...rest } = judge(each, { unseenAsFunction })
    const tagged = measures.includes('tags') ? tags : undefined
    return { ...each, credit: { ...rest, tallies: applicable(tallies) }, reasons: applicable(reasons), tags: tagged }
  })
  const pairs = judged.flatMap(({ tags }) => tags ?? [])
  return {
    scored: {
      name,
      credits: judged.map(({ credit }) => credit),
      tagCounts: sumTagCounts(pairs.map(([gold, given]) => ({ gold, given, words: 1 }))),
    },
    failures: judged
      .filter(({ reasons }) => Object.keys(reasons).length > 0)
      .map(({ example, sentence, reading, reasons, tags }) => ({
        variant: name,
        example,
        sentence: example.sentences.indexOf(sentence),
        reading: { ...reading, alternatives: undefined, derivation: undefined },
        reasons,
        tags,
      })),
  }
}
