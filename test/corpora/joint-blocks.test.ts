import { expect, it } from 'vitest'
import { joint } from '../../src/core/learners/joint/index.ts'
import { readCorpus, scoreModel } from './shared.ts'

it('places blocks at continuous positions, with the same settings', async () => {
  const [train, dev] = await Promise.all([readCorpus('bisk-blocks/train.jsonl'), readCorpus('bisk-blocks/dev.jsonl')])
  const scores = scoreModel(joint.learn(train, { seed: 1 }), dev)
  console.log(`joint, bisk-blocks: ${JSON.stringify(scores)}`)
  expect(scores.execution).toBeGreaterThanOrEqual(70)
  expect(scores.object).toBeGreaterThanOrEqual(97)
})
