import * as fc from 'fast-check'
import { expect, it } from 'vitest'
import { nearestSpelling } from './spelling.ts'
import { tokenize } from './tokenize.ts'

it('covers every character but white space, in order', async () => {
  const property = fc.property(fc.string({ unit: 'grapheme' }), (text) => {
    expect(
      tokenize(text)
        .map((token) => token.text)
        .join(''),
    ).toBe(text.replace(/\s/g, ''))
  })
  await fc.assert(property, { seed: 1 })
})

it('gives one key to every case and Unicode spelling, and splits text with no spaces', () => {
  expect(tokenize('ROSE\u0301, rosé').map(({ key }) => key)).toEqual(['rosé', ',', 'rosé'])
  expect(tokenize('赤い箱を置く').map(({ text }) => text)).toEqual(['赤い', '箱', 'を', '置く'])
})

it.each([
  ['gren', 'green'],
  ['hte', 'the'],
  ['tetrahedrom', 'tetrahedron'],
  ['12th', '12'],
  ["green's", 'green'],
  ['13', undefined],
  ['rod', undefined],
])('takes %s for %s', (word, meant) => {
  const known = Object.entries({ green: 9, grey: 3, the: 50, red: 9, tetrahedron: 2, 12: 4 })
  expect(nearestSpelling(word, new Map(known))).toBe(meant)
})
