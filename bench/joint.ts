// Processor time of the joint learner: learning at three corpus sizes, reading, and learning one more demonstration.
import { joint } from '../src/core/learners/joint/index.ts'
import { readCorpus } from '../test/corpora/shared.ts'
import { timeLearning, timeReading } from './timing/learning.ts'
import { timed } from './timing/processor.ts'

const corpus = await readCorpus('train-robots/semeval')
timeLearning(joint, corpus, (model) => {
  // Each command has a copy of its scene, so that it pays for taking the scene in.
  const apart = corpus.flatMap((example) =>
    example.sentences.map((sentence) => ({ ...structuredClone(example), sentences: [sentence] })),
  )
  const crowded = structuredClone(apart.filter(({ scene }) => scene!.objects.length >= 110))
  timeReading(model, 'any scene', apart)
  timeReading(model, '110 blocks or more', crowded)
  console.log(`learn one more demonstration: ${timed(() => model.update!(corpus.slice(0, 1))).seconds.toFixed(2)} s`)
})
