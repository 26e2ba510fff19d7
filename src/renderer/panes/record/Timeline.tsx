import { memo, useState, type CSSProperties, type PointerEvent, type ReactNode } from 'react'
import { colourName } from '../../../core/scene/names.ts'
import { segmentsOf } from '../../../core/vision/tracking/examples.ts'
import type { Corrections, ProcessedTake, Span } from '../../../core/vision/tracking/take.ts'
import { overlap, spanOf } from '../../../core/vision/tracking/track.ts'
import type { TakeDetail } from '../../../main/api/takes.ts'
import { cssColour } from '../../meaning/colours.ts'
import { clock } from './Gauges.tsx'
import { Marker, shareOf, timeAt } from './Marker.tsx'

/** Seconds: no segment can be made shorter by dragging. */
const SHORTEST = 0.1
/** Seconds that the lanes show at once. With more, a move would be too narrow to see. */
const LONGEST_SHOWN = 40

interface Props {
  take: TakeDetail
  time: number
  chosen: string[]
  onSeek: (time: number) => void
  onChoose: (object: string) => void
  onCorrect: (change: Corrections) => void
}

/** The part of the take that the lanes show. It moves only when `time` leaves it. */
function useShownSpan({ start, end }: Span, time: number): Span {
  const around = (): Span => {
    const from = Math.max(start, Math.min(time - LONGEST_SHOWN / 4, end - LONGEST_SHOWN))
    return { start: from, end: Math.min(end, from + LONGEST_SHOWN) }
  }
  const [shown, show] = useState(around)
  if ((time < shown.start || time > shown.end) && around().start !== shown.start) show(around())
  return shown
}

function placed(shown: Span, span: Span): CSSProperties {
  if (shown.end === shown.start) return { inset: '2px 0' }
  const [start, end] = [Math.max(span.start, shown.start), Math.min(span.end, shown.end)]
  return { left: shareOf(shown, start), width: shareOf(shown, shown.start + Math.max(0, end - start)) }
}

const inView = <Item extends Span>(shown: Span, spans: Item[]): Item[] =>
  spans.filter((span) => shown.end === shown.start || overlap(shown, span))

/** When an object is in the scene, and what is done to it. Playing does not draw it again. */
const Deeds = memo(function Deeds(props: { shown: Span; seen: ProcessedTake; object: string }): ReactNode {
  const { shown, seen, object } = props
  const life = spanOf(seen.objects.find(({ id }) => id === object)!.track)
  return (
    <>
      <span className="life" style={{ ...placed(shown, life), top: '50%' }} />
      {inView(shown, seen.actions)
        .filter((deed) => deed.object === object)
        .map((deed, index) => (
          <span key={index} className={`deed ${deed.action}`} style={placed(shown, deed)} title={deed.action}>
            {deed.action}
          </span>
        ))}
    </>
  )
})

function Segments({ take, seen, shown, onSeek, onCorrect }: Props & { seen: ProcessedTake; shown: Span }): ReactNode {
  const { start, end, cuts } = seen
  const between = (from: number, to: number): Span => ({ start: from + SHORTEST, end: to - SHORTEST })
  const common = { shown, origin: take.start, onMove: onSeek }
  return (
    <>
      {inView(shown, segmentsOf(seen)).map((segment) => {
        const clip = take.clips.find((one) => !one.isOutdated && one.start === segment.start)
        return (
          <span key={segment.start} className={`segment ${clip ? 'kept' : ''}`} style={placed(shown, segment)}>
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

interface LaneProps extends Pick<Props, 'time' | 'onSeek'> {
  shown: Span
  children: ReactNode
}

function Lane({ shown, time, onSeek, children }: LaneProps): ReactNode {
  const scrub = (event: PointerEvent<HTMLElement>): void => {
    if (event.type === 'pointerdown') event.currentTarget.setPointerCapture(event.pointerId)
    if (event.currentTarget.hasPointerCapture(event.pointerId)) onSeek(timeAt(shown, event.currentTarget, event))
  }
  return (
    <div className="lane" onPointerDown={scrub} onPointerMove={scrub}>
      {children}
      <span className="now" style={{ left: shareOf(shown, time) }} />
    </div>
  )
}

export function Timeline(props: Props): ReactNode {
  const { take, time, chosen, onSeek, onChoose } = props
  const { seen } = take
  const shown = useShownSpan(take, time)
  const lane = { shown, time, onSeek }
  const isPart = take.end - take.start > LONGEST_SHOWN
  const handled = new Set(seen?.actions.map(({ object }) => object))
  return (
    <div className="timeline scroll small" role="group" aria-label="Timeline">
      <div className="timeline-head">
        <span className="muted row">
          Time <kbd aria-hidden>G</kbd>
        </span>
        <Lane {...lane} shown={take}>
          {isPart && <span className="segment" style={placed(take, shown)} />}
          <Marker
            className="playhead"
            label="Time"
            shortcut="G"
            shown={take}
            origin={take.start}
            within={take}
            time={time}
            onMove={onSeek}
          />
          <span className="length muted">
            {isPart && `Shown below: ${clock(shown.start - take.start)} to ${clock(shown.end - take.start)} of `}
            {clock(take.end - take.start)}
          </span>
        </Lane>
        <span className="muted">Demonstrations</span>
        <Lane {...lane}>
          {seen ? <Segments {...props} seen={seen} shown={shown} /> : <span className="muted">Not processed yet</span>}
        </Lane>
      </div>
      {seen?.gripper && (
        <div>
          <span className="muted">Gripper</span>
          <Lane {...lane}>
            {inView(shown, seen.gripper.closed).map((span) => (
              <span key={span.start} className="deed approach" style={placed(shown, span)}>
                closed
              </span>
            ))}
          </Lane>
        </div>
      )}
      {seen?.objects
        .toSorted((a, b) => Number(handled.has(b.id)) - Number(handled.has(a.id)))
        .map(({ id, rgb }) => (
          <div key={id}>
            <button
              type="button"
              className="item row"
              data-object={id}
              aria-pressed={chosen.includes(id)}
              onClick={() => onChoose(id)}
            >
              {rgb && <span className="track-colour" style={{ background: cssColour(rgb) }} />}
              {id} {rgb && colourName(rgb)}
            </button>
            <Lane {...lane}>
              <Deeds shown={shown} seen={seen} object={id} />
            </Lane>
          </div>
        ))}
    </div>
  )
}
