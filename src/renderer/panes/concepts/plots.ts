import type { Data, Layout } from 'plotly.js-dist-min'
import type { Concept, ConceptSpace } from '../../../core/concepts/concept.ts'
import { swatchOf } from '../../../core/concepts/spaces/colour.ts'
import type { Plot } from '../../../core/experiments/figure-style.ts'
import { plainText } from '../../components/Figure.tsx'
import { hueOf } from '../../../core/scene/names.ts'
import { cssColour } from '../../meaning/colours.ts'
import { conceptName } from '../../../core/concepts/names.ts'
import { themeValue } from '../../styles/theme.ts'

const SYMBOLS = ['circle', 'square', 'diamond', 'triangle-up', 'cross', 'x', 'triangle-down'] as const
/** Greys have no hue, so they get a column of their own. */
const GREY_COLUMN = -70
/** The axis wraps here, so that the reds stay together. */
const LAST_HUE = 330

interface Projection {
  place: (point: number[], cluster: number) => number[]
  layout: Partial<Layout>
}

const titled = (text: string): { title: { text: string } } => ({ title: { text: plainText(text) } })

function hueAndValue(cone: number[]): number[] {
  const hue = hueOf(cone) ?? GREY_COLUMN
  return [hue > LAST_HUE ? hue - 360 : hue, cone[2]]
}

/** The two coordinates along which the clusters lie furthest apart. */
function widestAxes(means: number[][]): number[] {
  const spread = (axis: number): number => {
    const values = means.map((mean) => mean[axis])
    return Math.max(...values) - Math.min(...values)
  }
  return [...means[0].keys()].sort((a, b) => spread(b) - spread(a)).slice(0, 2)
}

function projectionOf({ name, concepts }: ConceptSpace): Projection {
  const means = concepts.map(({ mean = [] }) => mean)
  if (name === 'colour') {
    const ticks = { tickvals: [GREY_COLUMN, 0, 120, 240], ticktext: ['greys', '0°', '120°', '240°'] }
    const yaxis = { ...titled('value'), range: [-0.1, 1.2] as [number, number] }
    return { place: hueAndValue, layout: { xaxis: { ...titled('hue'), ...ticks }, yaxis } }
  }
  if (name === 'location' || name === 'direction') {
    // From above, as the speaker sees the table.
    const unit = name === 'location' ? ' (m)' : ''
    const xaxis = { ...titled(`y${unit}`), autorange: 'reversed' } as const
    return { place: ([x, y]) => [y, x], layout: { xaxis, yaxis: { ...titled(`x${unit}`), scaleanchor: 'x' } } }
  }
  if (means[0].length === 1) {
    const order = means.toSorted(([a], [b]) => a - b)
    const title = name === 'size' ? 'cm across' : name === 'distance' ? 'object widths' : name
    return {
      place: ([value], cluster) => [name === 'size' ? 100 * Math.exp(value) : value, order.indexOf(means[cluster])],
      layout: { xaxis: titled(title), yaxis: { visible: false, range: [-0.7, means.length] } },
    }
  }
  const [across, up] = widestAxes(means)
  return {
    place: (point) => [point[across], point[up]],
    layout: { xaxis: titled(`coordinate ${across + 1}`), yaxis: titled(`coordinate ${up + 1}`) },
  }
}

/** Each cluster has its own symbol, and `caption` at its mean. */
export function pointsPlot(space: ConceptSpace, caption: (concept: Concept) => string): Plot {
  const { place, layout } = projectionOf(space)
  const series = (points: number[][]): { x: number[]; y: number[] } => ({
    x: points.map(([x]) => x),
    y: points.map(([, y]) => y),
  })
  const clusters = space.concepts.map((concept, index): Data => {
    const points = (space.sample ?? []).filter((sampled) => sampled.concept === index)
    const swatch = {
      color: cssColour(swatchOf(concept)),
      line: { width: 0.5, color: themeValue('line-strong') },
      size: 11,
    }
    return {
      ...series(points.map(({ point }) => place(point, index))),
      type: 'scatter',
      mode: 'markers',
      name: plainText(conceptName(concept)),
      hoverlabel: { namelength: -1 },
      marker: {
        size: 8,
        symbol: SYMBOLS[index % SYMBOLS.length],
        ...(space.name === 'colour' ? swatch : { opacity: 0.6 }),
      },
    }
  })
  const annotations = space.concepts.map((concept, index) => {
    const [x, y] = place(concept.mean ?? [], index)
    return {
      x,
      y,
      text: plainText(caption(concept)),
      showarrow: false,
      yshift: 19,
      bgcolor: themeValue('surface'),
      font: { color: themeValue('text') },
    }
  })
  return { data: clusters, layout: { ...layout, annotations: annotations.filter(({ text }) => text) } }
}

export function curvePlot(curve: NonNullable<ConceptSpace['curve']>): Plot {
  const best = curve.reduce((least, point) => (point.bic < least.bic ? point : least))
  const marker = { size: curve.map((point) => (point === best ? 12 : 5)), opacity: 1, line: { width: 0 } }
  const note = {
    text: `least at ${best.components}`,
    ax: 0,
    ay: -56,
    bgcolor: themeValue('surface'),
    arrowhead: 0,
    arrowwidth: 1,
    standoff: 7,
  }
  return {
    data: [{ type: 'scatter', x: curve.map(({ components }) => components), y: curve.map(({ bic }) => bic), marker }],
    layout: {
      xaxis: { ...titled('clusters'), dtick: Math.ceil(curve.length / 6), tick0: 0 },
      yaxis: titled('BIC'),
      annotations: [
        {
          x: best.components,
          y: best.bic,
          ...note,
          arrowcolor: themeValue('muted'),
          font: { color: themeValue('text') },
        },
      ],
    },
  }
}
