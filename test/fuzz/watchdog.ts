// A thread that ends its process when one input costs too much, even if the reader never yields.
import { writeSync } from 'node:fs'
import { workerData as started } from 'node:worker_threads'

/** Processor time does not grow with the machine's load. The clock only catches a reader that waits for ever. */
const [PROCESSOR_SECONDS, CLOCK_SECONDS] = [30, 600]
const MEMORY_BYTES = 2e9

const processorSeconds = () => (process.cpuUsage().user + process.cpuUsage().system) / 1e6

function end(reason: string) {
  writeSync(2, reason)
  process.kill(process.pid, 'SIGKILL')
}

let watched = { input: -1, processor: 0, clock: 0 }
setInterval(() => {
  const now = { input: Atomics.load(started, 0), processor: processorSeconds(), clock: performance.now() / 1000 }
  if (now.input !== watched.input) watched = now
  if (now.processor - watched.processor > PROCESSOR_SECONDS) end('It took too long.')
  if (now.clock - watched.clock > CLOCK_SECONDS) end('It never finished.')
  if (process.memoryUsage.rss() > MEMORY_BYTES) end('It took too much memory.')
}, 50)
