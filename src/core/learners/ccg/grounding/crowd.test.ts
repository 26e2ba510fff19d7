import { expect, it } from 'vitest'
import { kitchenExamples } from '../../../simulator/kitchen/examples.ts'
import { ccg } from '../index.ts'

const examples = kitchenExamples(1, 6)
const model = ccg.learn(examples, { seed: 1 })
const objects = examples.flatMap(({ scene }) => scene.objects)
const [bowl, mug] = ['bowl', 'mug'].map((shape) => objects.find(({ features }) => features.shape === shape))
const bowls = Array.from({ length: 400 }, (_, at) => ({
  ...bowl,
  id: `bowl-${at}`,
  position: [0.5 + (at % 20), 0.5 + Math.floor(at / 20), bowl.position[2]],
}))
const [x, y] = bowls[210].position
const scene = { table: [20, 20], objects: [...bowls, { ...mug, id: 'mug', position: [x, y + 0.15, mug.position[2]] }] }

it('finds a landmark in a crowd', () =>
  expect(model.read('the bowl next to the mug', scene).targets).toEqual(['bowl-210']))

it('takes in a whole crowd with a plural', () => {
  const { targets, confidence } = model.read('the bowls', scene)
  expect(targets).toEqual(bowls.map(({ id }) => id))
  expect(confidence).toBeGreaterThan(0.5)
})
