import { useQuery } from '@tanstack/react-query'
import { useRef, type ReactNode } from 'react'
import type { QueueQuery } from '../../../main/api/labels.ts'
import { api } from '../../backend/client.ts'
import { DemonstrationList, PAGE_ROWS, RowSummary } from '../../components/DemonstrationList.tsx'
import { Search } from '../../components/Search.tsx'
import { useStore } from '../../hooks/store.ts'
import { useKey } from '../../hooks/useKey.ts'
import { wantedStore } from './preferences.ts'
import type { Queue } from './useQueue.ts'

const FILTERS: Record<Required<QueueQuery>['filter'], string> = {
  all: 'All demonstrations',
  few: 'Too few sentences',
  notMine: 'No sentence of mine',
  mine: 'With a sentence of mine',
  unannotated: 'Not all annotated',
  conflicts: 'With conflicts',
}

function Row({ queue: { ids = [], query, found }, index }: { queue: Queue; index: number }): ReactNode {
  const start = index - (index % PAGE_ROWS)
  const input = { ids: ids.slice(start, start + PAGE_ROWS), search: found }
  const row = useQuery({ queryKey: ['queue rows', input], queryFn: () => api.labels.rows(input) }).data?.[index - start]
  if (row === null) return <p className="muted">In the bin</p>
  return (
    row && (
      <div className={row.conflicts > 0 ? 'disputed' : row.sentences < (query.wanted ?? 0) ? 'lacking' : undefined}>
        <RowSummary row={row} />
      </div>
    )
  )
}

export function QueuePanel({ queue }: { queue: Queue }): ReactNode {
  const { query, ids = [], index } = queue
  const filter = useRef<HTMLSelectElement>(null)
  useKey('Alt+F', () => filter.current?.focus())
  return (
    <section className="browser card panel" aria-label="Queue">
      <header className="stack">
        <div className="row">
          <select
            ref={filter}
            className="grow"
            aria-label="Show"
            aria-keyshortcuts="Alt+F"
            value={query.filter}
            onChange={({ target }) => queue.narrow({ filter: target.value as QueueQuery['filter'] })}
          >
            {Object.entries(FILTERS).map(([value, name]) => (
              <option key={value} value={value}>
                {name}
              </option>
            ))}
          </select>
          <kbd aria-hidden className="muted">
            Alt+F
          </kbd>
        </div>
        <Search label="Search the queue" value={query.search} onSearch={(search) => queue.narrow({ search })} />
      </header>
      <DemonstrationList total={ids.length} chosen={index} onChoose={(to) => queue.goTo(ids[to])}>
        {(at) => <Row queue={queue} index={at} />}
      </DemonstrationList>
      <footer className="row muted small">
        <span className="grow" title="Your place in the queue">
          {index >= 0 && `${(index + 1).toLocaleString('en')} of `}
          <span aria-live="polite">{ids.length.toLocaleString('en')}</span>
          {index < 0 && ' in all'}
        </span>
        <label className="row wanted" title="A dot marks each demonstration with fewer sentences than this">
          Sentences wanted
          <input
            type="number"
            min={0}
            aria-label="Sentences wanted for each"
            value={useStore(wantedStore)}
            onChange={({ target }) => wantedStore.set(target.value)}
          />
        </label>
      </footer>
    </section>
  )
}
