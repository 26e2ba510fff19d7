// Processor time of the supervised method: learning at three corpus sizes, and reading in the largest scenes.
import type { Example } from '../src/core/example.ts'
import { supervised } from '../src/core/learners/supervised/index.ts'
import { predictAll, readCorpus } from '../test/corpora/shared.ts'
import { timed } from './timing/processor.ts'

const commandsIn = (examples: Example[]): number => examples.flatMap(({ sentences }) => sentences).length

const corpus = await readCorpus('train-robots/semeval')
const crowded = corpus.filter(({ scene }) => scene!.objects.length >= 60)
const sizes = [
  () => corpus.filter((_, index) => index % 10 === 0),
  () => corpus,
  () => Array.from({ length: 10 }, () => structuredClone(corpus)).flat(),
]
for (const makeCorpus of sizes) {
  const examples = makeCorpus()
  const { result: model, seconds } = timed(() => supervised.learn(examples, { seed: 1 }))
  console.log(
    `learn ${commandsIn(examples)} commands: ${seconds.toFixed(1)} s, peak ${process.resourceUsage().maxRSS >> 10} MB`,
  )
  if (examples !== corpus) continue
  for (const [name, read] of Object.entries({ 'any scene': corpus, '60 blocks or more': crowded })) {
    const each = (1000 * timed(() => predictAll(model, read)).seconds) / commandsIn(read)
    console.log(`read one of ${commandsIn(read)} commands, ${name}: ${each.toFixed(2)} ms`)
  }
}
