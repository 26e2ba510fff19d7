import { FileText } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import type { WordRuling } from '../../../core/learners/learner.ts'
import type { ModelSummary, SeedFile } from '../../../main/api/models.ts'
import { api, useIsRunning } from '../../backend/client.ts'
import { attempt } from '../../backend/messages.ts'
import { learn } from '../../backend/models.ts'
import { Button } from '../../components/Button.tsx'
import { Dialog } from '../../components/Dialog.tsx'
import { SeedFileList } from '../../components/SeedFileList.tsx'

interface Props {
  /** A ccg model whose files, sources and seed to start from. */
  model?: ModelSummary
  rulings?: WordRuling[]
}

/** Learns a ccg model from the user's seed lexicons, ontology and types. */
export function SeedFiles({ model, rulings }: Props): ReactNode {
  const isLearning = useIsRunning('learn')
  const [files, setFiles] = useState<SeedFile[]>()
  const open = async (): Promise<void> => setFiles(model ? await api.models.seedFiles({ id: model.id }) : [])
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
            learn({ method: 'ccg', seed: model?.seed, sources: model?.sources, rulings, files })
          }}
          actions={
            <Button type="submit" look="primary">
              Learn
            </Button>
          }
        >
          <p className="muted">Files in SPF’s formats. Each kind is optional, and the new model keeps a copy.</p>
          <SeedFileList files={files} onChange={setFiles} />
        </Dialog>
      )}
    </>
  )
}
