import plotly from 'plotly.js-dist-min/plotly.min.js?raw'
import { PRINT_INK } from '../../core/experiments/figure-style.ts'
import { allFigures, imageOptions } from '../../core/experiments/figures.ts'
import type { Report } from './report.ts'

const STYLE = `
body { max-width: 1360px; margin: 24px auto; padding: 0 16px; font: 15px/1.5 ${PRINT_INK.font}; color: ${PRINT_INK.text} }
main { display: flex; flex-wrap: wrap; gap: 32px; margin-top: 24px }
figure { width: 640px; margin: 0 }
button { margin-left: 8px }`

const SCRIPT = `
const add = (parent, tag, textContent = '') => parent.appendChild(Object.assign(document.createElement(tag), { textContent }))
for (const line of content.lines) add(document.body, 'p', line)
const main = add(document.body, 'main')
for (const { plot, caption, width, height, images } of content.figures) {
  const figure = add(main, 'figure')
  Plotly.newPlot(add(figure, 'div'), plot.data, { ...plot.layout, width, height }, { displayModeBar: false })
  const below = add(figure, 'figcaption', caption)
  for (const image of images) add(below, 'button', image.format.toUpperCase()).onclick = () => Plotly.downloadImage(plot, image)
}`

/** A page that needs no network: plotly draws only in a browser. Users' text goes in as data, never as markup. */
export function figuresPage(report: Report): string {
  const figures = allFigures(report).map((figure) => ({
    ...figure,
    plot: figure.plot(PRINT_INK),
    images: [imageOptions(figure, 'svg'), imageOptions(figure, 'png')],
  }))
  const content = JSON.stringify({ lines: [report.protocol, ...report.notes], figures }).replaceAll('<', '\\u003c')
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<title>Groundwork figures</title>
<style>${STYLE}</style>
<body>
<script>${plotly}</script>
<script>const content = ${content}${SCRIPT}</script>
`
}
