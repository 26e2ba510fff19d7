import type { ReactNode } from 'react'
import { MEASURES, type Measure } from '../../../core/evaluation/judge.ts'
import { MEASURE_LABELS } from '../../../core/experiments/labels.ts'

interface Props {
  measures: Measure[]
  value: Measure
  onChoose: (measure: Measure) => void
}

export function MeasureField({ measures, value, onChoose }: Props): ReactNode {
  return (
    <select
      aria-label="Measure"
      title={MEASURES[value]}
      value={value}
      onChange={({ target }) => onChoose(target.value as Measure)}
    >
      {measures.map((measure) => (
        <option key={measure} value={measure}>
          {MEASURE_LABELS[measure]}
        </option>
      ))}
    </select>
  )
}
