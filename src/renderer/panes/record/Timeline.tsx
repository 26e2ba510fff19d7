import { memo, type CSSProperties, type PointerEvent, type ReactNode } from 'react'
import { segmentsOf } from '../../../core/vision/tracking/examples.ts'
import type { Corrections, ProcessedTake, Span } from '../../../core/vision/tracking/take.ts'
import { spanOf } from '../../../core/vision/tracking/track.ts'
import type { TakeDetail } from '../../../main/api/takes.ts'
import { colourName } from '../../../core/scene/names.ts'
import { cssColour } from '../../meaning/colours.ts'
import { clock } from './Gauges.tsx'
import { Marker, shareOf, timeAt } from './Marker.tsx'

/** Seconds: no segment can be made shorter by dragging. */
const SHORTEST = 0.1

interface Props {
  take: TakeDetail
  time: number
  chosen: string[]
  onSeek: (time: number) => void
  onChoose: (object: string) => void
  onCorrect: (change: Corrections) => void
}

const placed = (whole: Span, { start, end }: Span): CSSProperties =>
  whole.end > whole.start
    ? { left: shareOf(whole, start), width: shareOf(whole, whole.start + end - start) }
    : { inset: '2px 0' }

/** When an object is in the scene, and what is done to it. A long take has thousands of these, so they are drawn once. */
const Deeds = memo(function Deeds({
  take,
  seen,
  object,
}: {
  take: TakeDetail
  seen: ProcessedTake
  object: string
}): ReactNode {
  return (
    <>
      <span
        className="life"
        style={{ ...placed(take, spanOf(seen.objects.find(({ id }) => id === object)!.track)), top: '50%' }}
      />
      {seen.actions
        .filter((deed) => deed.object === object)
        .map((deed, index) => (
          <span
            key={index}
            className={`deed ${deed.action}`}
            style={placed(take, deed)}
            title={`${deed.action}, at ${clock(deed.start - take.start)}`}
          >
            {deed.action}
          </span>
        ))}
    </>
  )
})

function Segments({ take, seen, onSeek, onCorrect }: Props & { seen: ProcessedTake }): ReactNode {
  const { start, end, cuts } = seen
  const between = (from: number, to: number): Span => ({ start: from + SHORTEST, end: to - SHORTEST })
  const common = { whole: take, onMove: onSeek }
  return (
    <>
      {segmentsOf(seen).map((segment, index) => {
        const clip = take.clips.find((one) => !one.isOutdated && one.start === segment.start)
        return (
          <span key={index} className={`segment ${clip ? 'kept' : ''}`} style={placed(take, segment)}>
            {clip?.name ?? (take.isDiscarded ? '' : 'nothing moves')}
          </span>
        )
      })}
      {take.end > take.start && (
        <>
          <Marker
            {...common}
            className="trim"
            label="Start"
            time={start}
            within={{ start: take.start, end: end - SHORTEST }}
            onDrop={(to) => onCorrect({ trim: { start: to, end } })}
          />
          {cuts.map((cut, index) => (
            <Marker
              key={index}
              {...common}
              className="cut"
              label={`Cut ${index + 1}`}
              time={cut}
              within={between(cuts[index - 1] ?? start, cuts[index + 1] ?? end)}
              onDrop={(to) => onCorrect({ cuts: cuts.with(index, to) })}
              onDelete={() => onCorrect({ cuts: cuts.toSpliced(index, 1) })}
            />
          ))}
          <Marker
            {...common}
            className="trim"
            label="End"
            time={end}
            within={{ start: start + SHORTEST, end: take.end }}
            onDrop={(to) => onCorrect({ trim: { start, end: to } })}
          />
        </>
      )}
    </>
  )
}

export function Timeline(props: Props): ReactNode {
  const { take, time, chosen, onSeek, onChoose } = props
  const { seen } = take
  const scrub = (event: PointerEvent<HTMLElement>): void => {
    if (event.type === 'pointerdown') event.currentTarget.setPointerCapture(event.pointerId)
    if (event.currentTarget.hasPointerCapture(event.pointerId)) onSeek(timeAt(take, event.currentTarget, event))
  }
  const lane = { className: 'lane', onPointerDown: scrub, onPointerMove: scrub }
  const isHandled = ({ id }: { id: string }): number => Number(seen?.actions.some(({ object }) => object === id))
  return (
    <div
      className="timeline scroll small"
      role="group"
      aria-label="Timeline"
      style={{ '--now': shareOf(take, time) } as CSSProperties}
    >
      <div className="timeline-head">
        <span className="muted">Time</span>
        <div {...lane}>
          <Marker className="playhead" label="Time" whole={take} within={take} time={time} onMove={onSeek} />
          <span className="length muted">{clock(take.end - take.start)}</span>
        </div>
        <span className="muted">Demonstrations</span>
        <div {...lane}>
          {seen ? <Segments {...props} seen={seen} /> : <span className="muted">Not processed yet</span>}
        </div>
      </div>
      {seen?.gripper && (
        <div>
          <span className="muted">Gripper</span>
          <div {...lane}>
            {seen.gripper.closed.map((span) => (
              <span key={span.start} className="deed approach" style={placed(take, span)}>
                closed
              </span>
            ))}
          </div>
        </div>
      )}
      {seen?.objects
        .toSorted((a, b) => isHandled(b) - isHandled(a))
        .map(({ id, rgb }) => (
          <div key={id}>
            <button type="button" className="item row" aria-pressed={chosen.includes(id)} onClick={() => onChoose(id)}>
              {rgb && <span className="track-colour" style={{ background: cssColour(rgb) }} />}
              {id} {rgb && colourName(rgb)}
            </button>
            <div {...lane}>
              <Deeds take={take} seen={seen} object={id} />
            </div>
          </div>
        ))}
    </div>
  )
}
