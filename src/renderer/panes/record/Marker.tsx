import { useRef, useState, type KeyboardEvent, type PointerEvent, type ReactNode } from 'react'
import type { Span } from '../../../core/vision/tracking/take.ts'
import { useKey } from '../../hooks/useKey.ts'
import { clock } from './Gauges.tsx'

/** Seconds for an arrow key, and with Shift. */
const [STEP, LONG_STEP] = [0.1, 1]
/** Seconds. A frame’s time as recorded and as read back can differ in its last digit. */
const ROUNDING = 0.001

export const shareOf = ({ start, end }: Span, time: number): string => `${(100 * (time - start)) / (end - start || 1)}%`

/** The time under the pointer, in a lane that shows this span. */
export function timeAt({ start, end }: Span, lane: Element, { clientX }: PointerEvent): number {
  const { left, width } = lane.getBoundingClientRect()
  return start + (end - start) * Math.min(1, Math.max(0, (clientX - left) / width))
}

interface Props {
  className: string
  label: string
  /** A key that gives it the focus. */
  shortcut?: string
  /** What its lane shows. */
  shown: Span
  /** The time of the take's first frame. */
  origin: number
  /** Where it may go. */
  within: Span
  time: number
  /** At each step of a move. */
  onMove: (time: number) => void
  /** When it is let go somewhere new. */
  onDrop?: (time: number) => void
  onDelete?: () => void
}

/** A moment on the timeline, to drag or to move with the arrow keys. */
export function Marker(props: Props): ReactNode {
  const { className, label, shortcut, shown, origin, within, time, onMove, onDrop, onDelete } = props
  const element = useRef<HTMLSpanElement>(null)
  useKey(shortcut, () => element.current?.focus())
  // It stays where it was let go until its own time changes.
  const [moved, setMoved] = useState<{ from: number; to: number; isHeld: boolean }>()
  const at = moved?.from === time ? moved.to : time
  const isAway = at < shown.start - ROUNDING || at > shown.end + ROUNDING
  const move = (wanted: number): void => {
    const to = Math.min(within.end, Math.max(within.start, wanted))
    if (onDrop) setMoved({ from: time, to, isHeld: true })
    onMove(to)
  }
  const drop = (): void => {
    if (!moved?.isHeld) return
    setMoved({ ...moved, isHeld: false })
    if (moved.to !== time) onDrop?.(moved.to)
  }
  if (moved && moved.from !== time) setMoved(undefined)
  const onKeyDown = (event: KeyboardEvent): void => {
    const step = event.shiftKey ? LONG_STEP : STEP
    if (event.key === 'ArrowLeft' || event.key === 'ArrowRight') move(at + (event.key === 'ArrowLeft' ? -step : step))
    else if (event.key === 'Home' || event.key === 'End') move(event.key === 'Home' ? within.start : within.end)
    else if (event.key === 'Delete' || event.key === 'Backspace') onDelete?.()
    else return
    event.preventDefault()
  }
  return (
    <span
      ref={element}
      className={`marker ${className} ${isAway ? 'away' : ''}`}
      style={{ left: isAway ? 0 : shareOf(shown, at) }}
      role="slider"
      tabIndex={0}
      title={onDelete ? `${label}: drag it, or double-click or press Delete to remove it` : label}
      aria-label={label}
      aria-keyshortcuts={shortcut}
      aria-valuemin={within.start - origin}
      aria-valuemax={within.end - origin}
      aria-valuenow={at - origin}
      aria-valuetext={clock(at - origin)}
      onPointerDown={(event) => {
        event.stopPropagation()
        event.currentTarget.setPointerCapture(event.pointerId)
      }}
      onPointerMove={(event) => {
        if (event.currentTarget.hasPointerCapture(event.pointerId))
          move(timeAt(shown, event.currentTarget.parentElement!, event))
      }}
      onFocus={() => isAway && onMove(at)}
      onPointerUp={drop}
      onDoubleClick={onDelete}
      onKeyDown={onKeyDown}
      onKeyUp={drop}
    />
  )
}
