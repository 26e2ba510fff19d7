import { expect, it } from 'vitest'
import { confusionFigures } from '../../core/experiments/figures.ts'
import { drawSvg, pngOf } from './draw.ts'

const [figure] = confusionFigures({
  name: 'joint',
  tagCounts: [
    { gold: 'colour', given: 'colour', words: 3 },
    { gold: 'colour', given: 'shape', words: 1 },
  ],
})

it('draws a figure as vectors and text, the same each time', async () => {
  const svg = await drawSvg(figure)
  for (const text of ['75.0', '25.0', 'Gold tag', 'Tag given by joint']) expect(svg).toContain(`>${text}</text>`)
  expect(svg).not.toMatch(/<image|NaN/)
  expect(await drawSvg(figure)).toBe(svg)
})

it('letters a PNG, at four times the size', async () => {
  const svg = await drawSvg(figure)
  const png = await pngOf(svg)
  expect([png.readUInt32BE(16), png.readUInt32BE(20)]).toEqual([4 * figure.width, 4 * figure.height])
  expect(png.equals(await pngOf(svg.replace('>75.0<', '>57.0<')))).toBe(false)
})
