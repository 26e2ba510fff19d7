import { FolderOutput, Hourglass, Play, Repeat } from 'lucide-react'
import { Activity, useEffect, useRef, useState, type ReactNode } from 'react'
import type { FailureFilter } from '../../../core/experiments/failure-filter.ts'
import type { DamagedRun, ListedExperiment } from '../../../main/api/experiments.ts'
import { api } from '../../backend/client.ts'
import { attempt } from '../../backend/messages.ts'
import { choosePath } from '../../backend/paths.ts'
import { Button } from '../../components/Button.tsx'
import { Empty } from '../../components/Empty.tsx'
import { DeleteRun } from './DeleteRun.tsx'
import { Failures } from './Failures.tsx'
import { Results } from './Results.tsx'
import { start, useReport } from './runs.ts'
import { Unreadable } from './Unreadable.tsx'

async function exportAll(id: string): Promise<string | undefined> {
  const chosen = await choosePath({
    kind: 'save',
    title: 'Name a folder for the tables and figures',
    suggestedName: `results-${id.slice(0, 8)}`,
  })
  if (!chosen) return undefined
  await api.experiments.export({ id, ...chosen })
  return `Wrote every table and figure to ${chosen.path}.`
}

export function Run({ run, onShow }: { run: ListedExperiment; onShow: (id: string) => void }): ReactNode {
  const { id, name, isRunning, finishedTrials, trials } = run
  const { data: report, error } = useReport(run)
  const [filter, setFilter] = useState<FailureFilter>()
  // Coming back from the failures, the keyboard is where it was.
  const opener = useRef<HTMLElement>(null)
  useEffect(() => (filter ? undefined : opener.current?.focus()), [filter])
  function open(opened: FailureFilter): void {
    opener.current = document.activeElement as HTMLElement
    setFilter(opened)
  }
  const isShown = !error && report !== undefined && report.experiment.finishedTrials > 0
  return (
    <section className="card panel grow" aria-label="Experiment">
      {filter && report && <Failures report={report} filter={filter} onFilter={setFilter} />}
      <Activity mode={filter ? 'hidden' : 'visible'}>
        <header className="row">
          <div className="grow">
            <h2 className="clipped">{name}</h2>
            <p className="protocol muted small">{report?.protocol.slice(`${name}: `.length)}</p>
          </div>
          {!isRunning && finishedTrials < trials && (
            <Button icon={Play} look="primary" onClick={() => start(async () => run, onShow)}>
              Resume
            </Button>
          )}
          <Button icon={FolderOutput} shortcut="E" disabled={!isShown} onClick={() => attempt(() => exportAll(id))}>
            Export all
          </Button>
          <Button
            icon={Repeat}
            title="Run it again on the same data, and check that every score is the same"
            disabled={isRunning}
            onClick={() => start(() => api.experiments.repeat({ id }), onShow)}
          >
            Repeat
          </Button>
          <DeleteRun id={id} disabled={isRunning} />
        </header>
        {error ? (
          <Unreadable problem={error.message} />
        ) : isShown ? (
          <Results report={report} onOpen={open} />
        ) : finishedTrials > 0 ? (
          <Empty icon={Hourglass} title="Working out the scores" advice="Their intervals take 2,000 resamples each." />
        ) : (
          <Empty
            icon={Hourglass}
            title="No trial has finished yet"
            advice={isRunning ? 'Scores appear here as the trials finish.' : 'Press Resume to run them.'}
          />
        )}
      </Activity>
    </section>
  )
}

export function DamagedRunView({ run }: { run: DamagedRun }): ReactNode {
  return (
    <section className="card panel grow" aria-label="Experiment">
      <header className="row">
        <h2 className="grow">A damaged run</h2>
        <DeleteRun id={run.id} />
      </header>
      <Unreadable problem={run.problem} />
    </section>
  )
}
