import { FlaskConical, Plus } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import type { DamagedRun, ListedExperiment } from '../../../main/api/experiments.ts'
import { useProject } from '../../backend/client.ts'
import { Button } from '../../components/Button.tsx'
import { Empty } from '../../components/Empty.tsx'
import { dateAndTime } from '../../components/format.ts'
import './experiments.css'
import { NewExperiment } from './NewExperiment.tsx'
import { DamagedRunView, Run } from './Run.tsx'
import { useRuns } from './runs.ts'

function RunSummary({ run }: { run: ListedExperiment | DamagedRun }): ReactNode {
  if ('problem' in run) return <span className="muted">A damaged run, {dateAndTime(run.createdAt)}</span>
  const { name, settings, finishedTrials, trials, isRunning, repeatOf, createdAt } = run
  const state = isRunning
    ? `${finishedTrials} of ${trials}`
    : finishedTrials < trials
      ? 'unfinished'
      : repeatOf && 'repeat'
  return (
    <>
      <span className="row">
        <strong className="clipped grow">{name}</strong>
        {state && <span className="badge">{state}</span>}
      </span>
      <span className="muted small">
        {settings.methods.join(', ')}
        <br />
        {dateAndTime(createdAt)}
      </span>
    </>
  )
}

export default function ExperimentsPane(): ReactNode {
  const hasData = useProject().sentences > 0
  const runs = useRuns()
  const [chosenId, choose] = useState<string>()
  const [isDesigning, setDesigning] = useState(false)
  if (!runs) return null
  const chosen = runs.find(({ id }) => id === chosenId) ?? runs[0]
  const newButton = (
    <Button
      icon={Plus}
      look="primary"
      shortcut="N"
      disabled={!hasData}
      title={hasData ? undefined : 'Import sentences in Demonstrations first'}
      onClick={() => setDesigning(true)}
    >
      New experiment
    </Button>
  )
  return (
    <>
      {runs.length === 0 ? (
        <section className="card grow">
          <Empty
            icon={FlaskConical}
            title="No experiments yet"
            advice={
              hasData
                ? "Compare methods on the same folds, by a paper's protocol or your own. Then open any score to see the sentences that failed."
                : 'An experiment compares methods on the same folds. Import sentences in Demonstrations first.'
            }
          >
            {newButton}
          </Empty>
        </section>
      ) : (
        <>
          <section className="runs card panel" aria-label="Runs">
            <header className="stack">{newButton}</header>
            <ul className="scroll">
              {runs.map((run) => (
                <li key={run.id}>
                  <button type="button" className="item" aria-current={run === chosen} onClick={() => choose(run.id)}>
                    <RunSummary run={run} />
                  </button>
                </li>
              ))}
            </ul>
          </section>
          {'problem' in chosen ? <DamagedRunView run={chosen} /> : <Run key={chosen.id} run={chosen} onShow={choose} />}
        </>
      )}
      {isDesigning && <NewExperiment onClose={() => setDesigning(false)} onShow={choose} />}
    </>
  )
}
