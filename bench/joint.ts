// Processor time of the joint learner: learning at three corpus sizes, reading, and learning one more demonstration.
import type { Example } from '../src/core/example.ts'
import { joint } from '../src/core/learners/joint/index.ts'
import { predictAll, readCorpus } from '../test/corpora/shared.ts'
import { timed } from './timing/processor.ts'

const commandsIn = (examples: Example[]): number => examples.flatMap(({ sentences }) => sentences).length

const corpus = await readCorpus('train-robots/semeval')
const sizes = [
  () => corpus.filter((_, index) => index % 10 === 0),
  () => corpus,
  () => Array.from({ length: 10 }, () => structuredClone(corpus)).flat(),
]
for (const makeCorpus of sizes) {
  const examples = makeCorpus()
  const { result: model, seconds } = timed(() => joint.learn(examples, { seed: 1 }))
  const peak = process.resourceUsage().maxRSS >> 10
  console.log(`learn ${commandsIn(examples)} commands: ${seconds.toFixed(1)} s, peak ${peak} MB`)
  if (examples !== corpus) continue

  // Each command has a copy of its scene, so that it pays for taking the scene in.
  const apart = corpus.flatMap((example) =>
    example.sentences.map((sentence) => ({ ...structuredClone(example), sentences: [sentence] })),
  )
  const crowded = structuredClone(apart.filter(({ scene }) => scene!.objects.length >= 110))
  for (const [name, read] of Object.entries({ 'any scene': apart, '110 blocks or more': crowded })) {
    const each = (1000 * timed(() => predictAll(model, read)).seconds) / read.length
    console.log(`read one of ${read.length} commands, ${name}: ${each.toFixed(2)} ms`)
  }
  console.log(`learn one more demonstration: ${timed(() => model.update!(corpus.slice(0, 1))).seconds.toFixed(2)} s`)
}
