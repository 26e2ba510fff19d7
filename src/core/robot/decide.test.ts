import * as fc from 'fast-check'
import { expect, it } from 'vitest'
import { doubtsAbout, isDoable, optionsOf } from './decide.ts'

const moves = [{ object: 'o1', held: true }]

it('has no doubt only when it is confident and knows every word', async () => {
  const word = fc.record(
    { text: fc.string(), tag: fc.constant('function' as const), unknown: fc.boolean(), readAs: fc.constant('red') },
    { requiredKeys: ['text', 'tag'] },
  )
  const confidence = fc.oneof(fc.double({ min: 0, max: 1 }), fc.constantFrom(undefined, NaN, 0.79, 0.8, 0.95))
  await fc.assert(
    fc.property(fc.array(word, { maxLength: 2 }), confidence, (words, sure) => {
      const isSafe = sure !== undefined && sure >= 0.8 && words.every(({ unknown, readAs }) => !unknown && !readAs)
      expect(doubtsAbout({ moves, words, confidence: sure }).length === 0).toBe(isSafe)
    }),
    { seed: 1, numRuns: 500 },
  )
})

it('offers only what the arm can do, under the index that the backend knows it by', () => {
  const alternatives = [{ targets: ['o1', 'o2'] }, { moves, confidence: 0.0001 }, { targets: ['o3'], confidence: 0.2 }]
  expect(optionsOf({ moves, alternatives })).toMatchObject([{ letter: 'A' }, { letter: 'B', alternative: 2 }])
  expect(isDoable({})).toBe(false)
})
