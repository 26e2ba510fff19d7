import { expect, it } from 'vitest'
import { METHODS } from '../learners/methods.ts'
import { sampleExamples } from '../simulator/sample.ts'
import { lessonsFor } from './left-out.ts'

const sound = sampleExamples(1)
  .filter(({ moves }) => moves)
  .slice(0, 12)
const [{ scene, moves }] = sound
const odd = (id, fields, text = 'take the block') => ({ id, ...fields, sentences: [{ id, text }] })
const examples = [
  ...sound,
  odd('unseen', {}),
  odd('still', { scene }),
  odd('twice', { scene, moves: [moves[0], moves[0]] }),
  odd('pair', { scene, targets: scene.objects.slice(0, 2).map(({ id }) => id) }),
  odd('long', { scene, moves }, 'block '.repeat(151)),
  odd('test', { scene, moves, heldOut: true }),
  {
    ...odd('disputed', { scene, moves }),
    sentences: [
      { id: 'ours', text: 'take the block' },
      { id: 'theirs', text: 'lift the block', conflictsWith: 'ours' },
    ],
  },
]

it.each([
  ['joint', ['with no scene', 'with no move or target', 'with several moves', 'with several targets']],
  ['hungarian', ['with no scene', 'with no move or target', 'with several moves', 'of more than 150 words']],
  ['supervised', ['with no tree']],
  ['text-only', ['of more than 150 words']],
  ['ccg', ['with neither a logical form nor a target']],
])('accounts for every sentence that %s does not learn from', async (method, reasons) => {
  const { lessons, leftOut } = lessonsFor(method, examples)
  const { used, skipped } = (await METHODS[method].learner()).learn(lessons, { seed: 1 }).report().sentences
  const parts = leftOut(skipped)
  expect(parts.slice(0, 2)).toEqual([
    { sentences: 1, reason: 'held out for testing' },
    { sentences: 1, reason: 'with another version, in a conflict that is not settled' },
  ])
  expect(parts.map(({ reason }) => reason)).toEqual(expect.arrayContaining(reasons))
  expect(parts.reduce((sum, { sentences }) => sum + sentences, used)).toBe(
    examples.flatMap(({ sentences }) => sentences).length,
  )
})
