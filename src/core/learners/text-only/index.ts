import { InputError } from '../../errors.ts'
import { seededRandom } from '../../random.ts'
import { tokenize } from '../../text/tokenize.ts'
import { MAX_WORDS, type Learner } from '../learner.ts'
import { checkSaved } from '../refusals.ts'
import { chunkTree, trainCascade } from './cascade.ts'
import { clusterWords } from './clusters.ts'
import { leafMaker, rulesOf, savedSchema, TextOnlyModel } from './model.ts'

/** Biemann's word clusters and Ponvert et al.'s cascaded chunker, from raw text alone. */
export const textOnly: Learner = {
  learn(examples, { seed, onProgress }) {
    const all = examples.flatMap(({ sentences }) => sentences.map(({ text }) => tokenize(text).map(({ key }) => key)))
    const sentences = all.filter(({ length }) => length > 0 && length <= MAX_WORDS)
    if (sentences.length === 0) throw new InputError('There is nothing to learn from. Add examples with sentences.')

    onProgress?.(0, 'Clustering words')
    const vocabulary = [...Map.groupBy(sentences.flat(), (word) => word).values()].sort((a, b) => b.length - a.length)
    const numbers = new Map(vocabulary.map(([word], number) => [word, number]))
    const clusters = clusterWords(
      sentences.map((keys) => keys.map((key) => numbers.get(key)!)),
      vocabulary.map(({ length }) => length),
      seededRandom(seed),
    )
    const words = vocabulary.map((uses, at) => ({
      word: uses[0],
      meaning: `cluster-${clusters[at]}`,
      count: uses.length,
    }))

    onProgress?.(0.2, 'Learning chunks')
    const leaves = sentences.map(leafMaker(words))
    const cascade = trainCascade(leaves, words.length)
    const rules = rulesOf(leaves.map((phrases) => chunkTree(cascade, phrases)))
    onProgress?.(1, 'Learning chunks')
    return new TextOnlyModel({
      words,
      cascade,
      rules,
      sentences: { used: sentences.length, skipped: all.length - sentences.length },
    })
  },

  load: (saved) => new TextOnlyModel(checkSaved('text-only', savedSchema, saved)),
}
