import { useState, type ReactNode } from 'react'
import { Button } from './Button.tsx'

const STEP = 100

interface Props<Item> {
  label: string
  headings: ReactNode[]
  items: Item[]
  /** The cells of an item's row. */
  children: (item: Item) => ReactNode
}

/** A table that draws its rows a hundred at a time. */
export function LongTable<Item>({ label, headings, items, children }: Props<Item>): ReactNode {
  const [limit, setLimit] = useState(STEP)
  return (
    <div className="scroll grow" tabIndex={0}>
      <table aria-label={label}>
        <thead>
          <tr>
            {headings.map((heading, column) => (
              <th key={column} scope="col">
                {heading}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {items.slice(0, limit).map((item, row) => (
            <tr key={row}>{children(item)}</tr>
          ))}
        </tbody>
      </table>
      {items.length === 0 && <p className="padded muted">Nothing matches.</p>}
      {items.length > limit && (
        <p className="padded">
          <Button onClick={() => setLimit(limit + STEP)}>
            Show more of the {(items.length - limit).toLocaleString('en')} left
          </Button>
        </p>
      )}
    </div>
  )
}
