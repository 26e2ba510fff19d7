import * as fc from 'fast-check'
import { expect, it } from 'vitest'
import { countSentences, makeSplits } from './splits.ts'

const corpus = (counts) =>
  counts.map((length, index) => ({
    id: `e${index}`,
    group: `g${index >> 1}`,
    sentences: Array.from({ length }, (_, at) => ({ id: `${index}-${at}`, text: '' })),
  }))
const ids = (examples) => examples.flatMap(({ sentences }) => sentences.map(({ id }) => id))

it('tests each sentence once, splits no group, balances folds and nests sizes', async () => {
  await fc.assert(
    fc.property(fc.array(fc.integer({ min: 1, max: 6 }), { minLength: 20 }), fc.integer(), (counts, seed) => {
      const examples = corpus(counts)
      const splits = makeSplits(examples, { folds: 4, repeats: 1, sizes: [7, 3, 1e6], seed })
      const tests = splits.filter(({ size }) => size === null).map(({ test }) => test)
      expect(ids(tests.flat()).sort()).toEqual(ids(examples).sort())
      const loads = tests.map(countSentences)
      expect(Math.max(...loads) - Math.min(...loads)).toBeLessThanOrEqual(12)
      for (const [small, large, whole] of Map.groupBy(splits, ({ fold }) => fold).values()) {
        expect(ids(small.train)).toEqual(ids(large.train).slice(0, 3))
        expect([countSentences(large.train), whole.size, small.test]).toEqual([7, null, whole.test])
        expect(ids(whole.train)).toEqual(expect.arrayContaining(ids(large.train)))
        expect(whole.train.filter(({ group }) => whole.test.some((other) => other.group === group))).toEqual([])
      }
    }),
    { seed: 1, numRuns: 40 },
  )
})

it('deals each repeat afresh, the same way for the same seed', () => {
  const split = () => makeSplits(corpus(Array(40).fill(2)), { folds: 2, repeats: 2, sizes: [], seed: 1 })
  expect(split()).toEqual(split())
  expect(split()[0].test).not.toEqual(split()[2].test)
})

it('refuses more folds than groups', () => {
  expect(() => makeSplits(corpus([1, 1, 1]), { folds: 4, repeats: 1, sizes: [], seed: 1 })).toThrow('there are 2')
})
