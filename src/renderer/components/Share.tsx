import type { ReactNode } from 'react'
import { percent } from './format.ts'

/** A number from 0 to 1, as a bar and a percentage. */
export function Share({ value }: { value: number }): ReactNode {
  return (
    <span className="share row grow">
      <span className="share-bar">
        <span style={{ width: `${100 * value}%` }} />
      </span>
      <span>{percent(value)}</span>
    </span>
  )
}
