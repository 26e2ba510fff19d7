import { setTimeout } from 'node:timers/promises'
import { now } from '../../capture/source.ts'

/** Asks at 100 Hz, and gives whether `isDone` held within so many seconds. */
export async function until(seconds: number, isDone: () => boolean): Promise<boolean> {
  const start = now()
  for (let due = start; !isDone();) {
    if (now() - start > seconds) return false
    due = Math.max(due + 0.01, now())
    await setTimeout(Math.max(1, 1000 * (due - now())))
  }
  return true
}
