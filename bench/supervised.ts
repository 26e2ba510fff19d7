// Processor time of the supervised method: learning at three corpus sizes, and reading in the largest scenes.
import { supervised } from '../src/core/learners/supervised/index.ts'
import { readCorpus } from '../test/corpora/shared.ts'
import { timeLearning, timeReading } from './timing/learning.ts'

const corpus = await readCorpus('train-robots/semeval')
const crowded = corpus.filter(({ scene }) => scene!.objects.length >= 60)
timeLearning(supervised, corpus, (model) => {
  timeReading(model, 'any scene', corpus)
  timeReading(model, '60 blocks or more', crowded)
})
