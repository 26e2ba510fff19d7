import * as fc from 'fast-check'
import { expect, it } from 'vitest'
import { doubtsAbout, isDoable, isStop, kindOf, optionsOf, refusalOf } from './decide.ts'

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

const word = (text: string, tag = 'function', more = {}) => ({ text, tag, ...more })
const zorp = word('zorp', 'colour', { unknown: true })

it('offers no move that rests on unknown words alone', () => {
  const guessed = { moves, confidence: 0.9, words: [word('make', 'action', { readAs: 'take' }), word('the'), zorp] }
  expect([kindOf(guessed), refusalOf(guessed)]).toEqual(['nonsense', 'I do not know the words “make” or “zorp”.'])
  expect(kindOf({ moves, words: [word('take', 'action'), zorp] })).toBe('move')
  expect(kindOf({ moves })).toBe('move')
})

it('names an unknown word beside a problem, which it may have caused', () => {
  const reading = { problem: 'I see no “ball” here.', words: [zorp, word('ball', 'shape')] }
  expect(refusalOf(reading)).toBe('I see no “ball” here. I do not know the word “zorp”.')
})

it.each([
  [0.4, 0.3, 'More than one move fits.'],
  [0.6, 0.1, 'I am only 60% sure.'],
  [0.001, 0.001, 'This is only a guess.'],
])('tells the doubt at %s against %s', (confidence, second, doubt) => {
  expect(doubtsAbout({ moves, confidence, alternatives: [{ moves, confidence: second }] })).toEqual([doubt])
})

it('gives the reason, and no percentage, for a command that most likely fits nothing', () => {
  expect(doubtsAbout({ moves, confidence: 0.01, misfit: 'I am holding something.' })).toEqual([
    'I am holding something.',
  ])
})

it('takes a typed stop for Stop', () => {
  expect(['stop', ' STOP!', 'stop the ball'].map(isStop)).toEqual([true, true, false])
})
