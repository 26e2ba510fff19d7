import { throttled, type OnProgress } from '../main/progress.ts'

const CLEAR_LINE = process.stderr.isTTY ? '\r\x1b[K' : ''

/** A line on standard error, in place of any progress shown there. */
export function say(message: string): void {
  process.stderr.write(`${CLEAR_LINE}${message}\n`)
}

/** One changing line on a terminal; in a log, a line every two seconds. */
export function showProgress(): OnProgress {
  const { isTTY } = process.stderr
  const print: OnProgress = (fraction, stage) =>
    process.stderr.write(`${CLEAR_LINE}${String(Math.floor(100 * fraction)).padStart(3)}% ${stage}${isTTY ? '' : '\n'}`)
  return throttled(print, isTTY ? 100 : 2000)
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`
}
