import { GraduationCap } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import type { MethodName } from '../../../core/learners/methods.ts'
import type { Source } from '../../../main/api/experiments.ts'
import { useIsRunning, useProject } from '../../backend/client.ts'
import { learn } from '../../backend/models.ts'
import { Button } from '../../components/Button.tsx'
import { Dialog } from '../../components/Dialog.tsx'
import { SeedField, seedIn } from '../../components/SeedField.tsx'
import { SourceChoices, useSources } from '../../components/SourceChoices.tsx'
import { useMethods } from '../../components/useMethods.ts'

/** Undefined stands for the whole project, with whatever is added to it later. */
type Chosen = Source[] | undefined

function SourcesDialog({ first, onDone }: { first: Chosen; onDone: (chosen: Chosen) => void }): ReactNode {
  const sources = useSources() ?? []
  const [ticked, tick] = useState(first?.map(({ id }) => id))
  const ids = ticked ?? sources.map(({ id }) => id)
  const chosen = sources.filter(({ id }) => ids.includes(id))
  return (
    <Dialog
      title="What to learn from"
      onClose={() => onDone(first)}
      onSubmit={() => onDone(chosen.length < sources.length ? chosen : undefined)}
      actions={
        <Button type="submit" look="primary" disabled={chosen.length === 0}>
          Choose
        </Button>
      }
    >
      <p className="muted">Each imported corpus and each recording session is a source.</p>
      <SourceChoices sources={sources} chosen={ids} onChoose={tick} />
    </Dialog>
  )
}

export function LearnForm(): ReactNode {
  const { sentences } = useProject()
  const isLearning = useIsRunning('learn')
  const methods = useMethods()
  const [method, setMethod] = useState<MethodName>('joint')
  const [sources, setSources] = useState<Chosen>()
  const [isChoosing, setChoosing] = useState(false)
  const from = sources?.map(({ name }) => name).join(', ') ?? 'the whole project'
  return (
    <>
      <form
        className="card padded stack"
        aria-label="Learn"
        onSubmit={(event) => {
          event.preventDefault()
          learn({ method, seed: seedIn(new FormData(event.currentTarget)), sources: sources?.map(({ id }) => id) })
        }}
      >
        <h2>Learn</h2>
        <select aria-label="Method" value={method} onChange={(event) => setMethod(event.target.value as MethodName)}>
          {methods.map(({ name }) => (
            <option key={name}>{name}</option>
          ))}
        </select>
        <p className="method-summary muted small">{methods.find(({ name }) => name === method)?.summary}</p>
        <div className="row">
          <p className="clipped grow" title={from}>
            <span className="muted">From</span> {from}
          </p>
          <Button disabled={sentences === 0} onClick={() => setChoosing(true)}>
            Sources…
          </Button>
        </div>
        <div className="row">
          <SeedField />
          <span className="grow" />
          <Button
            type="submit"
            look="primary"
            icon={GraduationCap}
            shortcut="L"
            disabled={isLearning || sentences === 0}
          >
            Learn
          </Button>
        </div>
      </form>
      {isChoosing && (
        <SourcesDialog
          first={sources}
          onDone={(chosen) => {
            setSources(chosen)
            setChoosing(false)
          }}
        />
      )}
    </>
  )
}
