import * as fc from 'fast-check'
import { expect, it } from 'vitest'
import type { Example } from '../example.ts'
import { gaussian, seededRandom } from '../random.ts'
import type { SceneObject, Vec3 } from '../scene/scene.ts'
import { Concepts, learnConcepts } from './concepts.ts'
import { conceptSpacesSchema } from './schema.ts'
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

it('tells kinds apart by an embedding of 4,096 numbers, and adds a new kind later', () => {
  const random = seededRandom(1)
  const kinds = [0, 1, 2, 3].map(() => Array.from({ length: 4096 }, () => gaussian(random)))
  const view = (kind: number) => thing({ features: { embedding: kinds[kind].map((x) => x + gaussian(random) / 5) } })
  const kindOf = (concepts: Concepts, kind: number) =>
    concepts.ofObject(view(kind)).find(({ space }) => space === 'embedding')?.id
  const learned = learnConcepts(examplesOf(many((index) => view(index % 3))), 1)
  const known = new Concepts(conceptSpacesSchema.parse(learned.spaces))
  const ids = [0, 1, 2].map((kind) => kindOf(known, kind))
  expect(ids.toSorted()).toEqual(['embedding-0', 'embedding-1', 'embedding-2'])
  expect(kindOf(known, 3)).toBeUndefined()
  const grown = learnConcepts(examplesOf(many(() => view(3))), 1, known)
  expect([0, 1, 2, 3].map((kind) => kindOf(grown, kind))).toEqual([...ids, 'embedding-3'])
})

it('leaves out what cannot be measured among objects of next to no size', () => {
  const size: Vec3 = [1e-300, 1e-300, 1e-300]
  const scene = { table: [1, 1], objects: [thing({ size }), thing({ id: 'p', size, position: [0.5, 0.5, 0] })] }
  const { spaces } = learnConcepts([{ id: 'a', scene, moves: [{ object: 'o', to: [0.3, 0.3, 0] }], sentences: [] }], 1)
  expect(conceptSpacesSchema.parse(JSON.parse(JSON.stringify(spaces)))).toEqual(spaces)
})
