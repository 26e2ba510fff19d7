import { describe, expect, it } from 'vitest'
import { judge } from '../../src/core/evaluation/judge.ts'
import { scoresOf } from '../../src/core/evaluation/scores.ts'
import { withBestTags } from '../../src/core/evaluation/tags.ts'
import type { Example } from '../../src/core/example.ts'
import { hungarian } from '../../src/core/learners/hungarian/index.ts'
import type { Model } from '../../src/core/learners/learner.ts'
import { textOnly } from '../../src/core/learners/text-only/index.ts'
import { tokenize } from '../../src/core/text/tokenize.ts'
import { readCorpus, scoreModel } from './shared.ts'

const train = await readCorpus('train-robots/train.jsonl')
const dev = await readCorpus('train-robots/dev.jsonl')

/** Without annotations, and with the words of each sentence changed. */
const reworded = (examples: Example[], change: (text: string) => string) =>
  examples.map((example) => ({
    ...example,
    sentences: example.sentences.map(({ id, text }) => ({ id, text: change(text) })),
  }))

const casesOf = (model: Model) =>
  dev.flatMap((example) =>
    example.sentences.map((sentence) => ({ example, sentence, reading: model.read(sentence.text, example.scene) })),
  )

describe('hungarian on Train Robots', () => {
  const model = hungarian.learn(train, { seed: 1 })
  const scores = scoreModel(model, dev)

  it('tags most words and carries out most commands', () => {
    const { subtreeMatch } = scoresOf(casesOf(model).map((each) => judge(each)))
    console.log('hungarian', { ...scores, subtreeMatch, rules: model.report().rules.length })
    expect(scores.tags).toBeGreaterThan(73)
    expect(scores.object).toBeGreaterThan(87)
    expect(scores.execution).toBeGreaterThan(58)
  })

  it('does not send frequent words to the commonest concept', () => {
    const { words } = model.read('the red cube on corner')
    expect(words!.map(({ tag }) => tag)).toEqual(['function', 'colour', 'shape', 'direction', 'location'])
  })

  it('does as well with made-up words in reverse order', () => {
    const madeUp = new Map<string, string>()
    const rename = (key: string) => madeUp.get(key) ?? madeUp.set(key, `w${madeUp.size}`).get(key)
    const change = (text: string) =>
      tokenize(text)
        .map(({ key }) => rename(key))
        .reverse()
        .join(' ')
    const { execution } = scoreModel(hungarian.learn(reworded(train, change), { seed: 1 }), reworded(dev, change))
    console.log('hungarian, made-up words reversed', { execution })
    expect(execution).toBeGreaterThan(scores.execution - 3)
  })
})

describe('text-only on Train Robots', () => {
  it('finds clusters that follow the tags', () => {
    const model = textOnly.learn(train, { seed: 1 })
    const { tags, subtreeMatch } = scoresOf(withBestTags(casesOf(model)).map((each) => judge(each)))
    console.log('text-only', { tags, subtreeMatch, rules: model.report().rules.length })
    expect(tags).toBeGreaterThan(70)
  })
})

it.each(Object.entries({ hungarian, textOnly }))('%s learns the same model without annotations', (_, learner) => {
  const some = train.slice(0, 100)
  const bare = reworded(some, (text) => text)
  expect(learner.learn(bare, { seed: 1 }).save()).toEqual(learner.learn(some, { seed: 1 }).save())
})
