import * as fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { InputError } from '../../errors.ts'
import type { Example } from '../../example.ts'
import { parseTree } from '../../rcl/parse.ts'
import type { Scene, Vec3 } from '../../scene/scene.ts'
import { sampleExamples } from '../../simulator/sample.ts'
import { supervised } from './index.ts'
import { sameOutcome } from './outcomes.ts'

const examples = sampleExamples(1)
const model = supervised.learn(examples, { seed: 1 })
const unseen = sampleExamples(2).slice(0, 120)

const block = (id: string, rgb: Vec3, x: number, y: number, level = 0) => {
  const { size } = examples[0].scene!.objects[0]
  return { id, rgb, size, position: [x, y, (level + 0.5) * size[2]] as Vec3, features: { shape: 'cube' } }
}
const rgbOf = (colour: string): Vec3 => {
  const pattern = new RegExp(`^\\(event: \\(action: [^)]*\\)\\) \\(entity: \\(color: ${colour} `)
  const { scene, moves } = examples.find(({ sentences }) => sentences.some(({ tree }) => pattern.test(tree!)))!
  return scene!.objects.find(({ id }) => id === moves![0].object)!.rgb!
}
const sceneOf = (...objects: Scene['objects']): Scene => ({ table: examples[0].scene!.table, objects })
const [red, blue] = [block('r', rgbOf('red'), 0.1, 0.1), block('b', rgbOf('blue'), 0.3, 0.3)]
const scene = sceneOf(red, blue)

function executionOf(learned: typeof model, tested: Example[]): number {
  const right = tested.flatMap((example) =>
    example.sentences.map(({ text }) => sameOutcome(learned.read(text, example.scene), example, example.scene!)),
  )
  return right.filter(Boolean).length / right.length
}

describe('reading', () => {
  it('carries out new commands in new scenes with no grid', () => {
    expect(executionOf(model, unseen)).toBeGreaterThan(0.95)
  })

  it('gives the treebank tree, aligned to words that count punctuation', () => {
    const { tree, words, moves, confidence } = model.read('Pick up the red cube, and put it on the blue one.', scene)
    expect(parseTree(tree!)).toEqual(
      parseTree(`(sequence: (event: (action: take (token: 1 2)) (entity: (id: 1) (color: red (token: 4)) (type: cube (token: 5))))
        (event: (action: drop (token: 8)) (entity: (type: reference (token: 9)) (reference-id: 1)) (destination: (spatial-relation:
          (relation: above (token: 10)) (entity: (color: blue (token: 12)) (type: type-reference (token: 13)) (reference-id: 1))))))`),
    )
    expect(words!.slice(0, 6).map(({ tag }) => tag)).toEqual([
      'action',
      'action',
      'function',
      'colour',
      'shape',
      'function',
    ])
    expect(moves).toEqual([{ object: 'r', to: [0.3, 0.3, expect.closeTo(1.5 * blue.size[2])] }])
    expect(confidence).toBeGreaterThan(0.9)
  })

  it('lets the scene decide what a phrase attaches to', () => {
    const green = (id: string, x: number, y: number, level = 0) => block(id, rgbOf('green'), x, y, level)
    const text = 'put the red cube on the green cube on the blue cube'
    const redOnGreen = sceneOf(green('g', 0.1, 0.1), block('r', red.rgb, 0.1, 0.1, 1), blue)
    const greenOnBlue = sceneOf(red, blue, green('g', 0.3, 0.3, 1))
    expect(model.read(text, redOnGreen).moves![0].to![2]).toBeCloseTo(1.5 * blue.size[2])
    expect(model.read(text, greenOnBlue).moves![0].to![2]).toBeCloseTo(2.5 * blue.size[2])
  })

  it('mends slips and run-together words, and says so', () => {
    const { words, moves } = model.read('pickup the bleu cube', scene)
    expect(moves).toEqual([{ object: 'b', held: true }])
    expect(words!.map(({ readAs }) => readAs)).toEqual(['pick up', undefined, 'blue', undefined])
  })

  it('guesses an unknown word from the scene, and is less sure for it', () => {
    const guess = model.read('pick up the red thingamajig', scene)
    expect(guess.moves).toEqual([{ object: 'r', held: true }])
    expect(guess.words!.at(-1)!.unknown).toBe(true)
    expect(guess.confidence).toBeLessThan(model.read('pick up the red cube', scene).confidence!)
  })

  it('counts a numeral that it never saw', () => {
    const { tree } = model.read('move the red cube 5 squares forward', scene)
    expect(tree).toContain('(cardinal: 5 (token: 5))')
  })

  it('is no surer than a coin between two objects that fit', () => {
    const { confidence, alternatives } = model.read('pick up the red cube', sceneOf(red, { ...blue, rgb: red.rgb }))
    expect(confidence).toBeLessThanOrEqual(0.5)
    expect(alternatives).toHaveLength(1)
  })

  it.each([
    ['pick up the green cube', scene, 'Nothing in this scene fits "green cube".'],
    ['put the red cube on the yellow cube', scene, 'Nothing in this scene fits "yellow cube".'],
    ['pick up the red cube', sceneOf(red, block('b', blue.rgb, 0.1, 0.1, 1)), 'I cannot take "red cube"'],
    ['pick up the red cube', sceneOf(), 'Nothing in this scene fits'],
    ['', scene, 'I cannot make a command out of that'],
    ['red '.repeat(200), scene, 'more than 150 words'],
  ])('explains why it does nothing (%#)', (text, given, problem) => {
    const reading = model.read(text, given)
    expect(reading.problem).toContain(problem)
    expect(reading.moves).toBeUndefined()
  })

  it('gives a tree and no move where there is no scene', () => {
    expect(Object.keys(model.read('pick up the red cube')).sort()).toEqual(['tree', 'words'])
  })

  it('answers any text with words that cover it, and a move or a problem', async () => {
    const word = fc.oneof(
      fc.constantFrom('put', 'red', 'cube', 'on', 'it', 'one', 'left', '2', '(', '__proto__', 'constructor'),
      fc.string({ unit: 'grapheme', maxLength: 4 }),
    )
    await fc.assert(
      fc.property(fc.array(word, { maxLength: 10 }), (parts) => {
        const { words, moves, problem, confidence = 0 } = model.read(parts.join(' '), scene)
        expect(words!.map(({ text }) => text).join('')).toBe(parts.join('').replace(/\s/g, ''))
        expect(Boolean(moves)).not.toBe(Boolean(problem))
        expect(confidence >= 0 && confidence <= 1).toBe(true)
      }),
      { seed: 1, numRuns: 60 },
    )
  })
})

describe('learning', () => {
  it('learns what symbols denote: in a mirrored, recoloured world, the same words mean other things', () => {
    const changed = (given: Example[]): Example[] =>
      given.map(({ scene: before, moves, ...rest }) => {
        const mirror = ([x, y, z]: Vec3): Vec3 => [x, before!.table[1] - y, z]
        const objects = before!.objects.map((object) => ({
          ...object,
          position: mirror(object.position),
          rgb: object.rgb!.toReversed() as Vec3,
        }))
        return {
          ...rest,
          scene: { ...before!, objects },
          moves: moves!.map((move) => ({ ...move, to: move.to && mirror(move.to) })),
        }
      })
    expect(
      executionOf(supervised.learn(changed(examples.slice(0, 200)), { seed: 1 }), changed(unseen)),
    ).toBeGreaterThan(0.95)
  }, 120_000)

  it('gives the same model for the same seed, even from one demonstration', () => {
    const [first, second] = [0, 1].map(() => supervised.learn(examples.slice(0, 1), { seed: 3 }))
    expect(first.save()).toEqual(second.save())
    expect(first.read(examples[0].sentences[0].text).tree).toBe(examples[0].sentences[0].tree)
  })

  it('reads exactly the same after saving and loading', () => {
    const loaded = supervised.load(JSON.parse(JSON.stringify(model.save())))
    for (const { scene: given, sentences } of unseen.slice(0, 20)) {
      expect(loaded.read(sentences[0].text, given)).toEqual(model.read(sentences[0].text, given))
    }
    expect(loaded.report()).toEqual(model.report())
  })

  it('reports each word with the concept that it denotes', () => {
    const { lexicon, concepts } = model.report()
    const { meaning } = lexicon.find(({ word }) => word === 'red')!
    expect(concepts.find(({ id }) => id === meaning)?.space).toBe('colour')
  })

  it.each([
    [undefined, 'no sentence here has a "tree"'],
    ['(event: (action: take))', 'aligned to words'],
    ['(event: (action: take', 'Sentence "s": RCL tree, column 22'],
  ])('refuses the annotation %j', (tree, message) => {
    const learn = () =>
      supervised.learn([{ id: 'e', scene, sentences: [{ id: 's', text: 'take it', tree }] }], { seed: 1 })
    expect(learn).toThrow(InputError)
    expect(learn).toThrow(message)
  })

  it('refuses a damaged model', () => {
    expect(() => supervised.load({ ...(model.save() as object), tagging: 'x' })).toThrow(/damaged.*tagging/)
  })
})
