import { Hourglass, Play, Repeat, Trash2 } from 'lucide-react'
import { Activity, useState, type ReactNode } from 'react'
import type { FailureFilter } from '../../../core/experiments/tables.ts'
import type { ListedExperiment } from '../../../main/api/experiments.ts'
import { api } from '../../backend/client.ts'
import { attempt } from '../../backend/messages.ts'
import { Button } from '../../components/Button.tsx'
import { Dialog } from '../../components/Dialog.tsx'
import { Empty } from '../../components/Empty.tsx'
import { Failures } from './Failures.tsx'
import { Results } from './Results.tsx'
import { refreshRuns, start, useReport } from './runs.ts'

export function Run({ run, onShow }: { run: ListedExperiment; onShow: (id: string) => void }): ReactNode {
  const { id, name, isRunning, finishedTrials, trials } = run
  const report = useReport(run)
  const [filter, setFilter] = useState<FailureFilter>()
  const [isDeleting, setDeleting] = useState(false)
  return (
    <section className="card panel grow" aria-label="Experiment">
      {filter && <Failures id={id} filter={filter} onBack={() => setFilter(undefined)} />}
      <Activity mode={filter ? 'hidden' : 'visible'}>
        <header className="row">
          <div className="grow">
            <h2 className="clipped">{name}</h2>
            <p className="protocol muted small">{report?.protocol}</p>
          </div>
          {!isRunning && finishedTrials < trials && (
            <Button icon={Play} look="primary" onClick={() => start(async () => run, onShow)}>
              Resume
            </Button>
          )}
          <Button
            icon={Repeat}
            disabled={isRunning}
            onClick={() => start(() => api.experiments.repeat({ id }), onShow)}
          >
            Repeat
          </Button>
          <Button
            look="quiet"
            icon={Trash2}
            label="Delete the run"
            disabled={isRunning}
            onClick={() => setDeleting(true)}
          />
        </header>
        {report && report.experiment.finishedTrials > 0 && <Results report={report} onOpen={setFilter} />}
        {finishedTrials === 0 && (
          <Empty
            icon={Hourglass}
            title="No trial has finished yet"
            advice={isRunning ? 'Scores appear here as the trials finish.' : 'Press Resume to run them.'}
          />
        )}
      </Activity>
      {isDeleting && (
        <Dialog
          title="Delete this run?"
          onClose={() => setDeleting(false)}
          onSubmit={() => {
            setDeleting(false)
            attempt(() => api.experiments.delete({ id }).then(refreshRuns))
          }}
          actions={
            <Button type="submit" look="danger">
              Delete
            </Button>
          }
        >
          <p>Its scores and its copy of the data go for good. The demonstrations stay.</p>
        </Dialog>
      )}
    </section>
  )
}
