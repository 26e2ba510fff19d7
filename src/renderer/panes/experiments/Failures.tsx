import { keepPreviousData, useQuery } from '@tanstack/react-query'
import { ArrowLeft, ChevronLeft, ChevronRight, CircleCheck, SearchX } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import type { Measure } from '../../../core/evaluation/judge.ts'
import { describeFilter, type FailureFilter } from '../../../core/experiments/failure-filter.ts'
import type { Report } from '../../../main/api/experiments.ts'
import { api } from '../../backend/client.ts'
import { Button } from '../../components/Button.tsx'
import { Empty } from '../../components/Empty.tsx'
import { counted, percent } from '../../components/format.ts'
import { Search } from '../../components/Search.tsx'
import { FailureView } from './FailureView.tsx'
import { MeasureField } from './MeasureField.tsx'

const PAGE_ROWS = 50

const keepInView = (item: HTMLElement | null): void => void item?.scrollIntoView({ block: 'nearest' })

const takeFocus = (heading: HTMLElement | null): void => heading?.focus()

interface Props {
  report: Report
  filter: FailureFilter
  /** With no filter, goes back to the results. */
  onFilter: (filter?: FailureFilter) => void
}

/** Another method or measure, at the same training size. */
function FilterFields({ report: { variants }, filter: { variant, size, measure }, onFilter }: Props): ReactNode {
  const measuresOf = (name: string): Measure[] =>
    Object.keys(
      variants.find((each) => each.name === name)?.bySize.find((each) => each.size === size)?.scores ?? {},
    ) as Measure[]
  function chooseVariant(name: string): void {
    const measures = measuresOf(name)
    onFilter({ variant: name, size, measure: measures.includes(measure) ? measure : measures[0] })
  }
  return (
    <>
      <select aria-label="Method" value={variant} onChange={({ target }) => chooseVariant(target.value)}>
        {variants.map(({ name }) => measuresOf(name).length > 0 && <option key={name}>{name}</option>)}
      </select>
      <MeasureField
        measures={measuresOf(variant)}
        value={measure}
        onChoose={(chosen) => onFilter({ variant, size, measure: chosen })}
      />
    </>
  )
}

/** Holds one page of the failures at a time. */
export function Failures({ report, filter, onFilter }: Props): ReactNode {
  const { id } = report.experiment
  const [chosen, choose] = useState(0)
  const [search, setSearch] = useState('')
  const wanted = chosen - (chosen % PAGE_ROWS)
  const { data: page } = useQuery({
    queryKey: ['failures', id, filter, search, wanted],
    queryFn: async () => ({
      offset: wanted,
      ...(await api.experiments.failures({ id, ...filter, search, offset: wanted, limit: PAGE_ROWS })),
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
        <Button icon={ArrowLeft} shortcut="B" onClick={() => onFilter()}>
          Results
        </Button>
        <h2 ref={takeFocus} className="failed clipped grow" tabIndex={-1}>
          What failed: {describeFilter(filter)}
        </h2>
        <FilterFields
          report={report}
          filter={filter}
          onFilter={(other) => {
            onFilter(other)
            choose(0)
          }}
        />
        <Button shortcut="K" disabled={chosen === 0} onClick={() => choose(chosen - 1)}>
          Previous
        </Button>
        <Button shortcut="J" disabled={chosen + 1 >= total} onClick={() => choose(chosen + 1)}>
          Next
        </Button>
      </header>
      <div className="failures grow">
        <div className="failure-list panel">
          <header className="stack">
            <Search
              label="Find a sentence by its words or id"
              value={search}
              onSearch={(text) => {
                setSearch(text)
                choose(0)
              }}
            />
          </header>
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
              {total > rows.length
                ? `${offset + 1} to ${offset + rows.length} of ${total.toLocaleString('en')}`
                : page && counted(total, 'sentence')}
              {total > 1 && typeof rows[0]?.confidence === 'number' && ', most confident first'}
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
        {total > 0 && <FailureView id={id} failureKey={row?.key} measure={filter.measure} />}
        {page &&
          total === 0 &&
          (search ? (
            <Empty
              icon={SearchX}
              title="No failure matches"
              advice="That sentence lost no credit here, or was not among those tested."
            />
          ) : (
            <Empty icon={CircleCheck} title="Nothing failed" advice="No sentence lost credit on this measure." />
          ))}
      </div>
    </>
  )
}
