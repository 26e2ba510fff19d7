import * as fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { InputError } from '../../errors.ts'
import type { Example } from '../../example.ts'
import { pick, seededRandom, shuffled } from '../../random.ts'
import type { SceneObject, Vec3 } from '../../scene/scene.ts'
import type { Model, WordRuling } from '../learner.ts'
import { hungarian } from './index.ts'

const COLOURS: Record<string, Vec3> = {
  red: [255, 0, 0],
  green: [0, 255, 0],
  blue: [0, 0, 255],
  white: [255, 255, 255],
}
const SHAPES = ['cube', 'drum', 'ring', 'tray']
const KINDS = Object.keys(COLOURS).flatMap((colour) => SHAPES.map((shape) => [colour, shape]))

/** Five unlike objects, each named by its id. One is lifted, or put on or behind another. */
function demonstrations(seed: number, count: number, say = (text: string) => text): Example[] {
  const random = seededRandom(seed)
  return Array.from({ length: count }, (_, index) => {
    const columns = shuffled(random, [0.2, 0.35, 0.5, 0.65, 0.8])
    const objects = shuffled(random, KINDS)
      .slice(0, 5)
      .map(([colour, shape], at): SceneObject => ({
        id: `${colour} ${shape}`,
        position: [columns[at], pick(random, [0.2, 0.8]), 0.025],
        size: [0.05, 0.05, 0.05],
        rgb: COLOURS[colour],
        features: { shape },
      }))
    const [{ id: object }, { id: landmark, position }] = objects
    const lifts = index % 2 === 0
    const stacks = index % 4 === 1
    const to: Vec3 = stacks ? [position[0], position[1], 0.075] : [position[0], position[1] + 0.05, 0.025]
    const text = lifts ? `lift the ${object}` : `put the ${object} ${stacks ? 'on' : 'behind'} the ${landmark}`
    return {
      id: `${index}`,
      scene: { table: [1, 1], objects },
      moves: [lifts ? { object, held: true } : { object, to }],
      sentences: [{ id: `${index}`, text: say(text) }],
    }
  })
}

const learn = (examples: Example[], rulings?: WordRuling[]) => hungarian.learn(examples, { seed: 1, rulings })
const meaningOf = (model: Model, word: string) => model.read(word).words![0].meaning
const rounded = (value: unknown) => JSON.stringify(value, (_, x) => (typeof x === 'number' ? x.toFixed(3) : x))
const shareRight = (model: Model, examples: Example[]) =>
  examples.filter(
    ({ scene, moves, sentences }) => rounded(model.read(sentences[0].text, scene).moves) === rounded(moves),
  ).length / examples.length

const train = demonstrations(1, 300)
const model = learn(train)
const { scene } = train[0]

describe('hungarian', () => {
  it('grounds content words, and leaves a word that goes with everything as a function word', () => {
    const words = model.read('put the red cube').words!
    expect(words.slice(1).map(({ tag }) => tag)).toEqual(['function', 'colour', 'shape'])
    expect(new Set(Object.keys(COLOURS).map((word) => meaningOf(model, word))).size).toBe(4)
    expect(SHAPES.map((word) => meaningOf(model, word))).toEqual(SHAPES.map((shape) => `shape-${shape}`))
  })

  it('lets several words share a concept', () => {
    const synonyms = learn([...train, ...demonstrations(2, 200, (text) => text.replaceAll('cube', 'block'))])
    expect([meaningOf(synonyms, 'cube'), meaningOf(synonyms, 'block')]).toEqual(['shape-cube', 'shape-cube'])
  })

  it.each([
    ['as written', (text: string) => text],
    ['in reverse order', (text: string) => text.split(' ').reverse().join(' ')],
    [
      'named like the properties of an object',
      (text: string) => text.replace('lift', 'constructor').replaceAll('red', '__proto__'),
    ],
  ])('carries out new commands with words %s', (_, say) => {
    expect(shareRight(learn(demonstrations(1, 300, say)), demonstrations(9, 60, say))).toBe(1)
  })

  it('learns to point', () => {
    const pointing = (examples: Example[]) =>
      examples
        .filter(({ moves }) => moves![0].held)
        .map(({ moves, ...rest }) => ({ ...rest, targets: [moves![0].object] }))
    const pointer = learn(pointing(train))
    for (const example of pointing(demonstrations(9, 20))) {
      expect(pointer.read(example.sentences[0].text, example.scene).targets).toEqual(example.targets)
    }
  })

  it('has little confidence when the object named is not there', () => {
    for (const { scene, moves, sentences } of demonstrations(9, 40)) {
      const objects = scene!.objects.filter(({ id }) => id !== moves![0].object)
      expect(model.read(sentences[0].text, { ...scene!, objects }).confidence ?? 0).toBeLessThan(0.5)
    }
  })

  it('marks an unknown word and reads on', () => {
    const { id } = scene!.objects[1]
    const { words, moves } = model.read(`kindly lift the ${id}`, scene)
    expect(words![0]).toEqual({ text: 'kindly', tag: 'function', unknown: true })
    expect(moves).toEqual([{ object: id, held: true }])
  })

  it('doubts a command with a word that it could not use, and no other', () => {
    // No concept is the far side of the table from the object named.
    const opposite = demonstrations(2, 100, (text) => text.replace('behind', 'opposite'))
      .filter(({ sentences }) => sentences[0].text.includes('opposite'))
      .map((example): Example => {
        const [{ id: object }, { position }] = example.scene!.objects
        return { ...example, moves: [{ object, to: [position[0], 1 - position[1], 0.025] }] }
      })
    const wary = learn([...train, ...opposite])
    const [{ id: first }, { id: second }] = scene!.objects
    const confidence = (word: string) => wary.read(`put the ${first} ${word} the ${second}`, scene).confidence ?? 0
    expect(confidence('on')).toBeGreaterThan(0.8)
    expect(confidence('opposite')).toBeLessThan(0.3)
    expect(confidence('athwart')).toBeLessThan(0.5)
  })

  it('gives a problem for an empty, meaningless or overlong sentence', () => {
    for (const text of ['', 'the the', 'red cube '.repeat(80)]) expect(model.read(text, scene).problem).toBeDefined()
  })

  it('obeys rulings', () => {
    const ruled = learn(train, [
      { word: 'Drum', meaning: 'shape-ring', verdict: 'pin' },
      { word: 'red', meaning: 'function', verdict: 'pin' },
      { word: 'cube', meaning: 'shape-cube', verdict: 'forbid' },
      { word: 'the', meaning: 'function', verdict: 'forbid' },
    ])
    expect(meaningOf(ruled, 'drum')).toBe('shape-ring')
    expect(meaningOf(ruled, 'red')).toBeUndefined()
    expect(meaningOf(ruled, 'cube')).not.toBe('shape-cube')
    expect(meaningOf(ruled, 'the')).toBeDefined()
    expect(() => learn(train, [{ word: 'red', meaning: 'nothing', verdict: 'pin' }])).toThrow(InputError)
  })

  it('reports a grammar whose rules for each element sum to one', () => {
    const { rules, sentences } = model.report()
    expect(sentences).toEqual({ used: 300, skipped: 0 })
    expect(rules).toContainEqual({ left: 'entity', right: ['colour', 'shape'], probability: expect.closeTo(1, 1) })
    for (const same of Map.groupBy(rules, ({ left }) => left).values()) {
      expect(same.reduce((sum, { probability }) => sum + probability, 0)).toBeCloseTo(1)
    }
  })

  it('reads any words alike after saving and loading', async () => {
    const loaded = hungarian.load(JSON.parse(JSON.stringify(model.save())))
    const words = fc.array(fc.constantFrom('unseen', ...model.report().lexicon.map(({ word }) => word)))
    await fc.assert(
      fc.property(words, (chosen) => {
        expect(loaded.read(chosen.join(' '), scene)).toEqual(model.read(chosen.join(' '), scene))
      }),
      { seed: 1 },
    )
  })

  it('learns from one example, even with no concept to tell apart', () => {
    const object: SceneObject = { id: 'a', position: [0.3, 0.3, 0], size: [0.05, 0.05, 0.05] }
    const bare: Example = {
      ...train[0],
      scene: { table: [1, 1], objects: [object] },
      moves: [{ object: 'a', held: true }],
    }
    for (const example of [train[0], bare]) expect(learn([example]).report().sentences).toEqual({ used: 0, skipped: 1 })
  })

  it('refuses data with no demonstration, and a damaged model', () => {
    expect(() => learn([{ id: '1', sentences: train[0].sentences }])).toThrow(InputError)
    expect(() => hungarian.load({ ...(model.save() as object), rules: [{ left: 'entity' }] })).toThrow(InputError)
  })
})
