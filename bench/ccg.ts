// Training and reading with the CCG parser. SPF is not run: its figures are the ones stated for it on a like machine.
import { readFileSync } from 'node:fs'
import type { Example } from '../src/core/example.ts'
import { ccg } from '../src/core/learners/ccg/index.ts'
import type { LearnOptions, SourceText } from '../src/core/learners/learner.ts'
import { dataPath, predictAll, readCorpus } from '../test/corpora/shared.ts'
import { timed } from './timing/processor.ts'

const SPF = { seconds: 1100, megabytes: 2200 }

function measure(name: string, examples: Example[], grammar?: LearnOptions['grammar']): number {
  const { result: model, seconds } = timed(() => ccg.learn(examples, { seed: 1, grammar }))
  const { result: readings, seconds: reading } = timed(() => predictAll(model, examples))
  const each = ((1000 * reading) / readings.length).toFixed(2)
  console.log(`${name}, ${readings.length} sentences: learned in ${seconds.toFixed(2)} s, read in ${each} ms each`)
  return seconds
}

const file = (name: string): SourceText => ({ name, text: readFileSync(dataPath('geoquery', name), 'utf8') })
const folds = await Promise.all(Array.from({ length: 10 }, (_, at) => readCorpus(`geoquery/fold${at}.ccg`)))

console.log('All times are processor seconds.')
const seconds = measure('GeoQuery', folds.flat(), {
  types: file('geo.types'),
  ontologies: ['geo.consts.ont', 'geo.preds.ont'].map(file),
  lexicons: ['seed.lex', 'np-list.lex'].map(file),
})
const megabytes = process.resourceUsage().maxRSS / 1024
console.log(
  `  ${(SPF.seconds / seconds).toFixed(0)} times as fast as SPF's stated ${SPF.seconds} s, in ${megabytes.toFixed(0)} MB` +
    ` against its stated ${SPF.megabytes}. SPF was not run here.`,
)

const gre3d = await readCorpus('gre3d/relational.ccg')
for (const size of [25, 150, gre3d.length]) measure('gre3d', gre3d.slice(0, size))
measure('genx', await readCorpus('genx/train.jsonl'))
