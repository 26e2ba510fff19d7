import type { Data, Layout } from 'plotly.js-dist-min'
import { VARIANT_NAMES } from './variants.ts'

/** The colours that depend on what a figure is drawn on. */
export interface Ink {
  text: string
  grid: string
  paper: string
  font: string
}

/** For export: a font that every machine has, since a file cannot carry the page's. */
export const PRINT_INK: Ink = {
  text: '#1a1a1a',
  grid: '#e3e3e3',
  paper: '#ffffff',
  font: 'Helvetica, Arial, sans-serif',
}

export const FIGURE_FORMATS = ['svg', 'png'] as const

export type FigureFormat = (typeof FIGURE_FORMATS)[number]

export const FONT_SIZE = 14

export interface Plot {
  data: Data[]
  layout: Partial<Layout>
}

export interface ResultFigure {
  /** Fit for a file's name. */
  name: string
  caption: string
  /** Of an export, in pixels. */
  width: number
  height: number
  /** A point's `customdata`, if it has any, is the `FailureFilter` that a click on it opens. */
  plot: (ink: Ink) => Plot
}

// After Okabe and Ito, whose colours stay apart for the colour-blind. Dashes and markers keep them apart in grey.
const COLOURS = ['#1f83c4', '#d55e00', '#009e73', '#cc79a7', '#e69f00', '#8a6fd1', '#56b4e9']
const DASHES = ['solid', 'dash', 'dot', 'dashdot', 'longdash', 'solid', 'longdashdot'] as const
const MARKERS = ['circle', 'square', 'diamond', 'triangle-up', 'triangle-down', 'star', 'cross'] as const

export interface SeriesStyle {
  color: string
  dash: (typeof DASHES)[number]
  symbol: (typeof MARKERS)[number]
}

export function styleAt(index: number): SeriesStyle {
  const at = index % COLOURS.length
  return { color: COLOURS[at], dash: DASHES[at], symbol: MARKERS[at] }
}

/** A method looks the same in every figure. */
export const styleOf = (variant: string): SeriesStyle => styleAt(Math.max(0, VARIANT_NAMES.indexOf(variant)))

export function axis(ink: Ink, title: string, rest: Partial<Layout['xaxis']> = {}): Partial<Layout['xaxis']> {
  return {
    title: { text: title, font: { size: FONT_SIZE } },
    gridcolor: ink.grid,
    linecolor: ink.text,
    tickcolor: ink.text,
    showline: true,
    ticks: 'outside',
    zeroline: false,
    ...rest,
  }
}

/** A margin that fits these tick labels. Plotly cannot find it for itself outside a browser. */
export const roomFor = (labels: string[]): number => 20 + 7 * Math.max(...labels.map(({ length }) => length))

export function frame(ink: Ink, layout: Partial<Layout>): Partial<Layout> {
  return {
    paper_bgcolor: ink.paper,
    plot_bgcolor: ink.paper,
    font: { family: ink.font, size: FONT_SIZE, color: ink.text },
    margin: { t: 12, r: 16, b: 62, l: 66 },
    dragmode: false,
    showlegend: false,
    legend: { orientation: 'h', x: 0, y: 1.02, yanchor: 'bottom', itemwidth: 40, traceorder: 'normal' },
    ...layout,
  }
}
