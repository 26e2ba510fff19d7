import { conceptName } from '../../core/concepts/names.ts'
import { InputError } from '../../core/errors.ts'
import type { Measure } from '../../core/evaluation/judge.ts'
import { describeFailure } from '../../core/experiments/describe-failure.ts'
import { describeFilter, type FailureFilter } from '../../core/experiments/failure-filter.ts'
import type { TrialResult } from '../../core/experiments/trial-result.ts'
import { gistOf } from '../../core/lambda/shorthand.ts'
import { describeOutcome } from '../../core/scene/describe.ts'
import { withStore } from '../../main/store/database.ts'
import { getExperiment, shortId } from '../../main/store/experiments.ts'
import { getFailure, listFailures, type FailureDetail } from '../../main/store/failures.ts'
import { getTrialResults } from '../../main/store/trials.ts'
import type { FailuresOptions } from '../commands/failures.ts'
import { say } from '../messages.ts'

const SHOWN = 5
/** SQLite's word for no limit. */
const ALL = -1
/** The first of these that a method was scored on says whether it answered rightly. */
const ANSWERS: Measure[] = ['execution', 'targets', 'formRecall', 'tags', 'subtreeMatch']

/** One for each column of the run's scores that the options leave. */
function filtersOf(trials: TrialResult[], run: string, options: FailuresOptions): FailureFilter[] {
  const { method, measure, size = null } = options
  const lacks = (what: string, has: unknown[]): InputError =>
    new InputError(`Run ${run} has no ${what}. It has ${[...new Set(has)].join(', ') || 'none'}.`)
  if (trials.length === 0)
    throw new InputError(`No trial of run ${run} has finished. Finish it with "evaluate --resume".`)
  const ofMethod = trials.filter((trial) => !method || trial.method === method)
  if (ofMethod.length === 0)
    throw lacks(
      `method ${method}`,
      trials.map((trial) => trial.method),
    )
  const ofSize = ofMethod.filter((trial) => trial.size === size)
  if (ofSize.length === 0)
    throw lacks(
      `training size ${size ?? 'but those of --size'}`,
      ofMethod.flatMap((trial) => trial.size ?? []),
    )

  const columns = Array.from(
    Map.groupBy(
      ofSize.flatMap(({ variants }) => variants),
      ({ name }) => name,
    ),
    ([variant, same]) => ({
      variant,
      scored: new Set(same.flatMap(({ credits }) => credits.flatMap(({ tallies }) => Object.keys(tallies)))),
    }),
  )
  const filters = columns.flatMap(({ variant, scored }) => {
    const found = (measure ? [measure] : ANSWERS).find((each) => scored.has(each))
    return found ? { variant, size, measure: found } : []
  })
  if (filters.length === 0)
    throw lacks(
      `score for ${measure ?? 'that method'}`,
      columns.flatMap(({ scored }) => [...scored]),
    )
  return filters
}

function asText(failure: FailureDetail, measure: Measure): string {
  const { example, reading, meanings } = failure
  const { text, tree, logicalForm } = example.sentences[failure.sentence]
  const names = new Map(meanings.concepts.map((concept) => [concept.id, conceptName(concept)]))
  const words = reading.words?.map(({ text: word, meaning = 'function' }) =>
    meaning === 'function' ? word : `${word}[${names.get(meaning) ?? gistOf(meaning)}]`,
  )
  const { facts, why } = describeFailure(failure, measure)
  const lines = [
    ['Why', why],
    ['Gold', example.scene && describeOutcome(example.scene, example)],
    ['Predicted', example.scene && describeOutcome(example.scene, reading)],
    ['Read as', words?.join(' ')],
    ['Gold form', logicalForm],
    ['Its form', reading.logicalForm],
    ['Gold tree', tree],
    ['Its tree', reading.tree],
  ].flatMap(([label, value]) => (value ? `  ${label!.padEnd(11)}${value}` : []))
  return `${text}\n  ${facts.join(', ')}\n${lines.join('\n')}\n\n`
}

function asJson(
  { variant, example, sentence, fold, repeat, reasons, reading }: FailureDetail,
  measure: Measure,
): string {
  const { id, text, tree, logicalForm, words } = example.sentences[sentence]
  const gold = { moves: example.moves, targets: example.targets, tree, logicalForm, words }
  const place = { example: example.id, fold: fold + 1, repeat: repeat + 1 }
  return `${JSON.stringify({ id, text, method: variant, measure, reason: reasons[measure], ...place, gold, predicted: reading })}\n`
}

export function printFailures(folder: string, search: string | undefined, options: FailuresOptions): Promise<void> {
  const { json, limit = json ? ALL : SHOWN } = options
  return withStore(folder, (store) => {
    const experiment = getExperiment(store, options.run)
    const { id, finishedTrials, trials } = experiment
    const filters = filtersOf(getTrialResults(store, id), shortId(experiment), options)
    if (finishedTrials < trials) say(`Only ${finishedTrials} of this run's ${trials} trials have finished.`)
    for (const filter of filters) {
      const { total, rows } = listFailures(store, { id, ...filter, search, offset: 0, limit })
      const shown = rows.length < total ? `; showing ${rows.length}, most confident first (see --limit)` : ''
      const count = `${total || 'none'}${search ? ` matching "${search}"` : ''} failed`
      if (!json) process.stdout.write(`== ${describeFilter(filter)}: ${count}${shown}\n\n`)
      for (const { key } of rows)
        process.stdout.write((json ? asJson : asText)(getFailure(store, { id, key }), filter.measure))
    }
  })
}
