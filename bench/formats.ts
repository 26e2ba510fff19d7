// Reading an exchange file, against the least that any reader must do: decode it and parse each line.
import { mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { sampleExamples } from '../src/core/simulator/sample.ts'
import { exampleLine } from '../src/formats/exchange.ts'
import { readExamples } from '../src/formats/index.ts'
import { processorSeconds, timed } from './timing/processor.ts'

const folder = mkdtempSync(join(tmpdir(), 'groundwork-bench-'))
const sample = sampleExamples(1)
for (const copies of [1, 10, 50]) {
  const path = join(folder, `${copies}.jsonl`)
  const examples = Array.from({ length: copies }, (_, copy) =>
    sample.map((each) => ({ ...each, id: `${copy}-${each.id}` })),
  )
  writeFileSync(path, examples.flat().map(exampleLine).join('\n'))
  const start = processorSeconds()
  await readExamples(path)
  const ours = processorSeconds() - start
  const { seconds: bare } = timed(() =>
    readFileSync(path, 'utf8')
      .split('\n')
      .map((line) => JSON.parse(line)),
  )
  const megabytes = (statSync(path).size / 1e6).toFixed(1)
  console.log(`${megabytes} MB: ${(1000 * ours).toFixed(0)} ms, ${(ours / bare).toFixed(1)} times JSON.parse alone`)
}
rmSync(folder, { recursive: true })
