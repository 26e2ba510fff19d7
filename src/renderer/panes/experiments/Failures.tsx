import { keepPreviousData, useQuery } from '@tanstack/react-query'
import { ArrowLeft, ChevronLeft, ChevronRight, CircleCheck } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import type { FailureFilter } from '../../../core/experiments/tables.ts'
import { api } from '../../backend/client.ts'
import { Button } from '../../components/Button.tsx'
import { Empty } from '../../components/Empty.tsx'
import { counted, percent } from '../../components/format.ts'
import { describeFilter } from './describe-filter.ts'
import { FailureView } from './FailureView.tsx'

const PAGE_ROWS = 50

const keepInView = (item: HTMLElement | null): void => void item?.scrollIntoView({ block: 'nearest' })

/** Holds one page of the failures at a time. */
export function Failures({ id, filter, onBack }: { id: string; filter: FailureFilter; onBack: () => void }): ReactNode {
  const [chosen, choose] = useState(0)
  const wanted = chosen - (chosen % PAGE_ROWS)
  const { data: page } = useQuery({
    queryKey: ['failures', id, filter, wanted],
    queryFn: async () => ({
      offset: wanted,
      ...(await api.experiments.failures({ id, ...filter, offset: wanted, limit: PAGE_ROWS })),
    }),
    placeholderData: keepPreviousData,
    // Trials may have finished since this list was last open.
    gcTime: 0,
  })
  const { total = 0, rows = [], offset = 0 } = page ?? {}
  const row = rows[chosen - offset]
  return (
    <>
      <header className="row">
        <Button icon={ArrowLeft} shortcut="B" onClick={onBack}>
          Results
        </Button>
        <h2 className="clipped">What failed: {describeFilter(filter)}</h2>
        <span className="grow" />
        {page && <span className="muted">{counted(total, 'sentence')}</span>}
        <Button shortcut="K" disabled={chosen === 0} onClick={() => choose(chosen - 1)}>
          Previous
        </Button>
        <Button shortcut="J" disabled={chosen + 1 >= total} onClick={() => choose(chosen + 1)}>
          Next
        </Button>
      </header>
      {page && total === 0 && (
        <Empty icon={CircleCheck} title="Nothing failed" advice="No sentence lost credit on this measure." />
      )}
      {total > 0 && (
        <div className="failures grow">
          <div className="failure-list panel">
            <ul className="scroll grow" aria-label="Failed sentences">
              {rows.map(({ key, text, reason, confidence }, index) => (
                <li key={key} ref={key === row?.key ? keepInView : undefined}>
                  <button
                    type="button"
                    className="item"
                    aria-current={key === row?.key}
                    onClick={() => choose(offset + index)}
                  >
                    <p dir="auto">{text}</p>
                    <p className="row muted small">
                      <span className="clipped grow">{reason}</span>
                      {confidence !== null && (
                        <span className="badge" title="Confidence">
                          {percent(confidence)}
                        </span>
                      )}
                    </p>
                  </button>
                </li>
              ))}
            </ul>
            <footer className="row muted small">
              <span className="grow" role="status">
                {offset + 1} to {offset + rows.length}, most confident first
              </span>
              <Button
                look="quiet"
                icon={ChevronLeft}
                label="Previous page"
                disabled={wanted === 0}
                onClick={() => choose(wanted - PAGE_ROWS)}
              />
              <Button
                look="quiet"
                icon={ChevronRight}
                label="Next page"
                disabled={wanted + PAGE_ROWS >= total}
                onClick={() => choose(wanted + PAGE_ROWS)}
              />
            </footer>
          </div>
          <FailureView id={id} failureKey={row?.key} measure={filter.measure} />
        </div>
      )}
    </>
  )
}
