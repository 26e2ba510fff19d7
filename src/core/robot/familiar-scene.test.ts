import { expect, it } from 'vitest'
import { toHsvCone } from '../concepts/spaces/colour.ts'
import { showcaseScene } from '../simulator/sample.ts'
import { familiarScene } from './familiar-scene.ts'

const [GREEN, GREY] = [
  [0, 255, 0],
  [128, 128, 128],
]
const spaces = [
  { name: 'colour', concepts: [GREY, GREEN].map((rgb) => ({ mean: toHsvCone(rgb) })) },
  {
    name: 'shape',
    concepts: [
      { category: 'prism', count: 1 },
      { category: 'cube', count: 9 },
    ],
  },
]

it('uses only the colours and shapes that the model has seen, and keeps green green', () => {
  const { objects } = familiarScene(showcaseScene(), spaces)
  expect(new Set(objects.map(({ rgb }) => `${rgb}`))).toEqual(new Set([`${GREEN}`, `${GREY}`]))
  expect(objects[0].rgb).toEqual(GREEN)
  expect(objects.map(({ features }) => features.shape)).toEqual(
    showcaseScene().objects.map(({ features }) => (features.shape === 'prism' ? 'prism' : 'cube')),
  )
})

it('leaves the scene alone for a model with no concepts', () => {
  expect(familiarScene(showcaseScene(), [])).toEqual(showcaseScene())
})
