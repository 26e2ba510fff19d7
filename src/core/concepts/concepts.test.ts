import * as fc from 'fast-check'
import { expect, it } from 'vitest'
import type { Example } from '../example.ts'
import { gaussian, seededRandom } from '../random.ts'
import type { SceneObject, Vec3 } from '../scene/scene.ts'
import { learnConcepts } from './concepts.ts'
import { fromHsvCone, toHsvCone } from './spaces/colour.ts'

const thing = (more: Partial<SceneObject>): SceneObject => ({
  id: 'o',
  position: [0.1, 0.1, 0.025],
  size: [0.05, 0.05, 0.05],
  ...more,
})
const examplesOf = (objects: SceneObject[]): Example[] =>
  objects.map((object, index) => ({ id: String(index), scene: { table: [1, 1], objects: [object] }, sentences: [] }))
const many = <T>(make: (index: number) => T): T[] => Array.from({ length: 200 }, (_, index) => make(index))

it('turns a colour into its point and back', async () => {
  const channel = fc.nat(255)
  await fc.assert(
    fc.property(fc.tuple(channel, channel, channel), (rgb) => String(fromHsvCone(toHsvCone(rgb))) === String(rgb)),
    { seed: 1 },
  )
})

it('finds one red on both sides of where hue wraps round', () => {
  const random = seededRandom(1)
  const red = (): Vec3 => [220, 30 + 8 * gaussian(random), 30 + 8 * gaussian(random)]
  const concepts = learnConcepts(examplesOf(many((index) => thing({ rgb: index % 2 ? red() : [20, 20, 230] }))), 1)
  expect(concepts.inSpace('colour').map(({ count }) => count)).toEqual([100, 100])
})

it('clusters sizes and any numeric feature, from exactly repeated values', () => {
  const objects = many((index) =>
    thing({ size: index % 2 ? [0.1, 0.1, 0.1] : [0.05, 0.05, 0.05], features: { weight: [index % 3, 7] } }),
  )
  const concepts = learnConcepts(examplesOf(objects), 1)
  expect([concepts.inSpace('size').length, concepts.inSpace('weight').length]).toEqual([2, 3])
})

it('keeps categories apart from built-in spaces, with ids that a tree can print', () => {
  const concepts = learnConcepts(
    examplesOf([thing({ rgb: [0, 0, 0], features: { colour: 'pale (grey)', 'a b': 'c' } })]),
    1,
  )
  const ids = concepts.all.map(({ id }) => id)
  expect(concepts.inSpace('features.colour')).toMatchObject([{ tag: 'colour', category: 'pale (grey)' }])
  expect(ids.filter((id) => /[\s()]/.test(id))).toEqual([])
  expect(new Set(ids).size).toBe(ids.length)
})

it('takes an unseen colour for none that it knows, and adds it without renaming those', () => {
  const known = learnConcepts(examplesOf(many((index) => thing({ rgb: index % 2 ? [255, 0, 0] : [255, 255, 0] }))), 1)
  const orange = thing({ rgb: [255, 140, 0] })
  const colourOf = (concepts: typeof known, object: SceneObject) =>
    concepts.ofObject(object).find(({ tag }) => tag === 'colour')?.id
  const grown = learnConcepts(examplesOf([orange]), 1, known)
  expect(colourOf(known, orange)).toBeUndefined()
  expect(colourOf(grown, orange)).toBe('colour-2')
  expect(colourOf(grown, thing({ rgb: [255, 0, 0] }))).toBe(colourOf(known, thing({ rgb: [255, 0, 0] })))
})
