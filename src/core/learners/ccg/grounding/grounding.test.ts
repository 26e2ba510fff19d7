import { describe, expect, it } from 'vitest'
import { sameForm } from '../../../lambda/index.ts'
import { seededRandom } from '../../../random.ts'
import { KITCHEN_PATTERNS, kitchenExample, kitchenExamples } from '../../../simulator/kitchen/examples.ts'
import { ccg } from '../index.ts'

const kitchen = kitchenExamples(1)
const reworded = (examples, change) =>
  examples.map((example) => ({ ...example, sentences: example.sentences.map(change) }))
const withoutForms = (examples) => reworded(examples, ({ id, text }) => ({ id, text }))
const learn = (examples, options = {}) => ccg.learn(examples, { seed: 1, ...options })

function heldOut(pattern, count = 10) {
  const random = seededRandom(99)
  return Array.from({ length: count }, (_, at) => kitchenExample(random, pattern, `test-${at}`))
}

function accuracy(model, examples) {
  const right = examples.filter(({ scene, targets, sentences: [{ text }] }) => {
    return model.read(text, scene).targets?.toSorted().join() === targets.toSorted().join()
  })
  return right.length / examples.length
}

const RGB = { red: [220, 45, 40], green: [50, 175, 70], blue: [40, 85, 220], yellow: [240, 210, 45] }

/** Dishes by name, at (x, y). The listener's left is +y. */
function table(dishes) {
  const objects = Object.entries(dishes).map(([id, [x, y]]) => {
    const [colour, shape] = id.split(' ')
    const size = shape === 'bowl' ? [0.08, 0.08, 0.04] : [0.05, 0.05, 0.06]
    return { id, position: [x, y, size[2] / 2], size, rgb: RGB[colour], features: { shape } }
  })
  return { table: [0.6, 0.6], objects }
}

const fromForms = learn(kitchen)
const fromTargets = learn(withoutForms(kitchen))

describe.each(KITCHEN_PATTERNS)('"%s" on new tables', (pattern) => {
  const examples = heldOut(pattern)

  it('is learned from forms and from targets alone', () => {
    expect(accuracy(fromForms, examples)).toBeGreaterThanOrEqual(0.9)
    expect(accuracy(fromTargets, examples)).toBeGreaterThanOrEqual(0.9)
  })

  it('gets its logical form', () => {
    for (const { scene, sentences } of examples) {
      const [{ text, logicalForm }] = sentences
      expect(sameForm(fromForms.read(text, scene).logicalForm, logicalForm), text).toBe(true)
    }
  })
})

describe('reading', () => {
  const scene = table({
    'yellow bowl': [0.3, 0.5],
    'red mug 1': [0.3, 0.405],
    'red mug 2': [0.1, 0.05],
    'green bowl': [0.5, 0.2],
    'blue mug': [0.5, 0.295],
  })
  const read = (text) => fromTargets.read(text, scene)

  it.each([
    ['the red mug to the right of the yellow bowl', ['red mug 1']],
    ['the red mug on the right', ['red mug 2']],
    ['the red mug on my right', ['red mug 1']],
    ['from my point of view, the rightmost red mug', ['red mug 1']],
    ['the red mug that has a yellow bowl next to it', ['red mug 1']],
    ['the red mug that is not next to the yellow bowl', ['red mug 2']],
    ['Find the green bowl. Pick up the mug next to it.', ['blue mug']],
    ['There are two red mugs. Take the one closest to you.', ['red mug 2']],
    ['Do not take the green bowl. Take the yelow bowl.', ['yellow bowl']],
    ['the yellow bowl, the green bowl and the red mug next to it', ['yellow bowl', 'red mug 1', 'green bowl']],
  ])('%s', (text, targets) => expect(read(text).targets).toEqual(targets))

  it.each([
    'the blue bowl',
    'the mug inside the green bowl',
    'the mug next to the blue bowl',
    'the three red mugs',
    "don't pick up the blue mug",
    'hello there',
    'mug '.repeat(200),
  ])('has a problem and no targets for case %#', (text) => {
    expect(read(text).problem).toBeTruthy()
    expect(read(text).targets).toBeUndefined()
    expect(
      read(text)
        .words.map((word) => word.text)
        .join(''),
    ).toBe(text.replaceAll(' ', ''))
  })

  it('has a problem for an empty table, and only a form with no table', () => {
    expect(fromTargets.read('the red mug', table({})).problem).toMatch(/Nothing/)
    expect(fromTargets.read('the red mug').logicalForm).toContain('red:color')
  })

  it('shares its confidence between look-alikes, and doubts words that it has not learned', () => {
    const { confidence, alternatives } = read('the red mug')
    expect(confidence).toBeCloseTo(0.5, 1)
    expect(alternatives[0].confidence).toBeCloseTo(0.5, 1)
    expect(read('the blue mug').confidence).toBeGreaterThan(0.9)
    expect(read('the chipped blue mug').confidence).toBeLessThan(0.5)
    expect(read('please pick up the chipped mug next to the green bowl').confidence).toBeLessThan(0.5)
    expect(fromTargets.read('the chipped mug').confidence).toBeLessThan(0.5)
    expect(read('the blue bottle').confidence).toBeLessThan(0.5)
  })

  it('explains every word of a text of several sentences', () => {
    const { words, derivation } = read('Find the green bowl. Pick up the mug next to it.')
    expect(words.map(({ text }) => text).join(' ')).toBe('Find the green bowl . Pick up the mug next to it .')
    expect(words[2].tag).toBe('colour')
    expect(derivation.children.map(({ span }) => span)).toEqual([
      [0, 5],
      [5, 13],
    ])
  })

  it('reads the same after saving, and refuses a damaged model', () => {
    const saved = JSON.parse(JSON.stringify(fromTargets.save()))
    expect(ccg.load(saved).read('the mug on the left', scene)).toEqual(read('the mug on the left'))
    expect(() => ccg.load({ ...saved, grounding: { version: 1 } })).toThrow(/damaged/)
  })

  it('reports the concept that each colour and shape word came to stand for', () => {
    const { lexicon, concepts } = fromTargets.report()
    const conceptsOf = (word) =>
      concepts.filter(({ id }) => lexicon.some((each) => each.word === word && each.meaning === id))
    expect(conceptsOf('mug').map(({ id }) => id)).toEqual(['shape-mug'])
    expect(conceptsOf('red').map(({ space }) => space)).toEqual(['colour'])
    expect(conceptsOf('red')).not.toEqual(conceptsOf('blue'))
  })
})

describe('learning', () => {
  const tests = ['kind', 'next to', 'side of', 'side', 'behind'].flatMap((pattern) => heldOut(pattern))
  const replacing = (pairs) => (sentence) => ({
    ...sentence,
    text: sentence.text.replace(/next to|\w+/g, (word) => new Map(pairs).get(word) ?? word),
  })

  it('takes what the words denote from the scenes', () => {
    const swap = replacing([
      ['left', 'right'],
      ['right', 'left'],
      ['leftmost', 'rightmost'],
      ['rightmost', 'leftmost'],
      ['red', 'blue'],
      ['blue', 'red'],
    ])
    const model = learn(reworded(withoutForms(kitchen), swap))
    expect(accuracy(model, reworded(tests, swap))).toBeGreaterThan(0.9)
  })

  it('learns colours, nouns and relations that the seed lexicon lacks', () => {
    const rename = replacing([
      ['red', 'crimson'],
      ['mug', 'beaker'],
      ['behind', 'abaft'],
    ])
    const model = learn(reworded(withoutForms(kitchen), rename))
    expect(model.report().lexicon.map(({ word }) => word)).toEqual(expect.arrayContaining(['crimson', 'beaker']))
    expect(accuracy(model, reworded(tests, rename))).toBeGreaterThan(0.85)
    expect(accuracy(model, reworded(heldOut('behind'), rename))).toBeGreaterThan(0.7)
  })

  it('learns from a mix, with forms in an ontology of the user', () => {
    const own = (sentence) => ({
      ...sentence,
      logicalForm: sentence.logicalForm.replace(/\b(near|left|right|behind|red|bowl):/g, 'my_$1:'),
    })
    const half = kitchen.length / 2
    const model = learn([...reworded(kitchen.slice(0, half), own), ...withoutForms(kitchen.slice(half))])
    expect(accuracy(model, tests)).toBeGreaterThan(0.85)
    expect(model.read('the red bowl', tests[0].scene).logicalForm).toContain('my_red:color')
  })

  it("uses the user's lexicon in place of the bundled one", () => {
    const grammar = (text) => ({ ontologies: [], lexicons: [{ name: 'own.lex', text }] })
    const model = learn(withoutForms(kitchen), { grammar: grammar('bowl :- N : schale:<e,t>') })
    expect(model.read('the bowl next to it').logicalForm).toContain('schale:<e,t>')
    const foreign = reworded(kitchen.slice(0, 3), ({ id }) => ({ id, text: 'die Tasse' }))
    expect(() => learn(foreign)).toThrow(/--lexicon/)
  })

  it('gives the same model twice', () => {
    expect(learn(withoutForms(kitchen)).save()).toEqual(fromTargets.save())
  })
})
