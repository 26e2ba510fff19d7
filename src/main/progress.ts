/** `fraction` rises from 0 to 1 over the whole job. */
export type OnProgress = (fraction: number, stage: string) => void

/** Passes on at most one report in each interval, since a learner may give thousands a second. */
export function throttled(onProgress: OnProgress, intervalMs: number): OnProgress {
  let last = -Infinity
  return (fraction, stage) => {
    const now = performance.now()
    if (now - last < intervalMs) return
    last = now
    onProgress(fraction, stage)
  }
}
