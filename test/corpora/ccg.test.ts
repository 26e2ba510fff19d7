import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { ccg } from '../../src/core/learners/ccg/index.ts'
import { seededRandom, shuffled } from '../../src/core/random.ts'
import { dataPath, predictAll, readCorpus, scoreModel, scorePredictions } from './shared.ts'

const file = (name) => ({ name, text: readFileSync(dataPath('geoquery', name), 'utf8') })

function formF1(splits, grammar?) {
  const predictions = splits.flatMap(({ train, test }) => predictAll(ccg.learn(train, { seed: 1, grammar }), test))
  const gold = splits.flatMap(({ test }) => test)
  return scorePredictions(gold, predictions).formF1
}

test("GeoQuery, over its ten folds, with SPF's seed files", async () => {
  const folds = await Promise.all(Array.from({ length: 10 }, (_, at) => readCorpus(`geoquery/fold${at}.ccg`)))
  const splits = folds.map((test) => ({ test, train: folds.filter((fold) => fold !== test).flat() }))
  const score = formF1(splits, {
    types: file('geo.types'),
    ontologies: ['geo.consts.ont', 'geo.preds.ont'].map(file),
    lexicons: ['seed.lex', 'np-list.lex'].map(file),
  })
  console.log(`GeoQuery formF1 ${score}`)
  expect(score).toBeGreaterThanOrEqual(85)
})

test('gre3d, over ten folds, gets no worse as the training set grows', async () => {
  const examples = await readCorpus('gre3d/relational.ccg')
  const folds = Array.from({ length: 10 }, (_, fold) =>
    Object.groupBy(examples, (_, at) => (at % 10 === fold ? 'test' : 'train')),
  )
  const curve = [25, 75, 150, 300, Infinity].map((size) =>
    formF1(folds.map(({ train, test }) => ({ test, train: shuffled(seededRandom(1), train).slice(0, size) }))),
  )
  console.log(`gre3d formF1 ${curve.join(', ')}`)
  expect(curve).toEqual(curve.toSorted((a, b) => a - b))
  expect(curve.at(-1)).toBeGreaterThanOrEqual(93)
})

test('genx dev, with no ontology or seed file', async () => {
  const model = ccg.learn(await readCorpus('genx/train.jsonl'), { seed: 1 })
  const score = scoreModel(model, await readCorpus('genx/dev.jsonl')).formF1
  console.log(`genx formF1 ${score}`)
  expect(score).toBeGreaterThanOrEqual(70)
})
