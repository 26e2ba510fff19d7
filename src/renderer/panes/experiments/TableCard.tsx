import { Download } from 'lucide-react'
import type { ReactNode } from 'react'
import {
  intervalOf,
  isNumber,
  type Cell,
  type FailureFilter,
  type Table,
  type TableName,
} from '../../../core/experiments/tables.ts'
import type { TableFormat } from '../../../main/api/experiments.ts'
import { api } from '../../backend/client.ts'
import { attempt } from '../../backend/messages.ts'
import { Button } from '../../components/Button.tsx'
import { LongTable } from '../../components/LongTable.tsx'
import { describeFilter } from './describe-filter.ts'

const FORMATS: [TableFormat, string][] = [
  ['csv', 'CSV'],
  ['tex', 'LaTeX'],
]

async function save(id: string, table: TableName, format: TableFormat): Promise<void> {
  const href = URL.createObjectURL(new Blob([await api.experiments.table({ id, table, format })]))
  Object.assign(document.createElement('a'), { href, download: `${table}.${format}` }).click()
  URL.revokeObjectURL(href)
}

interface Props {
  id: string
  name: TableName
  table: Table
  onOpen: (filter: FailureFilter) => void
}

function CellView({ cell, onOpen }: { cell: Cell } & Pick<Props, 'onOpen'>): ReactNode {
  if (!isNumber(cell)) return cell ?? <span className="muted">–</span>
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
