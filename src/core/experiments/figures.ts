import type { Data, Layout, ScatterData } from 'plotly.js-dist-min'
import { MEASURE_NAMES, type Measure } from '../evaluation/judge.ts'
import type { CurvePoint } from '../evaluation/scores.ts'
import { SCORED_TAGS, wordsTagged } from '../evaluation/tags.ts'
import { slipFilter, type FailureFilter } from './failure-filter.ts'
import { axis, frame, roomFor, styleAt, styleOf, type ResultFigure, type SeriesStyle } from './figure-style.ts'
import { MEASURE_LABELS, printP, UNTAGGED } from './labels.ts'
import { measuresIn, type Results, type VariantResults } from './results.ts'
import { VARIANT_NAMES } from './variants.ts'

const WIDTH = 640
const HEIGHT = 400

const confusionName = (variant: string): string => `confusion-${variant.match(/\w+/g)!.join('-')}`

/** Every name that a figure can have. */
export const FIGURE_NAMES = [
  ...MEASURE_NAMES.flatMap((measure) => [`methods-${measure}`, `sizes-${measure}`]),
  'sizes-precision-recall',
  'precision-recall',
  ...VARIANT_NAMES.map(confusionName),
]

/** Plotly hands any value back with a click, though its types allow only numbers and text. */
const opening = (filters: (FailureFilter | undefined)[]): { customdata: string[] } => ({ customdata: filters as never })

function lineChart(
  data: Data[],
  x: string,
  y: string,
  xScale: Partial<Layout['xaxis']>,
): Omit<ResultFigure, 'name' | 'caption'> {
  return {
    width: WIDTH,
    height: HEIGHT,
    plot: (ink) => ({
      data,
      layout: frame(ink, { showlegend: true, xaxis: axis(ink, x, xScale), yaxis: axis(ink, y) }),
    }),
  }
}

/** Each of these functions gives no figure where the results have nothing for it. */
export function comparisonFigures({ variants, comparisons }: Results, measure: Measure): ResultFigure[] {
  const bars = variants.flatMap(({ name, scores }) => (scores[measure] ? { name, ...scores[measure] } : []))
  if (bars.length === 0) return []
  const best = bars.reduce((leader, bar) => (bar.value > leader.value ? bar : leader))
  const label = MEASURE_LABELS[measure]
  const remarks = bars.flatMap(({ name, value }, y) => {
    const test = comparisons.find((each) => each.measure === measure && each.a === best.name && each.b === name)
    const beside = { y, x: 1, xref: 'paper', showarrow: false } as const
    const p =
      test &&
      printP(test.p)
        .replace(/^(?=\d)/, '= ')
        .replace('<', '&lt;')
    return [
      { ...beside, text: `<b>${value.toFixed(1)}</b>`, xanchor: 'right', xshift: 48 } as const,
      ...(p ? [{ ...beside, text: `<i>p</i> ${p}`, xanchor: 'left', xshift: 56 } as const] : []),
    ]
  })
  const tested = bars.length > 1 ? ` Each p is from a paired test against ${best.name}.` : ''
  return [
    {
      name: `methods-${measure}`,
      caption: `${label} by method, with 95% confidence intervals.${tested}`,
      width: WIDTH,
      height: 80 + 44 * bars.length,
      plot: (ink) => ({
        data: [
          {
            type: 'bar',
            orientation: 'h',
            y: bars.map(({ name }) => name),
            x: bars.map(({ value }) => value),
            ...opening(bars.map(({ name }) => ({ variant: name, size: null, measure }))),
            width: 0.6,
            marker: { color: bars.map(({ name }) => styleOf(name).color) },
            error_x: {
              type: 'data',
              array: bars.map(({ value, high }) => high - value),
              arrayminus: bars.map(({ value, low }) => value - low),
              color: ink.text,
              thickness: 1.3,
            },
            hovertemplate: '%{y}: %{x:.1f}%<extra></extra>',
          },
        ],
        layout: frame(ink, {
          margin: { t: 8, r: 132, b: 62, l: roomFor(bars.map(({ name }) => name)) },
          xaxis: axis(ink, `${label} (%)`, { range: [0, 100.5] }),
          yaxis: axis(ink, '', { autorange: 'reversed', showgrid: false }),
          annotations: remarks,
        }),
      }),
    },
  ]
}

export function precisionRecallFigures({ variants }: Results): ResultFigure[] {
  const drawn = variants.filter(({ precisionRecall }) => precisionRecall.length > 0)
  if (drawn.length === 0) return []
  const data = drawn.flatMap(({ name, precisionRecall: curve }): Data[] => {
    const { color, dash, symbol } = styleOf(name)
    const through = (points: CurvePoint[]): Partial<ScatterData> => ({
      type: 'scatter',
      name,
      legendgroup: name,
      x: points.map(({ recall }) => recall),
      y: points.map(({ precision }) => precision),
      ...opening(points.map(({ threshold }) => ({ variant: name, size: null, measure: 'precision', threshold }))),
      hovertemplate: 'Confidence ≥ %{customdata.threshold:.3f}<br>Precision %{y:.1f}%, recall %{x:.1f}%',
    })
    return [
      { ...through(curve), mode: 'lines', line: { color, dash, width: 2 } },
      {
        ...through(curve.slice(-1)),
        mode: 'markers',
        marker: { color, symbol, size: 9 },
        cliponaxis: false,
        showlegend: false,
      },
    ]
  })
  return [
    {
      name: 'precision-recall',
      caption: 'Precision against recall as the confidence threshold falls. The marker is where every answer is given.',
      ...lineChart(data, 'Recall (%)', 'Precision (%)', { range: [0, 100] }),
    },
  ]
}

function bandedLine(variant: VariantResults, measure: Measure, name: string, style: SeriesStyle): Data[] {
  const points = variant.bySize.flatMap(({ size, sentences, scores }) =>
    scores[measure] ? { size, sentences, ...scores[measure] } : [],
  )
  const x = points.map(({ sentences }) => sentences)
  const { color, dash, symbol } = style
  return [
    {
      type: 'scatter',
      mode: 'lines',
      x: [...x, ...x.toReversed()],
      y: [...points.map(({ high }) => high), ...points.map(({ low }) => low).toReversed()],
      fill: 'toself',
      fillcolor: color,
      opacity: 0.18,
      line: { width: 0 },
      legendgroup: name,
      showlegend: false,
      hoverinfo: 'skip',
    },
    {
      type: 'scatter',
      mode: 'lines+markers',
      name,
      x,
      y: points.map(({ value }) => value),
      ...opening(points.map(({ size }) => ({ variant: variant.name, size, measure }))),
      line: { color, dash, width: 2 },
      marker: { symbol, size: 8 },
      legendgroup: name,
      hovertemplate: '%{x} sentences: %{y:.1f}%',
    },
  ]
}

/** Precision and recall share a figure. */
export function sizeFigures({ variants }: Results, measure: Measure): ResultFigure[] {
  const measures: Measure[] = measure === 'precision' || measure === 'recall' ? ['precision', 'recall'] : [measure]
  const drawn = variants.filter(({ bySize }) => bySize.length > 1 && bySize[0].scores[measure])
  if (drawn.length === 0) return []
  const label = measures.length > 1 ? 'Precision and recall' : MEASURE_LABELS[measure]
  const series = drawn.flatMap((variant) =>
    measures.map((each, index) => {
      if (measures.length === 1) return bandedLine(variant, each, variant.name, styleOf(variant.name))
      const { color } = drawn.length > 1 ? styleOf(variant.name) : styleAt(index)
      return bandedLine(variant, each, `${variant.name} ${each}`, { ...styleAt(index), color })
    }),
  )
  // No band may tint another's line.
  const data = [...series.map(([band]) => band), ...series.map(([, line]) => line)]
  return [
    {
      name: `sizes-${measures.join('-')}`,
      caption: `${label} against training size, on the same test sentences. Bands are 95% confidence intervals.`,
      ...lineChart(data, 'Training sentences', `${label} (%)`, { rangemode: 'tozero' }),
    },
  ]
}

export function confusionFigures({ name, tagCounts }: VariantResults): ResultFigure[] {
  if (tagCounts.length === 0) return []
  const rows = SCORED_TAGS.filter((tag) => tagCounts.some(({ gold }) => gold === tag))
  const columns = tagCounts.some(({ given }) => given === null) ? [...SCORED_TAGS, null] : SCORED_TAGS
  const cells = rows.flatMap((gold, y) => {
    const counts = columns.map((given) => wordsTagged(tagCounts, [gold, given]))
    const total = counts.reduce((sum, words) => sum + words)
    return columns.map((given, x) => {
      return { x, y, share: (100 * counts[x]) / total, failures: slipFilter(name, [gold, given], counts[x]) }
    })
  })
  const labelled = (labels: string[]): Partial<Layout['xaxis']> => ({
    tickvals: [...labels.keys()],
    ticktext: labels,
    tickangle: 0,
    showgrid: false,
    mirror: true,
  })
  return [
    {
      name: confusionName(name),
      caption: `Confusion between feature spaces for ${name}, as percentages of each gold tag's words.`,
      width: 560,
      height: HEIGHT,
      plot: (ink) => ({
        data: [
          {
            // A bar for each cell, since a heat map is exported as pixels.
            type: 'bar',
            x: cells.map(({ x }) => x),
            base: cells.map(({ y }) => y - 0.5),
            y: cells.map(() => 1),
            width: 1,
            marker: {
              color: cells.map(({ share }) => `rgba(31, 131, 196, ${(0.0075 * share).toFixed(3)})`),
              line: { width: 0 },
            },
            ...opening(cells.map(({ failures }) => failures)),
            hovertext: cells.map(({ x, y }) => `${rows[y]} tagged ${columns[x] ?? UNTAGGED}`),
            hoverinfo: 'text',
          },
        ],
        layout: frame(ink, {
          margin: { t: 12, r: 16, b: 62, l: 28 + roomFor(rows) },
          xaxis: axis(ink, `Tag given by ${name}`, {
            ...labelled(columns.map((tag) => tag ?? UNTAGGED)),
            range: [-0.5, columns.length - 0.5],
          }),
          yaxis: axis(ink, '', { ...labelled(rows), range: [rows.length - 0.5, -0.5] }),
          annotations: [
            ...cells.map(({ x, y, share }) => ({ x, y, text: share.toFixed(1), showarrow: false })),
            // An axis's own title clears wide labels only in a browser.
            {
              text: 'Gold tag',
              textangle: -90,
              xref: 'paper',
              yref: 'paper',
              x: 0,
              y: 0.5,
              xanchor: 'right',
              xshift: -roomFor(rows),
              showarrow: false,
            },
          ],
        }),
      }),
    },
  ]
}

export function allFigures(results: Results): ResultFigure[] {
  const measures = measuresIn(results)
  return [
    ...measures.filter((measure) => measure !== 'recall').flatMap((measure) => sizeFigures(results, measure)),
    ...(results.variants.length > 1 ? measures.flatMap((measure) => comparisonFigures(results, measure)) : []),
    ...precisionRecallFigures(results),
    ...results.variants.flatMap(confusionFigures),
  ]
}
