import * as fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { InputError } from '../../errors.ts'
import { pick, seededRandom } from '../../random.ts'
import { nodesOf } from '../../rcl/elements.ts'
import { parseTree } from '../../rcl/parse.ts'
import { BOUNDARY, continuesChunk, trainChunker } from './chunker.ts'
import { chineseWhispers } from './clusters.ts'
import { textOnly } from './index.ts'

const VERBS = ['put', 'move', 'constructor']
const COLOURS = ['red', 'green', 'blue', '__proto__']
const SHAPES = ['cube', 'ball', 'cone']

const random = seededRandom(1)
const thing = () => `the ${pick(random, COLOURS)} ${pick(random, SHAPES)}`
const texts = Array.from({ length: 300 }, () => `${pick(random, VERBS)} ${thing()} on ${thing()}.`)
const learn = (all: string[]) =>
  textOnly.learn([{ id: '1', sentences: all.map((text) => ({ id: text, text })) }], { seed: 1 })
const model = learn([...texts, 'put the mauve cube on the red ball.'])
const clusterOf = (word: string) => model.read(word).words![0].meaning

describe('Chinese Whispers', () => {
  it('parts two cliques that a weak link joins', () => {
    const graph = Array.from({ length: 8 }, (_, node) =>
      [0, 1, 2, 3].map((at) => ({ to: (node & 4) + at, weight: 1 })).filter(({ to }) => to !== node),
    )
    graph[0].push({ to: 4, weight: 0.5 })
    graph[4].push({ to: 0, weight: 0.5 })
    const labels = chineseWhispers(graph, seededRandom(1))
    expect([labels.slice(0, 4), labels.slice(4), labels].map((part) => new Set(part).size)).toEqual([1, 1, 2])
  })
})

describe('the chunker', () => {
  it('finds planted pairs, and stops at punctuation', () => {
    const pair = () => [pick(random, [0, 1]), pick(random, [2, 3, 4])]
    const sentences = Array.from({ length: 200 }, (_, at) => Array.from({ length: 1 + (at % 3) }, pair).flat())
    const chunker = trainChunker(sentences, 5)
    expect(continuesChunk(chunker, [0, 2, 1, 4])).toEqual([false, true, false, true])
    expect(continuesChunk(chunker, [0, BOUNDARY, 2])).toEqual([false, false, false])
  })
})

describe('text-only', () => {
  it('clusters words that are used alike, rare ones too', () => {
    const classes = [VERBS, [...COLOURS, 'mauve'], SHAPES]
    expect(classes.map((words) => new Set(words.map(clusterOf)).size)).toEqual([1, 1, 1])
    expect(new Set(classes.flat().map(clusterOf)).size).toBe(3)
  })

  it('gives no move and no tag, and marks unknown words', () => {
    const reading = model.read('Put it')
    expect(Object.keys(reading)).toEqual(['words', 'tree'])
    expect(reading.words).toEqual([
      { text: 'Put', tag: 'function', meaning: clusterOf('move') },
      { text: 'it', tag: 'function', unknown: true },
    ])
  })

  it('covers any sentence with one tree, the same after saving and loading', async () => {
    const loaded = textOnly.load(JSON.parse(JSON.stringify(model.save())))
    const sentence = fc.array(fc.constantFrom(...VERBS, ...COLOURS, 'the', 'unseen', ',', '('), { minLength: 1 })
    await fc.assert(
      fc.property(sentence, (words) => {
        const reading = model.read(words.join(' '))
        const leaves = nodesOf(parseTree(reading.tree!)).filter(({ label }) => label !== 'chunk')
        expect(leaves.map(({ label, tokens }) => [label, tokens])).toEqual(
          words.map((_, at) => ['word', [at + 1, at + 1]]),
        )
        expect(loaded.read(words.join(' '))).toEqual(reading)
      }),
      { seed: 1 },
    )
  })

  it('learns from a single word or mark', () => {
    for (const text of ['go', '.']) expect(learn([text]).read(text).tree).toBe('(chunk: (word: cluster-0 (token: 1)))')
  })

  it('leaves out empty and overlong sentences', () => {
    const unusable = ['', 'red '.repeat(151)]
    expect(learn([...unusable, 'go']).report().sentences).toEqual({ used: 1, skipped: 2 })
    for (const text of unusable) expect(model.read(text).problem).toBeDefined()
    expect(() => learn(unusable)).toThrow(InputError)
  })

  it('refuses a damaged model', () => {
    expect(() => textOnly.load({ ...(model.save() as object), cascade: [[0.5]] })).toThrow(InputError)
  })
})
