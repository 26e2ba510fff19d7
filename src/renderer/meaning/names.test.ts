import { expect, it } from 'vitest'
import type { Concept } from '../../core/concepts/concept.ts'
import { colourName } from '../../core/scene/names.ts'
import { Glossary } from './glossary.ts'
import { conceptName } from '../../core/concepts/names.ts'
import { gistOf } from '../../core/lambda/shorthand.ts'

const direction = (mean: number[]): Concept => ({
  id: String(mean),
  space: 'direction',
  tag: 'direction',
  count: 1,
  mean,
})

it('names directions by the axes, all the way round', () => {
  const means = [
    [1, -0.01, 0],
    [0, 1, 0],
    [-1, -0.01, 0],
    [0.7, -0.7, 0],
    [0, 0, 1],
  ]
  expect(means.map((mean) => conceptName(direction(mean)))).toEqual([
    'towards +x',
    'towards +y',
    'towards −x',
    'towards +x −y',
    'above',
  ])
})

it('names reds on both sides of the hue seam, and greys by their lightness', () => {
  const colours: [number, number, number][] = [
    [255, 0, 20],
    [255, 20, 0],
    [10, 10, 20],
    [128, 128, 128],
    [250, 250, 245],
  ]
  expect(colours.map(colourName)).toEqual(['red', 'red', 'black', 'grey', 'white'])
})

it('tells apart concepts that would share a name', () => {
  const concepts = [direction([1, 0, 0]), direction([0.96, 0.28, 0])]
  const glossary = new Glossary(
    { spaces: [], concepts, lexicon: [], rules: [], sentences: { used: 0, skipped: 0 } },
    'joint',
  )
  expect(concepts.map(({ id }) => glossary.name(id))).toEqual(['towards +x (0° from +x)', 'towards +x (16° from +x)'])
})

it('shortens a category to its syntax and constants', () => {
  expect(gistOf('ADJ : (lambda $0:e (color:<color,<e,t>> red:color $0))')).toBe('ADJ color red')
})
