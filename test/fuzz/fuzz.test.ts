// Every parser gives a valid result or an InputError, within the watchdog's caps, whatever it is given.
// FUZZ_SCALE=20 tries twenty times as many inputs, and FUZZ_SEED=7 tries others.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { cpSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { text } from 'node:stream/consumers'
import { expect, it } from 'vitest'
import { parseLines, scratch } from '../scratch.ts'

const SCALE = Number(process.env.FUZZ_SCALE ?? 1)
const SEED = Number(process.env.FUZZ_SEED ?? 1)
const MINUTE = 60_000

/** For each module of targets/, how many damaged inputs each of its targets gets. */
const RUNS = {
  examples: { exchange: 400, trainRobots: 200, spf: 200, scenes: 8 },
  language: { terms: 1000, grammarFiles: 80, trees: 1000, sentences: 500 },
  models: { envelope: 200, joint: 50, hungarian: 100, supervised: 30, textOnly: 100, ccg: 50, groundedCcg: 40 },
  tables: { delimited: 300, turk: 300, workbook: 200 },
  captures: { pcd: 300, lzf: 500, pictures: 300, calibration: 300, bag: 200, mcap: 200, take: 200 },
  project: { handOver: 100, api: 120, typedCommands: 40 },
}

/** A child that dies is followed by another, from the next input. */
async function fuzz(module: string, name: string, runs: number) {
  const kept = join(tmpdir(), 'groundwork-fuzz', name)
  const faults = new Map<string, string>()
  let [tried, read, seconds] = [0, 0, 0]
  for (let isDone = false; !isDone;) {
    const { folder } = scratch()
    const order = JSON.stringify({ module, name, seed: SEED, runs, from: tried, kept })
    const child = spawn(process.execPath, [join(import.meta.dirname, 'child.ts'), order], {
      cwd: folder,
      stdio: ['ignore', 'ignore', 'pipe', 'pipe'],
    })
    const [[code], errors, events] = await Promise.all([once(child, 'exit'), text(child.stderr), text(child.stdio[3])])
    let last
    for (const event of parseLines(events)) {
      if (event.input) [last, tried] = [event, event.index + 1]
      else if (event.isRead) read++
      else if (event.seconds) seconds += event.seconds
      // One input for each place in the code that fails.
      else faults.set(String(event.stack), [join(kept, last.input), event.fault, ...(event.stack ?? [])].join('\n'))
    }
    isDone = code === 0
    if (isDone) continue
    if (!last) throw new Error(`${name} could not start: ${errors}`)
    for (const file of last.files) cpSync(join(folder, file), join(kept, last.input, file))
    faults.set(last.input, `${join(kept, last.input)}\n${errors.slice(-600)}`)
  }
  return { faults: [...faults.values()], tried, read, seconds }
}

it.for(Object.entries(RUNS).flatMap(([module, runs]) => Object.keys(runs).map((name) => [name, module])))(
  '%s',
  { timeout: 10 * MINUTE * Math.max(1, SCALE) },
  async ([name, module], { annotate }) => {
    const { faults, tried, read, seconds } = await fuzz(module, name, Math.ceil(SCALE * RUNS[module][name]))
    await annotate(`${tried} inputs, ${read} read, ${seconds.toFixed(1)} processor seconds`)
    if (faults.length > 0) expect.fail(faults.join('\n\n'))
  },
)
