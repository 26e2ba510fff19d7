import { useVirtualizer } from '@tanstack/react-virtual'
import { useEffect, useId, useRef, type ComponentProps, type KeyboardEvent, type ReactNode } from 'react'
import type { DemonstrationRow } from '../../../main/api/demonstrations.ts'
import { useDemonstrations } from '../../backend/demonstrations.ts'
import { counted } from '../../components/format.ts'

const PAGE_ROWS = 100
const ROW_HEIGHT = 72

const STEPS = new Map([
  ['ArrowDown', 1],
  ['ArrowUp', -1],
  ['PageDown', 10],
  ['PageUp', -10],
  ['End', Infinity],
  ['Home', -Infinity],
])

/** Rows of one page share one request. */
export function useRow(search: string, index: number): { row?: DemonstrationRow; total?: number } {
  const page = useDemonstrations({ search, offset: index - (index % PAGE_ROWS), limit: PAGE_ROWS })
  return { row: page?.rows[index % PAGE_ROWS], total: page?.total }
}

function Row({ search, index, ...rest }: { search: string; index: number } & ComponentProps<'li'>): ReactNode {
  const { row } = useRow(search, index)
  return (
    <li className="item" role="option" aria-posinset={index + 1} {...rest}>
      {row && (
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
      )}
    </li>
  )
}

interface Props {
  search: string
  total: number
  chosen: number
  onChoose: (index: number) => void
}

/** Draws, and asks for, only the rows in view. */
export function List({ search, total, chosen, onChoose }: Props): ReactNode {
  const scroller = useRef<HTMLDivElement>(null)
  const id = useId()
  // oxlint-disable-next-line react/incompatible-library -- a caution for the React Compiler, which is not in use
  const rows = useVirtualizer({
    count: total,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 4,
  })
  useEffect(() => rows.scrollToIndex(chosen), [rows, chosen, search])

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
      aria-label="Demonstrations"
      aria-activedescendant={total > 0 ? id + chosen : undefined}
      tabIndex={0}
      onKeyDown={step}
    >
      <ul role="presentation" style={{ height: rows.getTotalSize() }}>
        {rows.getVirtualItems().map(({ index, start, size }) => (
          <Row
            key={index}
            id={id + index}
            search={search}
            index={index}
            aria-selected={index === chosen}
            aria-setsize={total}
            style={{ top: start, height: size }}
            onClick={() => onChoose(index)}
          />
        ))}
      </ul>
    </div>
  )
}
