import { expect, it } from 'vitest'
import { judge } from '../../src/core/evaluation/judge.ts'
import { scoresOf } from '../../src/core/evaluation/scores.ts'
import { pick, seededRandom } from '../../src/core/random.ts'
import { tokenize } from '../../src/core/text/tokenize.ts'
import { readCorpus, scorePredictions } from './shared.ts'

/** Gold answers, spoilt at random in each way that a method can be wrong. */
function spoiltCases(examples) {
  const random = seededRandom(1)
  return examples.flatMap((example) =>
    example.sentences.map((sentence) => {
      const confidence = Math.round(20 * random()) / 20
      if (confidence < 0.1) return { example, sentence, reading: { problem: 'None.' } }
      const isSure = random() < confidence + 0.2
      const [other, said] = isSure
        ? [example, sentence]
        : [pick(random, examples), pick(random, pick(random, examples).sentences)]
      const moves = (random() < 0.5 ? other : example).moves?.map((move) => ({
        ...move,
        to: move.to?.map((value) => value + (isSure ? 0 : 0.03 * random())),
      }))
      const words = tokenize(sentence.text).map(({ text }, at) => ({ text, tag: said.words?.[at]?.tag ?? 'direction' }))
      const reading = {
        confidence,
        moves,
        targets: other.targets,
        words,
        tree: said.tree,
        logicalForm: said.logicalForm,
      }
      return { example, sentence, reading }
    }),
  )
}

it.each(['train-robots/dev.jsonl', 'bisk-blocks/dev.jsonl', 'scalise-blocks/train.jsonl', 'genx/dev.jsonl'])(
  'agrees with the outside scorer on %s',
  async (path) => {
    const examples = await readCorpus(path)
    const cases = spoiltCases(examples)
    const { sentences, ...theirs } = scorePredictions(
      examples,
      cases.map(({ sentence, reading }) => ({ id: sentence.id, ...reading })),
    )
    const ours = scoresOf(cases.map((each) => judge(each)))
    expect(sentences).toBe(cases.length)
    expect(Object.fromEntries(Object.keys(theirs).map((name) => [name, Math.round(10 * ours[name]) / 10]))).toEqual(
      theirs,
    )
  },
)

it('gives every gold tree a whole subtree match with itself', async () => {
  const examples = await readCorpus('train-robots/semeval')
  const judgements = examples.flatMap((example) =>
    example.sentences.map((sentence) => judge({ example, sentence, reading: sentence })),
  )
  expect(scoresOf(judgements)).toMatchObject({ subtreeMatch: 100, exactTree: 100, tags: 100 })
})
