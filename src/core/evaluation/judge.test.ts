import { describe, expect, it } from 'vitest'
import { judge } from './judge.ts'
import { withBestTags } from './tags.ts'

const tagged = (text) =>
  text.split(' ').map((word) => ({ text: word.split('/')[0], tag: word.split('/')[1] ?? 'function' }))
const sentence = {
  id: '1',
  text: 'put the red on top blue',
  words: tagged('put/action the red/colour on/relation top/relation blue/colour'),
  tree: '(event: (action: move (token: 1)) (entity: (color: red (token: 3))) (destination: (spatial-relation: (relation: above (token: 4 5)) (entity: (color: blue (token: 6))))))',
}
const scene = { table: [1, 1], objects: [{ id: 'a', position: [0, 0, 0], size: [0.1, 0.1, 0.1] }] }
const example = { id: 'e', scene, moves: [{ object: 'a', to: [0.5, 0.5, 0] }], sentences: [sentence] }
const judged = (reading, options?) => judge({ example, sentence, reading }, options)

it.each([
  [{ moves: [{ object: 'a', to: [0.54, 0.5, 0] }] }, 1, undefined],
  [{ moves: [{ object: 'a', to: [0.56, 0.5, 0] }] }, 1, 'It put the right object 6.0 cm from the right place.'],
  [{ moves: [{ object: 'a', held: true }] }, 1, 'It kept the object in the gripper, but should have put it down.'],
  [{ moves: [{ object: 'b', held: true }] }, 0, 'It moved the wrong object: b, not a.'],
  [{ problem: 'Nothing fits.' }, 0, 'Nothing fits.'],
])('judges and explains %j', (reading, object, reason) => {
  const { tallies, reasons } = judged(reading)
  expect([tallies.execution[0], tallies.object[0], reasons.execution]).toEqual([reason ? 0 : 1, object, reason])
  expect(tallies.precision[1]).toBe(reading.problem ? 0 : 1)
})

it('judges targets as sets, and forms up to variable names and conjunct order', () => {
  const form = (variable, a, b) =>
    `(lambda ${variable}:e (and:<t*,t> (${a}:<e,t> ${variable}) (${b}:<e,t> ${variable})))`
  const { tallies, reasons } = judge({
    example: { id: 'e', targets: ['a', 'b'], sentences: [] },
    sentence: { id: '1', text: '', logicalForm: form('$0', 'red', 'cup') },
    reading: { targets: ['c', 'a'], logicalForm: form('$4', 'cup', 'red') },
  })
  expect([tallies.formRecall, tallies.recall, reasons.targets]).toEqual([
    [1, 1],
    [0, 1],
    'It missed b and wrongly chose c.',
  ])
})

it('compares tags by letter, and can count unseen words as function words', () => {
  const words = tagged('put/action the red/colour ontop/direction blue/colour')
  words[2].unknown = true
  expect(judged({ words }).tallies.tags).toEqual([6, 6])
  expect(judged({ words }, { unseenAsFunction: true }).tags).toContainEqual(['colour', 'function'])
})

describe('subtree match', () => {
  const learned =
    '(event: (entity: (colour: c1 (token: 3))) (action: a0 (token: 1)) (destination: (sp-relation: (direction: on (token: 4)) (entity: (colour: c2 (token: 6))))))'

  it('is whole for the gold tree, and for a learned tree with its labels, links and words', () => {
    expect(judged({ tree: sentence.tree }).tallies).toMatchObject({ subtreeMatch: [1, 1], exactTree: [1, 1] })
    expect(judged({ tree: learned }).tallies).toMatchObject({ subtreeMatch: [1, 1], exactTree: [0, 1] })
  })

  it('loses a wrong leaf and everything above it', () => {
    expect(judged({ tree: learned.replace('colour: c1', 'shape: c1') }).tallies.subtreeMatch[0]).toBe(6 / 9)
  })

  it('scores chunks by their links, under the best tags for their clusters', () => {
    const word = (at) => `(word: w (token: ${at}))`
    const words = [0, 1, 2, 3, 3, 2].map((cluster, at) => ({
      ...sentence.words[at],
      tag: 'function',
      meaning: `k${cluster}`,
    }))
    const share = (tree) =>
      judge(withBestTags([{ example, sentence, reading: { words, tree } }])[0]).tallies.subtreeMatch[0]
    expect(share(`(chunk: ${word(1)} (chunk: ${word(2)} ${word(3)}) (chunk: ${word(4)} ${word(5)} ${word(6)}))`)).toBe(
      1,
    )
    expect(share(`(chunk: ${[1, 2, 3, 4, 5, 6].map(word).join(' ')})`)).toBe(6 / 9)
  })
})

it('gives a tag to only one cluster under the one-to-one mapping', () => {
  const words = [0, 1, 2, 3, 3, 4].map((cluster, at) => ({ ...sentence.words[at], meaning: `k${cluster}` }))
  const right = (oneToOne) =>
    judge(withBestTags([{ example, sentence, reading: { words } }], { oneToOne })[0]).tallies.tags[0]
  expect([right(false), right(true)]).toEqual([6, 5])
})

it('says which constants a wrong form lacks or adds', () => {
  const form = (name) => `(lambda $0:e (and:<t*,t> (${name}:<e,t> $0) (mug:<e,t> $0)))`
  const sentence = { id: 's', text: 'red mug', logicalForm: form('red') }
  const { reasons } = judge({
    example: { id: 'e', sentences: [sentence] },
    sentence,
    reading: { logicalForm: form('blue') },
  })
  expect(reasons.formF1).toBe('The form lacks red and should not have blue.')
})
