import { expect, it } from 'vitest'
import { ccg } from '../learners/ccg/index.ts'
import { joint } from '../learners/joint/index.ts'
import { supervised } from '../learners/supervised/index.ts'
import { sameOutcome } from '../learners/supervised/outcomes.ts'
import { kitchenExamples } from '../simulator/kitchen/examples.ts'
import { sampleExamples } from '../simulator/sample.ts'
import { disagreements, untagged, withoutSuggested } from './annotation.ts'
import { misfitOf } from './fit.ts'
import { pairInOrder } from './pairing.ts'
import { selectorsOf } from './selection.ts'

const sample = sampleExamples(1).filter(({ moves }) => moves)
const model = joint.learn(sample.slice(12, 162), { seed: 1 })
const unseen = sample.slice(0, 12)
const texts = unseen.map(({ sentences }) => sentences[0].text)

it("flags another demonstration's sentence far more often than its own", () => {
  const flagged = (shift) => unseen.filter((example, at) => misfitOf(model, texts[(at + shift) % 12], example)).length
  expect(flagged(0)).toBeLessThanOrEqual(2)
  expect(flagged(5)).toBeGreaterThanOrEqual(10)
})

it('pairs commands in order when some are missing, and needs a model to', () => {
  const said = [0, 1, 3, 4, 5, 8, 9, 11]
  const some = said.map((at) => texts[at])
  expect(pairInOrder(some, unseen, model).map(({ example }) => example)).toEqual(said)
  expect(pairInOrder(texts.slice(0, 4), unseen.slice(1, 4), model).map(({ example }) => example)).toEqual([
    null,
    0,
    1,
    2,
  ])
  expect(() => pairInOrder(some, unseen, undefined)).toThrow('Learn one first')
})

it("shows that the model's own trees select what was shown", () => {
  const { tree: select } = selectorsOf('joint', model, [])
  const right = unseen.filter((example, at) => {
    const { tree } = model.read(texts[at], example.scene)
    return tree && select(tree, example.scene).some((outcome) => sameOutcome(outcome, example, example.scene))
  })
  expect(right.length).toBeGreaterThanOrEqual(9)
})

it.each(['joint', 'supervised'])('shows what a treebank tree selects, with a %s model', (method) => {
  const annotated = sample.slice(12, 72)
  const learned = method === 'joint' ? model : supervised.learn(annotated, { seed: 1 })
  const { tree: select } = selectorsOf(method, learned, annotated)
  const right = unseen.filter((example) =>
    select(example.sentences[0].tree, example.scene).some((outcome) => sameOutcome(outcome, example, example.scene)),
  )
  expect(right.length).toBeGreaterThanOrEqual(9)
})

it("shows that a ccg model's own logical forms select what was pointed at", () => {
  const pointing = kitchenExamples(1, 3)
  const learned = ccg.learn(pointing, { seed: 1 })
  const { logicalForm: select } = selectorsOf('ccg', learned, [])
  const right = pointing.filter((example) => {
    const { logicalForm } = learned.read(example.sentences[0].text, example.scene)
    return logicalForm && select(logicalForm, example.scene).some((each) => sameOutcome(each, example, example.scene))
  })
  expect(right.length / pointing.length).toBeGreaterThan(0.6)
})

it('says where two annotations differ', () => {
  const a = { id: '1', text: 'red cube', words: untagged('red cube'), tree: '(entity: (color: red (token: 1)))' }
  const b = { ...a, words: a.words.with(0, { text: 'red', tag: 'colour' }), tree: a.tree.replace('red', 'blue') }
  expect(disagreements(a, b)).toEqual([
    '“red” is function in this, and colour in that.',
    'The trees differ in color: red, color: blue.',
  ])
})

it('leaves out only the suggested annotations', () => {
  const sentence = { id: '1', text: 'it', logicalForm: 'it:e' }
  const example = { id: 'e', sentences: [{ ...sentence, tree: '(a: b)', suggested: ['tree'] }] }
  expect(withoutSuggested(example).sentences).toEqual([sentence])
})
