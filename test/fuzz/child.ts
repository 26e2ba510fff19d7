// Runs one target's inputs in the working folder, and prints a line as each starts and as each fails.
import { cpSync, mkdirSync, rmSync, writeFileSync, writeSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { Worker } from 'node:worker_threads'
import { hashText } from '../../src/core/lambda/hash.ts'
import { seededRandom } from '../../src/core/random.ts'
import type { Files, Target } from './target.ts'

/** Longer than any message that helps. */
const LONGEST_MESSAGE = 1000

const { module, name, seed, runs, from, kept } = JSON.parse(process.argv[2])
const report = (event: object) => writeSync(3, `${JSON.stringify(event)}\n`)

const target: Target = await (await import(`./targets/${module}.ts`))[name]()
const inputs: [string, () => Files | Promise<Files>][] = [
  ['sound', () => target.sound],
  ...Object.entries(target.extremes ?? {}),
  ...Array.from({ length: runs }, (_, run): [string, () => Files | Promise<Files>] => [
    `${seed}-${run}`,
    () => target.damage(seededRandom(hashText(`${name} ${seed} ${run}`))),
  ]),
]

const started = new Int32Array(new SharedArrayBuffer(4))
new Worker(join(import.meta.dirname, 'watchdog.ts'), { workerData: started })

for (const [index, [input, make]] of [...inputs.entries()].slice(from)) {
  Atomics.add(started, 0, 1)
  const files = await make()
  for (const [file, content] of Object.entries(files)) {
    mkdirSync(dirname(file), { recursive: true })
    writeFileSync(file, content)
  }
  report({ index, input, files: Object.keys(files) })
  Atomics.add(started, 0, 1)
  try {
    await target.read()
    report({ isRead: true })
  } catch (error) {
    const isClear = error?.name === 'InputError' && error.message.length < LONGEST_MESSAGE
    if (!isClear || input === 'sound') {
      for (const file of Object.keys(files)) cpSync(file, join(kept, input, file))
      report({
        fault: `${error?.name}: ${error?.message}`.slice(0, 200),
        stack: error?.stack?.match(/^ +at .*/gm)?.slice(0, 4),
      })
    }
  }
  for (const file of Object.keys(files)) rmSync(file)
}
report({ seconds: (process.cpuUsage().user + process.cpuUsage().system) / 1e6 })
process.exit(0)
