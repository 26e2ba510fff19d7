import type { Data, Layout } from 'plotly.js-dist-min'
import type { Measure } from '../evaluation/judge.ts'
import { SCORED_TAGS } from '../evaluation/tags.ts'
import { axis, frame, styleAt, styleOf, type ResultFigure, type SeriesStyle } from './figure-style.ts'
import { MEASURE_LABELS, printP, UNTAGGED } from './labels.ts'
import { measuresIn, type Results, type VariantResults } from './results.ts'

const WIDTH = 640
const HEIGHT = 400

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
  const remarks = bars.map(({ name, value }) => {
    const test = comparisons.find((each) => each.measure === measure && each.a === best.name && each.b === name)
    const p = test
      ? `   <i>p</i> ${printP(test.p)
          .replace(/^(?=\d)/, '= ')
          .replace('<', '&lt;')}`
      : ''
    return `<b>${value.toFixed(1)}</b>${p}`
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
          margin: { t: 8, r: 124, b: 48, l: 56 },
          xaxis: axis(ink, `${label} (%)`, { range: [0, 100.5] }),
          yaxis: axis(ink, '', { autorange: 'reversed', showgrid: false }),
          annotations: remarks.map((text, y) => ({
            text,
            y,
            x: 1,
            xref: 'paper',
            xanchor: 'left',
            xshift: 8,
            showarrow: false,
          })),
        }),
      }),
    },
  ]
}

export function precisionRecallFigures({ variants }: Results): ResultFigure[] {
  const drawn = variants.filter(({ precisionRecall }) => precisionRecall.length > 0)
  if (drawn.length === 0) return []
  const data = drawn.map(({ name, precisionRecall: curve }): Data => {
    const { color, dash, symbol } = styleOf(name)
    return {
      type: 'scatter',
      mode: 'lines+markers',
      name,
      x: curve.map(({ recall }) => recall),
      y: curve.map(({ precision }) => precision),
      customdata: curve.map(({ threshold }) => threshold),
      line: { color, dash, width: 2 },
      marker: {
        color,
        symbol,
        line: { width: 0 },
        opacity: 1,
        size: curve.map((_, at) => (at === curve.length - 1 ? 9 : 0)),
      },
      cliponaxis: false,
      hovertemplate: 'Confidence ≥ %{customdata:.3f}<br>Precision %{y:.1f}%, recall %{x:.1f}%',
    }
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
  const points = variant.bySize.flatMap(({ sentences, scores }) =>
    scores[measure] ? { sentences, ...scores[measure] } : [],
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
  const shares = rows.map((tag) => {
    const counts = tagCounts.filter(({ gold }) => gold === tag)
    const total = counts.reduce((sum, { words }) => sum + words, 0)
    return columns.map((column) => (100 * (counts.find(({ given }) => given === column)?.words ?? 0)) / total)
  })
  return [
    {
      name: `confusion-${name.match(/\w+/g)!.join('-')}`,
      caption: `Confusion between feature spaces for ${name}, as percentages of each gold tag's words.`,
      width: 520,
      height: HEIGHT,
      plot: (ink) => ({
        data: [
          {
            type: 'heatmap',
            x: columns.map((tag) => tag ?? UNTAGGED),
            y: rows,
            z: shares,
            zmin: 0,
            zmax: 100,
            colorscale: [
              [0, 'rgba(31, 131, 196, 0)'],
              [1, 'rgba(31, 131, 196, 0.75)'],
            ],
            showscale: false,
            texttemplate: '%{z:.1f}',
            textfont: { size: 13, color: ink.text },
            hovertemplate: '%{y} tagged %{x}: %{z:.1f}%<extra></extra>',
          },
        ],
        layout: frame(ink, {
          xaxis: axis(ink, `Tag given by ${name}`, { showgrid: false, mirror: true }),
          yaxis: axis(ink, 'Gold tag', { showgrid: false, mirror: true, autorange: 'reversed' }),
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

/** What plotly's `downloadImage` needs. A PNG has four times the pixels each way, which is fine enough for print. */
export function imageOptions(
  { name, width, height }: ResultFigure,
  format: 'svg' | 'png',
): { format: 'svg' | 'png'; filename: string; width: number; height: number; scale: number } {
  return { format, filename: name, width, height, scale: format === 'png' ? 4 : 1 }
}
