import { z } from 'zod'
import { median } from '../../core/vision/vectors.ts'
import type { SensedFrame } from '../../formats/recordings/recording.ts'

export const flowSchema = z.object({
  frames: z.number(),
  seconds: z.number(),
  /** Frames a second. */
  rate: z.number(),
  dropped: z.number(),
  /** The mean gap between colour and depth, in seconds. Null where the source does not tell. */
  lag: z.number().nullable(),
})
export type Flow = z.infer<typeof flowSchema>

export function describeLength({ seconds, frames }: Flow): string {
  return `${seconds.toFixed(1)} s (${frames} frame${frames === 1 ? '' : 's'})`
}

const RECENT = 31
/** A frame that is only late comes within so many periods. */
const LATE = 1.75

/** Measures a stream of frames, in constant memory. */
export class Meter {
  readonly #intervals: number[] = []
  #first = 0
  #last = 0
  #frames = 0
  #dropped = 0
  #lag: number | null = null

  add({ time, lag, skipped = 0 }: Pick<SensedFrame, 'time' | 'lag' | 'skipped'>): void {
    if (lag !== undefined) this.#lag = (this.#lag ?? 0) + Math.abs(lag)
    if (this.#frames++ === 0) this.#first = time
    else {
      // Frames lost before they reached us show only as a gap.
      const periods = (time - this.#last) / median(this.#intervals)
      this.#dropped += Math.max(skipped, periods > LATE && this.#intervals.length > 2 ? Math.round(periods) - 1 : 0)
      if (time > this.#last && this.#intervals.push(time - this.#last) > RECENT) this.#intervals.shift()
    }
    this.#last = time
  }

  /** Over all the frames. */
  get flow(): Flow {
    const [frames, seconds] = [this.#frames, this.#last - this.#first]
    const rate = seconds > 0 ? (frames - 1) / seconds : 0
    return { frames, seconds, rate, dropped: this.#dropped, lag: this.#lag && this.#lag / frames }
  }

  get recentRate(): number {
    return this.#intervals.length / this.#intervals.reduce((sum, interval) => sum + interval, 0) || 0
  }
}
