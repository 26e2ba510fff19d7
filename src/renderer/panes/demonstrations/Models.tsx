import { FolderOpen, Save, Trash2 } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import type { ModelSummary } from '../../../main/api/models.ts'
import { api } from '../../backend/client.ts'
import { attempt } from '../../backend/messages.ts'
import { describeLeftOut, importModel, useModels } from '../../backend/models.ts'
import { choosePath } from '../../backend/paths.ts'
import { Button } from '../../components/Button.tsx'
import { Dialog } from '../../components/Dialog.tsx'
import { counted, dateAndTime } from '../../components/format.ts'

async function saveModel({ id, name, method }: ModelSummary): Promise<string | undefined> {
  const chosen = await choosePath({ kind: 'save', title: `Save “${name}”`, suggestedName: `${method}.model.json` })
  if (!chosen) return undefined
  await api.models.export({ id, ...chosen })
  return `Saved “${name}” to ${chosen.path}.`
}

function factsOf({ seed, sentences, seconds, rulings, sources }: ModelSummary): string {
  const facts = [counted(sentences.used, 'sentence'), `seed ${seed}`]
  if (sources) facts.push(counted(sources.length, 'source'))
  if (seconds !== null) facts.push(`${seconds.toFixed(1)} s`)
  if (rulings.length > 0) facts.push(counted(rulings.length, 'ruling'))
  return facts.join(' · ')
}

function LeftOut({ model }: { model: ModelSummary }): ReactNode {
  const lines = describeLeftOut(model)
  return (
    <ul className="left-out muted small" aria-label="Left out" hidden={lines.length === 0}>
      {lines.map((line) => (
        <li key={line}>{line}</li>
      ))}
    </ul>
  )
}

export function Models(): ReactNode {
  const { models, selected } = useModels()
  const [doomed, setDoomed] = useState<ModelSummary>()
  return (
    <section className="models card panel grow" aria-label="Models">
      <header className="row">
        <h2 className="grow">Models</h2>
        <Button
          look="quiet"
          icon={FolderOpen}
          label="Open a model file"
          shortcut="O"
          onClick={() => attempt(importModel)}
        />
        <Button
          look="quiet"
          icon={Save}
          label="Save the model to a file"
          shortcut="S"
          disabled={!selected}
          onClick={() => selected && attempt(() => saveModel(selected))}
        />
        <Button
          look="quiet"
          icon={Trash2}
          label="Delete the model"
          disabled={!selected}
          onClick={() => setDoomed(selected)}
        />
      </header>
      <ul className="scroll">
        {models.map((model) => (
          <li key={model.id}>
            <button
              type="button"
              className="item"
              aria-current={model.id === selected?.id}
              onClick={() => attempt(() => api.models.select({ id: model.id }))}
            >
              <span className="row">
                <strong className="clipped grow">{model.name}</strong>
                {model.id === selected?.id && <span className="badge">in use</span>}
              </span>
              <span className="muted small">
                {factsOf(model)}
                <br />
                {model.method} · {dateAndTime(model.createdAt)}
              </span>
            </button>
            {model.id === selected?.id && <LeftOut model={model} />}
          </li>
        ))}
        {models.length === 0 && (
          <li className="muted padded">None yet. Press Learn, or open a model file. Concepts and Drive then use it.</li>
        )}
      </ul>
      {doomed && (
        <Dialog
          title={`Delete “${doomed.name}”?`}
          onClose={() => setDoomed(undefined)}
          onSubmit={() => {
            setDoomed(undefined)
            attempt(() => api.models.delete({ id: doomed.id }))
          }}
          actions={
            <Button type="submit" look="danger">
              Delete
            </Button>
          }
        >
          <p>The model and its rulings go for good. The demonstrations stay.</p>
        </Dialog>
      )}
    </section>
  )
}
