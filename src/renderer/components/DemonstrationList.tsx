import { useVirtualizer } from '@tanstack/react-virtual'
import { useEffect, useId, useRef, type KeyboardEvent, type ReactNode } from 'react'
import type { DemonstrationRow } from '../../main/api/demonstrations.ts'
import './demonstration-list.css'
import { counted } from './format.ts'

/** The rows of one page share one request. */
export const PAGE_ROWS = 100
const ROW_HEIGHT = 72

const STEPS = new Map([
  ['ArrowDown', 1],
  ['ArrowUp', -1],
  ['PageDown', 10],
  ['PageUp', -10],
  ['End', Infinity],
  ['Home', -Infinity],
])

export function RowSummary({ row }: { row: DemonstrationRow }): ReactNode {
  return (
    <>
      <p className="two-lines" dir="auto">
        {row.text ?? <span className="muted">No sentence</span>}
      </p>
      <p className="row muted small">
        <span className="clipped grow">
          {row.name} · {counted(row.sentences, 'sentence')}
        </span>
        {row.generated && <span className="badge">generated</span>}
      </p>
    </>
  )
}

interface Props {
  label?: string
  rowHeight?: number
  total: number
  /** -1 for none. */
  chosen: number
  onChoose: (index: number) => void
  /** The content of a row. */
  children: (index: number) => ReactNode
}

/** Draws, and asks for, only the rows in view. */
export function DemonstrationList({
  label = 'Demonstrations',
  rowHeight = ROW_HEIGHT,
  total,
  chosen,
  onChoose,
  children,
}: Props): ReactNode {
  const scroller = useRef<HTMLDivElement>(null)
  const id = useId()
  // oxlint-disable-next-line react/incompatible-library -- a caution for the React Compiler, which is not in use
  const rows = useVirtualizer({
    count: total,
    getScrollElement: () => scroller.current,
    estimateSize: () => rowHeight,
    overscan: 4,
  })
  useEffect(() => (chosen < 0 ? undefined : rows.scrollToIndex(chosen)), [rows, chosen, total])

  const drawn = rows.getVirtualItems()
  const isChosenDrawn = drawn.some(({ index }) => index === chosen)

  const step = (event: KeyboardEvent): void => {
    const by = STEPS.get(event.key)
    if (!by) return
    event.preventDefault()
    onChoose(Math.max(0, Math.min(total - 1, chosen + by)))
  }

  return (
    <div
      ref={scroller}
      className="rows scroll grow"
      role="listbox"
      aria-label={label}
      aria-activedescendant={isChosenDrawn ? id + chosen : undefined}
      tabIndex={0}
      onKeyDown={step}
    >
      <ul role="presentation" style={{ height: rows.getTotalSize() }}>
        {drawn.map(({ index, start, size }) => (
          <li
            key={index}
            id={id + index}
            className="item"
            role="option"
            aria-posinset={index + 1}
            aria-selected={index === chosen}
            aria-setsize={total}
            style={{ top: start, height: size }}
            onClick={() => onChoose(index)}
          >
            {children(index)}
          </li>
        ))}
      </ul>
    </div>
  )
}
