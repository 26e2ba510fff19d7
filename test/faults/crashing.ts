// Loaded into every thread of the product. CRASH_WHEN names a file; once that exists, a thread that it names dies.
import { existsSync, readFileSync, rmSync } from 'node:fs'
import { isMainThread, workerData } from 'node:worker_threads'

const trigger = process.env.CRASH_WHEN!
const order = () => (existsSync(trigger) ? JSON.parse(readFileSync(trigger, 'utf8')) : {})

function die(how: string) {
  rmSync(trigger)
  if (how === 'exits') process.exit(1)
  if (how === 'throws') throw new Error('a fault in a driver')
  for (const hoard = []; ;) hoard.push(Array(10_000).fill(0.5))
}

if (!isMainThread && workerData?.project) setInterval(() => order().thread === 'camera' && die(order().how), 10)
else if (!isMainThread) {
  // A busy thread runs no timer. This one dies as it stores the sentence "fatal", in the midst of its transaction.
  const { stringify } = JSON
  JSON.stringify = ((value, ...rest) => {
    if (value?.text === 'fatal' && order().thread === 'worker') die(order().how)
    return stringify(value, ...rest)
  }) as typeof stringify
}
