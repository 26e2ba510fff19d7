import type { Example } from '../../src/core/example.ts'
import type { Learner, Model } from '../../src/core/learners/learner.ts'
import { predictAll } from '../../test/corpora/shared.ts'
import { timed } from './processor.ts'

const commandsIn = (examples: Example[]): number => examples.flatMap(({ sentences }) => sentences).length

/** Times learning from a tenth of the corpus, all of it, and ten copies. `onModel` gets the model of all of it. */
export function timeLearning(learner: Learner, corpus: Example[], onModel: (model: Model) => void): void {
  const sizes = [
    () => corpus.filter((_, index) => index % 10 === 0),
    () => corpus,
    () => Array.from({ length: 10 }, () => structuredClone(corpus)).flat(),
  ]
  for (const makeCorpus of sizes) {
    const examples = makeCorpus()
    const { result: model, seconds } = timed(() => learner.learn(examples, { seed: 1 }))
    const peak = process.resourceUsage().maxRSS >> 10
    console.log(`learn ${commandsIn(examples)} commands: ${seconds.toFixed(1)} s, peak ${peak} MB`)
    if (examples === corpus) onModel(model)
  }
}

export function timeReading(model: Model, scenes: string, examples: Example[]): void {
  const each = (1000 * timed(() => predictAll(model, examples)).seconds) / commandsIn(examples)
  console.log(`read one of ${commandsIn(examples)} commands, ${scenes}: ${each.toFixed(2)} ms`)
}
