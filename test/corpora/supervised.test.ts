import { expect, it } from 'vitest'
import { learnConcepts } from '../../src/core/concepts/concepts.ts'
import { outcomesOf, perceptionOf } from '../../src/core/learners/supervised/denotations.ts'
import { learnDenotations } from '../../src/core/learners/supervised/grounding.ts'
import { supervised } from '../../src/core/learners/supervised/index.ts'
import { sameOutcome } from '../../src/core/learners/supervised/outcomes.ts'
import { annotatedSentences } from '../../src/core/learners/supervised/treebank.ts'
import { toElements } from '../../src/core/rcl/elements.ts'
import { World } from '../../src/core/rcl/world.ts'
import { extendCorpus } from '../../src/formats/train-robots-extended.ts'
import { predictAll, readCorpus, scoreModel } from './shared.ts'

const [train, dev] = await Promise.all([readCorpus('train-robots/train.jsonl'), readCorpus('train-robots/dev.jsonl')])
const model = supervised.learn(train, { seed: 1 })

function report(name: string, scores: Record<string, number>): Record<string, number> {
  console.log(`supervised, ${name}: ${JSON.stringify(scores)}`)
  return scores
}

it('executes the gold trees of dev to the demonstrated move, and to no other', () => {
  const concepts = learnConcepts(train, 1)
  const denotations = learnDenotations(annotatedSentences(train), concepts)
  const gold = annotatedSentences(dev)
  const right = gold.filter(({ tree, example }) => {
    const world = new World(example.scene!, perceptionOf(concepts, denotations))
    const { outcomes } = outcomesOf(toElements(tree), denotations, world)
    return outcomes.length === 1 && sameOutcome(outcomes[0], example, world.scene)
  })
  expect(report('gold trees', { execution: (100 * right.length) / gold.length }).execution).toBeGreaterThanOrEqual(99)
})

it('meets its floors on Train Robots', () => {
  const { exactTree, tags, execution, recallAt99 } = report('dev', scoreModel(model, dev))
  expect(exactTree).toBeGreaterThanOrEqual(97)
  expect(tags).toBeGreaterThanOrEqual(99)
  expect(execution).toBeGreaterThanOrEqual(98)
  expect(recallAt99).toBeGreaterThanOrEqual(95)
})

it('holds back when the colour that a command names is gone from its scene', () => {
  const recoloured = dev.map(({ scene, moves, sentences, ...rest }) => {
    const gone = String(scene!.objects.find(({ id }) => id === moves![0].object)!.rgb)
    const other: [number, number, number] = gone === '255,0,0' ? [0, 0, 255] : [255, 0, 0]
    const objects = scene!.objects.map((object) => (String(object.rgb) === gone ? { ...object, rgb: other } : object))
    const namesColour = ({ tree }: (typeof sentences)[number]) =>
      /^[^]*?\(entity: (\(id: 1\) )?\((\w+)/.exec(tree!)![2] === 'color'
    return { ...rest, scene: { ...scene!, objects }, sentences: sentences.filter(namesColour) }
  })
  const readings = predictAll(model, recoloured)
  const heldBack = readings.filter(({ problem, confidence }) => problem || confidence! < 0.5).length
  expect(report('colour gone', { heldBack: (100 * heldBack) / readings.length }).heldBack).toBeGreaterThanOrEqual(97)
})

it('does as well on the extended corpus, with black, balls and cylinders', () => {
  const extended = supervised.learn(extendCorpus(train, 1), { seed: 1 })
  const { exactTree, execution } = report('extended', scoreModel(extended, extendCorpus(dev, 2)))
  expect(exactTree).toBeGreaterThanOrEqual(95)
  expect(execution).toBeGreaterThanOrEqual(97)
}, 180_000)
