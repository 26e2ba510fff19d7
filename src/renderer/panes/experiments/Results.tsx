import { useMemo, useState, type ReactNode } from 'react'
import type { Measure } from '../../../core/evaluation/judge.ts'
import {
  comparisonFigures,
  confusionFigures,
  precisionRecallFigures,
  sizeFigures,
} from '../../../core/experiments/figures.ts'
import { MEASURE_LABELS } from '../../../core/experiments/labels.ts'
import { measuresIn } from '../../../core/experiments/results.ts'
import type { FailureFilter } from '../../../core/experiments/failure-filter.ts'
import { TABLES, type TableName } from '../../../core/experiments/tables.ts'
import type { ResultFigure } from '../../../core/experiments/figure-style.ts'
import type { Report } from '../../../main/api/experiments.ts'
import { Notice } from '../../components/Notice.tsx'
import { Tabs } from '../../components/Tabs.tsx'
import { FigureCard } from './FigureCard.tsx'
import { MeasureField } from './MeasureField.tsx'
import { TableCard } from './TableCard.tsx'

interface View {
  name: string
  table: TableName
  figures?: (report: Report, measure: Measure) => ResultFigure[]
  /** Shows one measure at a time. */
  isByMeasure?: boolean
}

const VIEWS: View[] = [
  { name: 'Scores', table: 'scores', figures: precisionRecallFigures },
  { name: 'Training size', table: 'sizes', figures: sizeFigures, isByMeasure: true },
  { name: 'Side by side', table: 'comparisons', figures: comparisonFigures, isByMeasure: true },
  { name: 'Confusion', table: 'confusion', figures: ({ variants }) => variants.flatMap(confusionFigures) },
  { name: 'V-measure', table: 'concepts' },
  { name: 'Trials', table: 'trials' },
]

function Remarks({ report: { repetition, refusals, faults, notes } }: { report: Report }): ReactNode {
  return (
    <>
      {repetition && <Notice tone={repetition.isExact ? 'good' : 'bad'}>{repetition.text}</Notice>}
      {faults.length > 0 && <Notice tone="bad">{faults.join('\n')}</Notice>}
      {refusals.map(({ method, reason }) => (
        <Notice key={method} tone="doubt">
          {method} could not learn from this data. {reason}
        </Notice>
      ))}
      {notes.length > 0 && (
        <Notice tone="plain">
          <p className="small">{notes.join('\n')}</p>
        </Notice>
      )}
    </>
  )
}

interface Props {
  report: Report
  onOpen: (filter: FailureFilter) => void
}

function Figures({ view, report, measure, onOpen }: Props & { view: View; measure: Measure }): ReactNode {
  const figures = useMemo(() => view.figures?.(report, measure) ?? [], [view, report, measure])
  if (figures.length === 0) return null
  return (
    <div className="result-figures">
      {figures.map((figure) => (
        <FigureCard key={figure.name} id={report.experiment.id} figure={figure} onOpen={onOpen} />
      ))}
    </div>
  )
}

export function Results({ report, onOpen }: Props): ReactNode {
  const { id, finishedTrials, trials, settings } = report.experiment
  // With one method, the curve is what the run is for.
  const opening = settings.methods.length === 1 && settings.sizes.length > 0 ? 'Training size' : 'Scores'
  const [viewName, setViewName] = useState(opening)
  const [chosenMeasure, setMeasure] = useState<Measure>()
  const views = VIEWS.filter(({ table }, index) => index === 0 || TABLES[table](report).rows.length > 0)
  const view = views.find(({ name }) => name === viewName) ?? views[0]
  const measures = measuresIn(report)
  const measure = chosenMeasure ?? measures[0]
  const table = TABLES[view.table](report)
  const rows =
    view.table === 'comparisons' ? table.rows.filter(([label]) => label === MEASURE_LABELS[measure]) : table.rows
  const drawn = <Figures view={view} report={report} measure={measure} onOpen={onOpen} />
  return (
    <>
      <div className="views row">
        <Tabs label="Results" tabs={views} chosen={view.name} onChoose={setViewName} />
        <p className="hint muted small grow clipped">
          {view.figures && 'Choose a score or a point to see what failed.'}
        </p>
        {view.isByMeasure && <MeasureField measures={measures} value={measure} onChoose={setMeasure} />}
      </div>
      <div key={view.name} className="results scroll grow stack loose" role="tabpanel" aria-label={view.name}>
        {view === views[0] || view.name === opening ? (
          <Remarks report={report} />
        ) : (
          finishedTrials < trials && <Notice tone="plain">{report.notes[0]}</Notice>
        )}
        {view !== views[0] && drawn}
        {rows.length > 0 && <TableCard id={id} name={view.table} table={{ ...table, rows }} onOpen={onOpen} />}
        {view === views[0] && drawn}
      </div>
    </>
  )
}
