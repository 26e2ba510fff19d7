import { Download } from 'lucide-react'
import type { ReactNode } from 'react'
import { MEASURE_NAMES, MEASURES } from '../../../core/evaluation/judge.ts'
import { MEASURE_LABELS } from '../../../core/experiments/labels.ts'
import { describeFilter, type FailureFilter } from '../../../core/experiments/failure-filter.ts'
import { intervalOf, isNumber, type Cell, type Table, type TableName } from '../../../core/experiments/tables.ts'
import type { TableFormat } from '../../../main/api/experiments.ts'
import { api } from '../../backend/client.ts'
import { attempt } from '../../backend/messages.ts'
import { Button } from '../../components/Button.tsx'
import { LongTable } from '../../components/LongTable.tsx'
import { download } from './download.ts'

const DEFINITIONS = new Map(MEASURE_NAMES.map((measure) => [MEASURE_LABELS[measure], MEASURES[measure]]))

const FORMATS: [TableFormat, string][] = [
  ['csv', 'CSV'],
  ['tex', 'LaTeX'],
]

async function save(id: string, table: TableName, format: TableFormat): Promise<void> {
  download(`${table}.${format}`, await api.experiments.table({ id, table, format }))
}

interface Props {
  id: string
  name: TableName
  table: Table
  onOpen: (filter: FailureFilter) => void
}

function CellView({ cell, onOpen }: { cell: Cell } & Pick<Props, 'onOpen'>): ReactNode {
  if (cell === null)
    return (
      <span className="muted" title="This method cannot give it">
        –
      </span>
    )
  if (!isNumber(cell)) return <span title={DEFINITIONS.get(cell)}>{cell}</span>
  const { text, failures } = cell
  return (
    <>
      {failures ? (
        <button
          type="button"
          className="score"
          title={`Show what failed: ${describeFilter(failures)}`}
          onClick={() => onOpen(failures)}
        >
          {text}
        </button>
      ) : (
        text
      )}{' '}
      <span className="muted small">{intervalOf(cell)}</span>
    </>
  )
}

export function TableCard({ id, name, table: { title, headings, rows }, onOpen }: Props): ReactNode {
  return (
    <section className="result-table">
      <div className="row">
        <strong className="grow">{title}</strong>
        {FORMATS.map(([format, label]) => (
          <Button key={format} look="quiet" icon={Download} onClick={() => attempt(() => save(id, name, format))}>
            {label}
          </Button>
        ))}
      </div>
      <LongTable label={title} headings={headings} items={rows}>
        {(cells) =>
          cells.map((cell, column) => (
            <td key={column}>
              <CellView cell={cell} onOpen={onOpen} />
            </td>
          ))
        }
      </LongTable>
    </section>
  )
}
