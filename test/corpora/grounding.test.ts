import { expect, it } from 'vitest'
import { ccg } from '../../src/core/learners/ccg/index.ts'
import { predictAll, readCorpus, scorePredictions } from './shared.ts'

const FOLDS = 3

it('picks out the blocks that people describe, on layouts that it has not seen', async () => {
  const examples = await readCorpus('scalise-blocks/train.jsonl')
  const groups = [...new Set(examples.map(({ group }) => group))]
  const predictions = Array.from({ length: FOLDS }, (_, fold) => {
    const isHeldOut = ({ group }) => groups.indexOf(group) % FOLDS === fold
    const training = examples.filter((example) => !isHeldOut(example))
    return predictAll(ccg.learn(training, { seed: 1 }), examples.filter(isHeldOut))
  }).flat()
  const { targets } = scorePredictions(examples, predictions)
  console.log(`scalise-blocks targets ${targets}`)
  expect(targets).toBeGreaterThanOrEqual(55)
  const meanConfidence = predictions.reduce((sum, { confidence = 0 }) => sum + confidence, 0) / predictions.length
  expect(Math.abs(100 * meanConfidence - targets)).toBeLessThan(12)
})
