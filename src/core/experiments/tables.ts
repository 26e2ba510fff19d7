import type { Measure } from '../evaluation/judge.ts'
import type { Estimate } from '../evaluation/statistics.ts'
import { SCORED_TAGS, wordsTagged } from '../evaluation/tags.ts'
import { slipFilter, type FailureFilter } from './failure-filter.ts'
import { MEASURE_LABELS, printP, UNTAGGED } from './labels.ts'
import { measuresIn, type Results, type VariantResults } from './results.ts'

export interface NumberCell extends Partial<Estimate> {
  value: number
  /** The value as people read it. */
  text: string
  failures?: FailureFilter
}

/** Null where a measure does not apply. */
export type Cell = string | NumberCell | null

/** The pane, the terminal, CSV and LaTeX all show these. */
export interface Table {
  title: string
  headings: string[]
  rows: Cell[][]
}

export const isNumber = (cell: Cell): cell is NumberCell => typeof cell === 'object' && cell !== null

export const isNumberColumn = ({ rows }: Table, column: number): boolean =>
  rows.every((row) => typeof row[column] !== 'string')

/** Never a negative zero. */
const rounded = (value: number, digits: number): string => Number(value.toFixed(digits)).toFixed(digits)

export const intervalOf = ({ low, high }: NumberCell): string | undefined =>
  low === undefined ? undefined : `[${rounded(low, 1)}, ${rounded(high!, 1)}]`

function numberCell(of: number | Estimate | undefined, digits = 1, failures?: FailureFilter): Cell {
  if (of === undefined) return null
  const estimate = typeof of === 'number' ? { value: of } : of
  return { ...estimate, text: rounded(estimate.value, digits), failures }
}

function scoresTable(results: Results): Table {
  const { variants } = results
  const row = (label: string, cell: (variant: VariantResults) => Cell): Cell[] => [label, ...variants.map(cell)]
  const whole = (variant: string, measure: Measure): FailureFilter => ({ variant, size: null, measure })
  const rows = [
    ...measuresIn(results).map((measure) =>
      row(MEASURE_LABELS[measure], ({ name, scores }) => numberCell(scores[measure], 1, whole(name, measure))),
    ),
    row('Recall at 99% precision', ({ name, recallAt99 }) => numberCell(recallAt99, 1, whole(name, 'recall'))),
    row('Grammar rules', ({ model }) => numberCell(model?.rules, 0)),
    row('Words in the lexicon', ({ model }) => numberCell(model?.words, 0)),
    row('Learning time (s)', ({ model }) => numberCell(model?.learnSeconds, 2)),
    row('Reading time (s)', ({ model }) => numberCell(model?.readSeconds, 2)),
  ]
  return {
    title: 'Scores (%) with 95% confidence intervals, and means over the trials',
    headings: ['Measure', ...variants.map(({ name }) => name)],
    rows: rows.filter((cells) => cells.some(isNumber)),
  }
}

function sizesTable(results: Results): Table {
  const measures = measuresIn(results)
  return {
    title: 'Scores (%) against the number of training sentences',
    headings: ['Method', 'Sentences', ...measures.map((measure) => MEASURE_LABELS[measure])],
    rows: results.variants
      .filter(({ bySize }) => bySize.some(({ size }) => size !== null))
      .flatMap(({ name, bySize }) =>
        bySize.map(({ size, sentences, scores }) => [
          name,
          numberCell(sentences, 0),
          ...measures.map((measure) => numberCell(scores[measure], 1, { variant: name, size, measure })),
        ]),
      ),
  }
}

function comparisonsTable({ comparisons }: Results): Table {
  return {
    title: 'Paired tests: differences in points, with 95% confidence intervals',
    headings: ['Measure', 'Method', 'Against', 'Difference', 'p'],
    rows: comparisons.map(({ measure, a, b, p, ...difference }) => [
      MEASURE_LABELS[measure],
      a,
      b,
      numberCell(difference),
      { value: p, text: printP(p) },
    ]),
  }
}

function confusionTable({ variants }: Results): Table {
  const columns = [...SCORED_TAGS, null]
  return {
    title: 'Words by their gold tag, and the tag that they were given',
    headings: ['Method', 'Gold tag', ...columns.map((tag) => tag ?? UNTAGGED)],
    rows: variants.flatMap(({ name, tagCounts }) =>
      SCORED_TAGS.filter((tag) => tagCounts.some(({ gold }) => gold === tag)).map((gold) => [
        name,
        gold,
        ...columns.map((given) => {
          const words = wordsTagged(tagCounts, [gold, given])
          return numberCell(words, 0, slipFilter(name, [gold, given], words))
        }),
      ]),
    ),
  }
}

function conceptsTable({ variants }: Results): Table {
  return {
    title: 'Concepts against the known truth (%)',
    headings: ['Method', 'Space', 'Truth', 'V-measure', 'Homogeneity', 'Completeness'],
    rows: variants.flatMap(({ name, model }) =>
      (model?.conceptScores ?? []).map(({ space, truth, v, homogeneity, completeness }) => [
        name,
        space,
        truth,
        ...[v, homogeneity, completeness].map((value) => numberCell(value)),
      ]),
    ),
  }
}

function trialsTable(results: Results): Table {
  const measures = measuresIn(results)
  return {
    title: 'Scores (%) of each trial',
    headings: ['Method', 'Repeat', 'Fold', 'Sentences', ...measures.map((measure) => MEASURE_LABELS[measure])],
    rows: results.trials.map(({ variant, repeat, fold, trainingSentences, scores }) => [
      variant,
      ...[repeat + 1, fold + 1, trainingSentences].map((count) => numberCell(count, 0)),
      ...measures.map((measure) => numberCell(scores[measure])),
    ]),
  }
}

/** By the name of their files. A table that an experiment has nothing for has no rows. */
export const TABLES = {
  scores: scoresTable,
  sizes: sizesTable,
  comparisons: comparisonsTable,
  confusion: confusionTable,
  concepts: conceptsTable,
  trials: trialsTable,
} satisfies Record<string, (results: Results) => Table>

export type TableName = keyof typeof TABLES
