import * as fc from 'fast-check'
import { expect, it } from 'vitest'
import { learnConcepts } from '../concepts/concepts.ts'
import { sampleExamples } from '../simulator/sample.ts'
import { precisionRecallCurve, scoresOf } from './scores.ts'
import { Statistics } from './statistics.ts'
import { scoreConcepts, vMeasure } from './v-measure.ts'

const statistics = new Statistics(1)
const outcome = (group, right, confidence?) => ({
  group: String(group),
  confidence,
  tallies: { execution: [Number(right), 1], recall: [Number(right), 1] },
})
const outcomes = (length, isRight) => Array.from({ length }, (_, group) => outcome(group, isRight(group)))

it('keeps answers of equal confidence on one side of a threshold', () => {
  const judgements = [outcome(0, true, 0.9), outcome(1, true, 0.5), outcome(2, false, 0.5), outcome(3, false)]
  expect(precisionRecallCurve(judgements)).toEqual([
    { threshold: 0.9, precision: 100, recall: 25 },
    { threshold: 0.5, precision: 200 / 3, recall: 50 },
  ])
  expect(scoresOf(judgements)).toEqual({ execution: 50, recall: 50, recallAt99: 25 })
})

it('gives the binomial interval, which repeats within groups do not narrow', () => {
  const once = outcomes(400, (group) => group % 2 === 0)
  const interval = statistics.confidenceInterval(once, 'execution')
  expect(Math.abs(interval.high - interval.low - 9.8)).toBeLessThan(0.8)
  expect(statistics.confidenceInterval([...once, ...once, ...once].reverse(), 'execution')).toEqual(interval)
})

it('agrees with the sign test', () => {
  const [better, worse] = [outcomes(30, () => true), outcomes(30, (group) => group >= 4)]
  expect(statistics.pairedTest(better, worse, 'execution').p).toBeCloseTo(2 / 2 ** 4, 1)
  expect(statistics.pairedTest(better, better, 'execution')).toEqual({ value: 0, low: 0, high: 0, p: 1 })
  expect(statistics.pairedTest(better, worse, 'tags')).toBeUndefined()
})

it('answers the same whatever it was asked before', async () => {
  const results = fc
    .array(fc.boolean(), { minLength: 1, maxLength: 12 })
    .map((all) => all.map((right, group) => outcome(group, right)))
  await fc.assert(
    fc.property(results, results, (a, b) => {
      expect(statistics.pairedTest(a, b, 'execution')).toEqual(new Statistics(1).pairedTest(a, b, 'execution'))
    }),
    { seed: 1, numRuns: 30 },
  )
})

it('gives the V-measure of a class that is split in two', () => {
  const { homogeneity, completeness, v } = vMeasure([
    ['a', '0'],
    ['a', '0'],
    ['b', '1'],
    ['b', '2'],
  ])
  expect([homogeneity, completeness, v].map(Math.round)).toEqual([100, 67, 80])
})

it('scores concepts against the gold leaves', () => {
  const examples = sampleExamples(1).slice(0, 120)
  const scores = scoreConcepts(learnConcepts(examples, 1).spaces, examples)
  expect(scores.map(({ space, truth }) => `${space}: ${truth}`)).toEqual(['colour: gold colour', 'shape: gold shape'])
  for (const { v } of scores) expect(v).toBeGreaterThan(95)
})
