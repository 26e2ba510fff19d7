import { fileURLToPath } from 'node:url'
import { renderAsync } from '@resvg/resvg-js'
import { Window, type Element } from 'happy-dom'
import type plotly from 'plotly.js-basic-dist-min'
import plotlySource from 'plotly.js-basic-dist-min/plotly-basic.min.js?raw'
import { FONT_SIZE, PRINT_INK, type ResultFigure } from '../../core/experiments/figure-style.ts'

/** Fine enough for print: 600 dots an inch across a column. */
const PNG_SCALE = 4

/** Arimo has Helvetica's widths. A PNG is lettered with it alone, since a robot's PC may have no fonts. */
const FONT_FILES = [
  import.meta.resolve('@expo-google-fonts/arimo/400Regular/Arimo_400Regular.ttf'),
  import.meta.resolve('@expo-google-fonts/arimo/400Regular_Italic/Arimo_400Regular_Italic.ttf'),
  import.meta.resolve('@expo-google-fonts/arimo/700Bold/Arimo_700Bold.ttf'),
].map((url) => fileURLToPath(url))

/** In ems, near enough to Helvetica's to space a legend. */
const widthOf = (letter: string): number =>
  /[ijlft.,:()r -]/.test(letter) ? 0.3 : /[mw%A-Z]/.test(letter) ? 0.78 : 0.56

/** Plotly needs a document, and asks it how large its labels are. An estimate is the same on every machine. */
function plotlyWithoutBrowser(): typeof plotly {
  const window = new Window()
  window.SVGElement.prototype.getBoundingClientRect = function (this: Element) {
    if (this.tagName !== 'text') return new window.DOMRect()
    const width = FONT_SIZE * [...this.textContent].reduce((ems, letter) => ems + widthOf(letter), 0)
    const left = this.getAttribute('text-anchor') === 'middle' ? -width / 2 : 0
    return new window.DOMRect(left, -0.92 * FONT_SIZE, width, 1.15 * FONT_SIZE)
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

export async function pngOf(svg: string): Promise<Buffer> {
  const font = { loadSystemFonts: false, fontFiles: FONT_FILES, defaultFontFamily: 'Arimo', sansSerifFamily: 'Arimo' }
  return (await renderAsync(svg, { font, fitTo: { mode: 'zoom', value: PNG_SCALE } })).asPng()
}
