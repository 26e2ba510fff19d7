import { expect, it } from 'vitest'
import { learnConcepts } from '../concepts/concepts.ts'
import { sampleExamples } from '../simulator/sample.ts'
import { precisionRecallCurve, scoresOf } from './scores.ts'
import { confidenceInterval, pairedTest } from './statistics.ts'
import { scoreConcepts, vMeasure } from './v-measure.ts'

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
  const interval = confidenceInterval(once, 'execution', 1)
  expect(Math.abs(interval.high - interval.low - 9.8)).toBeLessThan(0.8)
  expect(confidenceInterval([...once, ...once, ...once].reverse(), 'execution', 1)).toEqual(interval)
})

it('agrees with the sign test', () => {
  const [better, worse] = [outcomes(30, () => true), outcomes(30, (group) => group >= 4)]
  expect(pairedTest(better, worse, 'execution', 1).p).toBeCloseTo(2 / 2 ** 4, 1)
  expect(pairedTest(better, better, 'execution', 1)).toEqual({ value: 0, low: 0, high: 0, p: 1 })
  expect(pairedTest(better, worse, 'tags', 1)).toBeUndefined()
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
