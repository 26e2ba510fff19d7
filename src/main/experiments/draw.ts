import { Transformer } from '@napi-rs/image'
import { Window, type Element } from 'happy-dom'
import type plotly from 'plotly.js-basic-dist-min'
import plotlySource from 'plotly.js-basic-dist-min/plotly-basic.min.js?raw'
import { FONT_SIZE, PRINT_INK, type ResultFigure } from '../../core/experiments/figure-style.ts'

/** Fine enough for print: 600 dots an inch across a column. */
const PNG_SCALE = 4

/** In ems, near enough to Helvetica's to space a legend. */
const widthOf = (letter: string): number =>
  /[ijlft.,:()r -]/.test(letter) ? 0.3 : /[mw%A-Z]/.test(letter) ? 0.78 : 0.56

/** Plotly needs a document, and asks it how large its labels are. An estimate is the same on every machine. */
function plotlyWithoutBrowser(): typeof plotly {
  const window = new Window()
  window.SVGElement.prototype.getBoundingClientRect = function (this: Element) {
    const ems = [...this.textContent].reduce((sum, letter) => sum + widthOf(letter), 0)
    const isLabel = this.tagName === 'text'
    return new window.DOMRect(0, 0, isLabel ? FONT_SIZE * ems : 0, isLabel ? 1.15 * FONT_SIZE : 0)
  }
  window.eval(plotlySource)
  return Reflect.get(window, 'Plotly')
}

let drawer: typeof plotly | undefined

/** Black on white. The same figure gives the same bytes. */
export async function drawSvg({ name, width, height, plot }: ResultFigure): Promise<string> {
  drawer ??= plotlyWithoutBrowser()
  const svg = await drawer.toImage(plot(PRINT_INK), { format: 'svg', width, height, imageDataOnly: true })
  const [, randomId] = /id="defs-(\w+)"/.exec(svg)!
  return svg
    .replace(new RegExp(`(?<=defs-|clip|legend)${randomId}`, 'g'), name)
    .replace(/(?<=trace scatter trace)\w+/g, '')
}

export function pngOf(svg: string): Promise<Buffer> {
  const enlarged = svg.replace(
    / width="(\d+)" height="(\d+)"/,
    (_, width, height) => ` width="${PNG_SCALE * width}" height="${PNG_SCALE * height}"`,
  )
  return Transformer.fromSvg(enlarged).png()
}
