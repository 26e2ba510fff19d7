import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, it } from 'vitest'
import { scratch } from '../../test/scratch.ts'
import * as library from './index.ts'

const { evaluate, InputError, learn, parseTree, printTree, readExamples, readModel, restoreModel } = library
const ROOT = join(import.meta.dirname, '../..')
const examples = library.sampleExamples(1).slice(0, 60)
const readings = (model) => examples.slice(0, 5).map(({ scene, sentences }) => model.read(sentences[0].text, scene))

it('exports what its page documents, and no more', () => {
  const page = readFileSync(join(ROOT, 'docs/library.md'), 'utf8')
  const documented = [...page.matchAll(/^\| `(\w+)[(`]/gm)].map(([, name]) => name)
  expect(Object.keys(library).sort()).toEqual(documented.sort())
  expect(page).toContain(readFileSync(join(ROOT, 'examples/first-model.ts'), 'utf8'))
})

it.each(['joint', 'hungarian', 'supervised', 'text-only'])(
  'learns, scores, saves and loads with %s',
  async (method) => {
    const file = scratch().at('model.json')
    const model = await learn(examples, { method, seed: 3 })
    const scores = evaluate(model, examples)
    expect(scores.tags).toBeGreaterThan(25)
    expect('execution' in scores).toBe(method !== 'text-only')
    await library.writeModel(file, model)
    for (const again of [await readModel(file), await restoreModel(JSON.parse(JSON.stringify(model.save())))]) {
      expect(again).toMatchObject({ method, seed: 3 })
      expect(readings(again)).toEqual(readings(model))
    }
  },
)

it('learns ccg from targets', async () => {
  const pointed = (await import('../core/simulator/kitchen/examples.ts')).kitchenExamples(1, 3)
  expect(evaluate(await learn(pointed, { method: 'ccg' }), pointed).targets).toBeGreaterThan(50)
})

it("executes a reading's tree, and lists what words mean", async () => {
  const model = await learn(examples)
  const { scene, sentences, moves } = examples.find(({ moves }) => moves[0].held)
  const { tree } = model.read(sentences[0].text, scene)
  expect(printTree(parseTree(tree))).toBe(tree)
  expect(model.execute(parseTree(tree), scene)).toEqual([{ object: moves[0].object, held: true }])
  expect(model.lexicon().find(({ word }) => word === 'red').meaning).toMatch(/^colour/)
})

it('writes examples and reads them back', async () => {
  const file = scratch().at('examples.jsonl')
  await library.writeExamples(file, examples)
  expect(await readExamples(file)).toEqual(examples)
})

it('names the cause of a fault', async () => {
  const file = scratch().at('cloud.pcd')
  writeFileSync(file, 'not a cloud')
  await expect(learn(examples, { method: 'toString' })).rejects.toThrow('There is no method "toString". Choose from')
  await expect(learn(examples, { seed: 0.5 })).rejects.toThrow('The seed is 0.5.')
  for (const read of [readModel, readExamples, library.readPcd])
    await expect(read(file)).rejects.toSatisfy((error) => error instanceof InputError && error.message.includes(file))
})
