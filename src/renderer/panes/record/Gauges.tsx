import { TriangleAlert } from 'lucide-react'
import type { ReactNode } from 'react'
import { describeBytes } from '../../../core/labelling/reports.ts'
import type { TakeRow } from '../../../main/api/takes.ts'

const SLOW_RATE = 15
const DROPPED_SHARE = 0.05
/** Seconds: a frame of the Kinect. */
const LONG_LAG = 0.034
const LITTLE_SPACE = 2e9

export function clock(seconds: number): string {
  const tenths = Math.max(0, Math.round(10 * seconds))
  return `${Math.floor(tenths / 600)}:${((tenths % 600) / 10).toFixed(1).padStart(4, '0')}`
}

/** The health of the camera now, or of a take as it was recorded. */
export function Gauges({
  flow: { frames, rate, dropped, lag },
  freeBytes,
}: Pick<TakeRow, 'flow' | 'freeBytes'>): ReactNode {
  const gauges: [string, string, boolean][] = [
    ['Frame rate', rate > 0 ? `${rate.toFixed(0)} Hz` : '–', rate > 0 && rate < SLOW_RATE],
    ['Dropped', dropped.toLocaleString('en'), dropped > DROPPED_SHARE * frames],
    ['Colour lag', lag === null ? 'unknown' : `${(1000 * lag).toFixed(0)} ms`, (lag ?? 0) > LONG_LAG],
    ['Disk free', freeBytes === null ? 'unknown' : describeBytes(freeBytes), (freeBytes ?? Infinity) < LITTLE_SPACE],
  ]
  return (
    <dl className="gauges row">
      {gauges.map(([name, value, isBad]) => (
        <div key={name} className={isBad ? 'doubt' : undefined}>
          <dt className="muted">{name}</dt>
          <dd>
            {isBad && <TriangleAlert role="img" aria-label="Warning:" />}
            {value}
          </dd>
        </div>
      ))}
    </dl>
  )
}
