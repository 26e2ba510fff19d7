import { expect, it } from 'vitest'
import type { Example } from '../../src/core/example.ts'
import { joint } from '../../src/core/learners/joint/index.ts'
import { randomBelow, seededRandom, shuffled } from '../../src/core/random.ts'
import { tokenize } from '../../src/core/text/tokenize.ts'
import { extendCorpus } from '../../src/formats/train-robots-extended.ts'
import { predictAll, readCorpus, scoreModel } from './shared.ts'

const [train, dev] = await Promise.all([readCorpus('train-robots/train.jsonl'), readCorpus('train-robots/dev.jsonl')])
const model = joint.learn(train, { seed: 1 })
const onDev = scoreModel(model, dev)

function report(name: string, scores: Record<string, number>): Record<string, number> {
  console.log(`joint, ${name}: ${JSON.stringify(scores)}`)
  return scores
}

const scoreOf = (name: string, learned: Example[], tested: Example[]) =>
  report(name, scoreModel(joint.learn(learned, { seed: 1 }), tested))

function scoreReworded(name: string, reword: (words: string[]) => string[]) {
  const [learned, tested] = [train, dev].map((examples) =>
    examples.map((example) => ({
      ...example,
      sentences: example.sentences.map(({ id, text }) => ({
        id,
        text: reword(tokenize(text).map(({ key }) => key)).join(' '),
      })),
    })),
  )
  return scoreOf(name, learned, tested)
}

it('meets its floors on Train Robots', () => {
  report('dev', onDev)
  expect(onDev.execution).toBeGreaterThanOrEqual(95)
  expect(onDev.tags).toBeGreaterThanOrEqual(88)
  expect(onDev.recallAt99).toBeGreaterThanOrEqual(70)
})

it('does as well with every word and mark made up', () => {
  const random = seededRandom(1)
  const madeUp = new Map<string, string>()
  const invent = () => String.fromCodePoint(...Array.from({ length: 7 }, () => 97 + randomBelow(random, 26)))
  const { execution } = scoreReworded('made-up words', (words) =>
    words.map((word) => madeUp.get(word) ?? madeUp.set(word, invent()).get(word)!),
  )
  expect(Math.abs(execution - onDev.execution)).toBeLessThanOrEqual(2)
})

it('learns the words in reverse order', () => {
  expect(scoreReworded('reversed', (words) => words.toReversed()).execution).toBeGreaterThanOrEqual(91)
})

it.each([
  [
    'drawn at random',
    shuffled(
      seededRandom(1),
      train.flatMap(({ sentences }) => sentences),
    ),
  ],
  ['from the start of the file', train.flatMap(({ sentences }) => sentences)],
])('learns from 300 commands %s', (how, order) => {
  const kept = new Set(order.slice(0, 300))
  const few = train
    .map((example) => ({ ...example, sentences: example.sentences.filter((sentence) => kept.has(sentence)) }))
    .filter(({ sentences }) => sentences.length > 0)
  expect(scoreOf(`300 ${how}`, few, dev).execution).toBeGreaterThanOrEqual(89)
})

it('learns the extended corpus', () => {
  expect(scoreOf('extended', extendCorpus(train, 1), extendCorpus(dev, 2)).execution).toBeGreaterThanOrEqual(95)
})

it.each([
  [
    'repainted',
    (objects, isGone, other) => objects.map((object) => (isGone(object) ? { ...object, rgb: other } : object)),
  ],
  ['removed', (objects, isGone) => objects.filter((object) => !isGone(object))],
])('holds back when the blocks of the colour that a command names are %s', (how, change) => {
  const changed = dev.map(({ scene, moves, sentences, ...rest }) => {
    const gone = String(scene!.objects.find(({ id }) => id === moves![0].object)!.rgb)
    const objects = change(
      scene!.objects,
      ({ rgb }) => String(rgb) === gone,
      gone === '255,0,0' ? [0, 255, 0] : [255, 0, 0],
    )
    const namesColour = sentences.filter(({ tree }) => /\(entity: (?:\(id: 1\) )?\((\w+)/.exec(tree!)![1] === 'color')
    return { ...rest, scene: { ...scene!, objects }, sentences: namesColour }
  })
  const readings = predictAll(model, changed)
  const held = readings.filter(({ problem, confidence }) => problem || confidence! < 0.5).length
  expect(
    report(`colour ${how}`, { heldBack: Math.round((1000 * held) / readings.length) / 10 }).heldBack,
  ).toBeGreaterThanOrEqual(90)
})
