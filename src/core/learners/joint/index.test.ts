import * as fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { Concepts } from '../../concepts/concepts.ts'
import type { Example } from '../../example.ts'
import { seededRandom } from '../../random.ts'
import { execute } from '../../rcl/execute.ts'
import { parseTree } from '../../rcl/parse.ts'
import type { Move, Scene, SceneObject, Vec3 } from '../../scene/scene.ts'
import { casualExamples, randomScene, sampleExamples } from '../../simulator/sample.ts'
import { tokenize } from '../../text/tokenize.ts'
import type { Model } from '../learner.ts'
import { joint } from './index.ts'

const training = sampleExamples(1)
const unseen = sampleExamples(2).slice(0, 60)
const model = joint.learn(training, { seed: 1 })

const [RED, BLUE, GREEN, ORANGE]: Vec3[] = [
  [220, 40, 40],
  [40, 70, 220],
  [40, 180, 70],
  [255, 140, 0],
]
const { table, gripper, objects } = training[0].scene!
const width = objects[0].size[0]

function thing(id: string, rgb: Vec3, shape: string, x: number, y: number, level = 0): SceneObject {
  const position: Vec3 = [x * table[0], y * table[1], (level + 0.5) * width]
  return { id, rgb, features: { shape }, position, size: [width, width, width] }
}

const sceneOf = (...things: SceneObject[]): Scene => ({
  table,
  objects: things,
  gripper: { ...gripper!, holding: null },
})
const scene = sceneOf(
  thing('pyramid', RED, 'prism', 0.3, 0.3),
  thing('left', BLUE, 'cube', 0.5, 0.8),
  thing('right', BLUE, 'cube', 0.7, 0.2),
  thing('green', GREEN, 'cube', 0.2, 0.6),
)

const isSame = (a: Move | undefined, b: Move) =>
  a?.object === b.object &&
  (a.to && b.to ? Math.hypot(...a.to.map((v, i) => v - b.to![i])) <= width / 2 : !a.to && !b.to)

function accuracyOf(learned: Model, examples: Example[]) {
  const right = examples.flatMap(({ scene: seen, moves, sentences }) =>
    sentences.map(({ text }) => isSame(learned.read(text, seen).moves?.[0], moves![0])),
  )
  return right.filter(Boolean).length / right.length
}

const reworded = (examples: Example[], reword: (text: string, tree: string) => string): Example[] =>
  examples.map((example) => ({
    ...example,
    sentences: example.sentences.map(({ id, text, tree }) => ({ id, text: reword(text, tree!) })),
  }))

const wordsOf = (text: string) => tokenize(text).map(({ key }) => key)

describe('carrying out commands', () => {
  it('gets commands in new scenes right', () => {
    expect(accuracyOf(model, unseen)).toBeGreaterThan(0.95)
  })

  it('tags each word, and gives the tree, the move and a confidence', () => {
    const reading = model.read('Put the red pyramid on the blue block nearest the left edge.', scene)
    expect(reading.moves).toMatchObject([
      { object: 'pyramid', to: [0.5 * table[0], 0.8 * table[1], expect.closeTo(1.5 * width)] },
    ])
    expect(reading.confidence).toBeGreaterThan(0.9)
    expect(reading.words!.map(({ tag }) => tag).join(' ')).toBe(
      'action function colour shape relation function colour shape relation function location location function',
    )
    expect(reading.tree).toMatch(
      /^\(event: \(action: .*\(destination: \(sp-relation: \(direction: on .*\(direction: nearest /,
    )
  })

  it('gives trees that the executor carries out the same way', () => {
    const concepts = new Concepts(model.report().spaces)
    const agreeing = unseen.flatMap(({ scene: seen, sentences }) =>
      sentences.map(({ text }) => {
        const { tree, moves } = model.read(text, seen)
        return !moves || execute(parseTree(tree!), seen!, concepts).some((move) => isSame(move, moves[0]))
      }),
    )
    expect(agreeing.filter(Boolean).length / agreeing.length).toBeGreaterThan(0.98)
  })

  it('shares its confidence between readings that the words do not tell apart', () => {
    const { moves, confidence, alternatives } = model.read('pick up the blue block', scene)
    expect([moves![0].object, alternatives![0].moves![0].object].sort()).toEqual(['left', 'right'])
    expect(confidence).toBeCloseTo(0.5, 1)
  })

  it('reads a misspelling as the word meant, and points out an unknown word', () => {
    const { moves, words, confidence } = model.read('kindly pick up the gren block', scene)
    expect(moves![0].object).toBe('green')
    expect(words!.filter(({ unknown }) => unknown)).toMatchObject([
      { text: 'kindly' },
      { text: 'gren', readAs: 'green' },
    ])
    expect(confidence).toBeLessThan(model.read('pick up the green block', scene).confidence!)
  })

  it('takes a near miss for a word of its own when the correction fits nothing', () => {
    const { moves, words, confidence } = model.read('pick up the black pyramid', scene)
    expect(moves![0].object).toBe('pyramid')
    expect(words![3]).toMatchObject({ unknown: true })
    expect(words![3].readAs).toBeUndefined()
    expect(confidence).toBeLessThan(0.5)
  })

  it('lets no unknown word choose between look-alikes', () => {
    expect(model.read('pick up the shiny blue block', scene).confidence).toBeLessThanOrEqual(0.5)
  })

  it('is unsure of a reading that passes over the name of a thing', () => {
    expect(model.read('pick up the red pyramid and the green', scene).confidence ?? 0).toBeLessThanOrEqual(0.5)
  })

  it('follows a colour into other light, with doubt, and takes no other hue for it', () => {
    const inColour = (rgb: Vec3) => sceneOf(thing('it', rgb, 'prism', 0.3, 0.3), ...scene.objects.slice(1))
    const dim = model.read('pick up the red pyramid', inColour([130, 50, 45]))
    expect([dim.moves![0].object, dim.confidence! > 0.3, dim.confidence! < 0.5]).toEqual(['it', true, true])
    expect(model.read('pick up the red pyramid', inColour(ORANGE)).problem).toBe('I see no “red pyramid” here.')
  })

  it('answers any text in any scene, with a probability or a problem', async () => {
    const known = model.report().lexicon.map(({ word }) => word)
    const text = fc.array(fc.oneof(fc.constantFrom(...known, '__proto__'), fc.string()), { maxLength: 25 })
    const property = fc.property(text, fc.integer(), (words, seed) => {
      const { problem, moves, confidence } = model.read(words.join(' '), randomScene(seededRandom(seed)))
      return problem ? !moves : confidence! >= 0 && confidence! <= 1 && (moves![0].to ?? []).every(Number.isFinite)
    })
    await fc.assert(property, { seed: 1, numRuns: 60 })
  })
})

describe('a command that cannot be carried out', () => {
  const covered = sceneOf(thing('under', GREEN, 'cube', 0.5, 0.5), thing('over', RED, 'cube', 0.5, 0.5, 1))
  it.each([
    ['pick up the yellow block', scene, 'I see no “yellow block” here.'],
    ['pick up the Blue  pyramid', scene, 'I see no “Blue  pyramid” here.'],
    ['put the red pyramid on the yellow block', scene, 'I see no “yellow block” here.'],
    ['put the green block on the red pyramid', scene, 'I cannot put that on “red pyramid”.'],
    ['pick up the green block', covered, 'I cannot take “green block”: something is on top of it.'],
    ['put the red block on the green block', covered, 'It is there already.'],
    ['pick up the green block', sceneOf(), 'I see no “green block” here.'],
    ['flibber jabber wock', scene, 'I cannot make a command of those words.'],
    ['make us some sandwiches', scene, 'I cannot make a command of those words.'],
    [' ', scene, 'There are no words to read.'],
    ['red '.repeat(151), scene, 'That is more than 150 words. Say it more briefly.'],
  ])('gets an explanation and no move (%#)', (text, seen, problem) => {
    const reading = model.read(text, seen)
    expect(reading.problem).toBe(problem)
    expect(reading.moves).toBeUndefined()
  })
})

describe("visitors' wording", () => {
  const casual = joint.learn([...training, ...casualExamples(1)], { seed: 1 })
  const holding = { ...scene, gripper: { position: [0.15, 0.15, 0.25] as Vec3, holding: 'pyramid' } }

  it('is followed in new scenes', () => {
    const plain = casualExamples(2).filter(({ sentences }) => !sentences[0].tree!.includes('adjacent'))
    expect(accuracyOf(casual, plain.slice(0, 60))).toBeGreaterThan(0.95)
  })

  it.each([
    ['Can you give me the blue block on the left?', scene, 'left'],
    ['pick up the blue block behind the green block', scene, 'left'],
    ['pick up the green one', scene, 'green'],
    ['put it down', holding, 'pyramid'],
  ])('finds the object in "%s"', (text, seen, object) => {
    const { moves, confidence } = casual.read(text, seen)
    expect([moves![0].object, confidence! > 0.4]).toEqual([object, true])
  })

  it('offers several places for "next to"', () => {
    const { moves, alternatives } = casual.read('put the pyramid next to the green block', scene)
    const gaps = [moves, ...alternatives!.map((other) => other.moves)].map(([{ to }]) =>
      Math.hypot(to[0] - 0.2 * table[0], to[1] - 0.6 * table[1]),
    )
    expect(gaps.slice(0, 2)).toEqual([expect.closeTo(width, 2), expect.closeTo(width, 2)])
  })

  it('says why, beside a last resort, when a command more likely fits nothing', () => {
    const { problem, misfit } = casual.read('pick up the green block', holding)
    expect(problem ?? misfit).toMatch(/^I am holding something else/)
  })
})

describe('any language', () => {
  const few = training.slice(0, 200)
  const learns = (reword: (text: string, tree: string) => string) =>
    accuracyOf(joint.learn(reworded(few, reword), { seed: 1 }), reworded(unseen, reword))

  it('learns made-up words in reverse order', () => {
    const madeUp = (word: string) =>
      [...word].map((letter) => String.fromCodePoint(letter.codePointAt(0)! + 0x3d0)).join('')
    expect(learns((text) => wordsOf(text).map(madeUp).toReversed().join(' '))).toBeGreaterThan(0.92)
  })

  it('learns where objects differ in colour alone', () => {
    const shapeless = (examples: Example[]) =>
      examples.map((example) => ({
        ...example,
        scene: { ...example.scene!, objects: example.scene!.objects.map((object) => ({ ...object, features: {} })) },
      }))
    const { moves } = joint.learn(shapeless(few), { seed: 1 }).read('put the red block on the green block', scene)
    expect(moves).toMatchObject([
      { object: 'pyramid', to: [0.2 * table[0], 0.6 * table[1], expect.closeTo(1.5 * width)] },
    ])
  })

  it('learns a language that writes no spaces, has postpositions and puts the verb last', () => {
    const names: Record<string, string> = { cube: '箱', prism: '三角', ball: '球', cylinder: '円柱' }
    const colours = ['赤い', '青い', '白い', '黒い']
    const rgbs = [RED, BLUE, [240, 240, 240], [20, 20, 20]] as Vec3[]
    const random = seededRandom(3)
    const examples = Array.from({ length: 160 }, (_, index): Example => {
      const shapes = ['cube', 'cube', 'cube', Object.keys(names)[index % 4]]
      const turn = Math.floor(random() * 4)
      const things = shapes.map((shape, at) =>
        thing(`o${at}`, rgbs[(at + turn) % 4], shape, 0.15 + 0.2 * at, 0.1 + 0.8 * random()),
      )
      const say = (at: number) => colours[(at + turn) % 4] + names[shapes[at]]
      const onto = Math.floor(random() * 3)
      const [x, y] = things[onto].position
      const isTaken = index % 3 === 0
      return {
        id: String(index),
        scene: sceneOf(...things),
        moves: [isTaken ? { object: 'o3', held: true } : { object: 'o3', to: [x, y, 1.5 * width] }],
        sentences: [{ id: String(index), text: isTaken ? `${say(3)}を取る` : `${say(3)}を${say(onto)}の上に置く` }],
      }
    })
    const learned = joint.learn(examples.slice(0, 120), { seed: 1 })
    expect(accuracyOf(learned, examples.slice(120))).toBe(1)
  })
})

describe('the model', () => {
  const few = training.slice(0, 60)

  it('is the same with and without annotations', () => {
    expect(joint.learn(reworded(few, String), { seed: 2 }).save()).toEqual(joint.learn(few, { seed: 2 }).save())
  })

  it('reads the same after it is stored', () => {
    const loaded = joint.load(JSON.parse(JSON.stringify(model.save())))
    for (const { scene: seen, sentences } of unseen) {
      expect(loaded.read(sentences[0].text, seen)).toEqual(model.read(sentences[0].text, seen))
    }
  })

  it('refuses a damaged file, and data with nothing to learn from', () => {
    expect(() => joint.load({ ...(model.save() as object), words: 3 })).toThrow(/damaged \(words/)
    expect(() => joint.learn([{ id: 'a', sentences: [{ id: 'a', text: 'hello' }] }], { seed: 1 })).toThrow(
      /nothing for joint/,
    )
  })

  it('obeys a pin and a ban', () => {
    const rulings = [
      { word: 'Brick', meaning: 'stack', verdict: 'pin' },
      { word: 'cube', meaning: 'shape-cube', verdict: 'forbid' },
    ] as const
    const { lexicon } = joint.learn(few, { seed: 1, rulings: [...rulings] }).report()
    const meaningsOf = (key: string) => lexicon.filter(({ word }) => word === key).map(({ meaning }) => meaning)
    expect(meaningsOf('brick')).toEqual(['stack'])
    expect(meaningsOf('cube')).not.toContain('shape-cube')
  })

  it('learns a new colour and its word from two demonstrations, and forgets nothing', () => {
    const shown = (shape: string, text: string): Example => ({
      id: text,
      scene: sceneOf(...scene.objects, thing('new', ORANGE, shape, 0.9, 0.9)),
      moves: [{ object: 'new', held: true }],
      sentences: [{ id: text, text }],
    })
    const taught = model.update!([shown('cube', 'pick up the amber block')]).update!([
      shown('ball', 'take the amber ball'),
    ])
    const reading = taught.read('put the amber pyramid on the green block', shown('prism', '').scene)
    expect(reading.moves![0].object).toBe('new')
    expect(reading.confidence).toBeGreaterThan(0.8)
    expect(accuracyOf(taught, unseen)).toBeGreaterThan(0.95)
    expect(model.read('take the amber ball', scene).words![2].unknown).toBe(true)
  })

  it('learns from pointing, also where only a modifier tells things apart', () => {
    const random = seededRandom(5)
    const examples = Array.from({ length: 120 }, (_, index): Example => {
      const things = [0.2, 0.5, 0.8].map((x, at) => thing(`o${at}`, RED, 'cube', x, 0.1 + 0.8 * random()))
      const target = things.toSorted((a, b) => (a.position[1] - b.position[1]) * (index % 2 ? 1 : -1))[0]
      const text = `show the block closest to the ${index % 2 ? 'right' : 'left'}`
      return {
        id: String(index),
        scene: sceneOf(...things),
        targets: [target.id],
        sentences: [{ id: String(index), text }],
      }
    })
    const learned = joint.learn(examples.slice(0, 100), { seed: 1 })
    const right = examples
      .slice(100)
      .filter(
        ({ scene: seen, sentences, targets }) => learned.read(sentences[0].text, seen).targets?.[0] === targets![0],
      )
    expect(right.length).toBeGreaterThanOrEqual(19)
  })
})
