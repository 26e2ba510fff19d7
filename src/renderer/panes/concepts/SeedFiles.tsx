import { FileText, Plus, X } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import type { WordRuling } from '../../../core/learners/learner.ts'
import type { ModelSummary, SeedFile } from '../../../main/api/models.ts'
import { api, useIsRunning } from '../../backend/client.ts'
import { attempt } from '../../backend/messages.ts'
import { learn } from '../../backend/models.ts'
import { choosePath } from '../../backend/paths.ts'
import { Button } from '../../components/Button.tsx'
import { Dialog } from '../../components/Dialog.tsx'

const KINDS = { lexicons: 'lexicon', ontologies: 'ontology', types: 'types' } as const

interface Props {
  /** A ccg model whose files and seed to start from. */
  model?: ModelSummary
  rulings?: WordRuling[]
}

/** Learns a ccg model from the user's seed lexicons, ontology and types. */
export function SeedFiles({ model, rulings }: Props): ReactNode {
  const isLearning = useIsRunning('learn')
  const [files, setFiles] = useState<SeedFile[]>()
  const open = async (): Promise<void> => setFiles(model ? await api.models.seedFiles({ id: model.id }) : [])
  const add = async (kind: SeedFile['kind']): Promise<void> => {
    const chosen = await choosePath({ kind: 'file', title: `Choose the ${KINDS[kind]} file` })
    // There is only one type hierarchy.
    const stays = (file: SeedFile): boolean => kind !== 'types' || file.kind !== kind
    if (chosen) setFiles((all = []) => [...all.filter(stays), { kind, name: chosen.path }])
  }
  return (
    <>
      <Button icon={FileText} disabled={isLearning} onClick={() => attempt(open)}>
        Seed lexicon
      </Button>
      {files && (
        <Dialog
          title="Learn ccg from a seed lexicon"
          onClose={() => setFiles(undefined)}
          onSubmit={() => {
            setFiles(undefined)
            learn({ method: 'ccg', seed: model?.seed, rulings, files })
          }}
          actions={
            <Button type="submit" look="primary">
              Learn
            </Button>
          }
        >
          <p className="muted">Files in SPF’s formats. Each kind is optional, and the new model keeps a copy.</p>
          <ul className="stack" aria-label="Files">
            {files.map(({ kind, name }, at) => (
              <li key={at} className="row">
                <span className="badge">{KINDS[kind]}</span>
                <span className="clipped grow" title={name}>
                  {name}
                </span>
                <Button
                  look="quiet"
                  icon={X}
                  label={`Remove ${name}`}
                  onClick={() => setFiles(files.toSpliced(at, 1))}
                />
              </li>
            ))}
            {files.length === 0 && <li className="muted">None yet.</li>}
          </ul>
          <div className="row">
            {Object.entries(KINDS).map(([kind, noun]) => (
              <Button key={kind} icon={Plus} onClick={() => attempt(() => add(kind as SeedFile['kind']))}>
                Add {noun}
              </Button>
            ))}
          </div>
        </Dialog>
      )}
    </>
  )
}
