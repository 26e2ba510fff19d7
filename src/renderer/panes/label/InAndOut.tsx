import {
  Archive,
  ArrowLeftRight,
  Braces,
  FileSpreadsheet,
  Globe,
  Merge,
  Parentheses,
  Send,
  type LucideIcon,
} from 'lucide-react'
import { useId, useState, type ReactNode } from 'react'
import { describeImport, type SentenceImport } from '../../../core/labelling/reports.ts'
import { api, useProject } from '../../backend/client.ts'
import { exportProject } from '../../backend/demonstrations.ts'
import { attempt } from '../../backend/messages.ts'
import { choosePath } from '../../backend/paths.ts'
import { Button } from '../../components/Button.tsx'
import { Dialog } from '../../components/Dialog.tsx'
import { HandOver, TurkBatch } from './HandOut.tsx'
import { ImportPreview } from './ImportPreview.tsx'
import { useAuthor } from './preferences.ts'
import type { Queue } from './useQueue.ts'

type Outcome = Promise<string | undefined>

interface WayProps {
  icon: LucideIcon
  name: string
  about: string
  disabled?: boolean
  onClick: () => void
}

function Way({ icon: Icon, name, about, ...rest }: WayProps): ReactNode {
  const id = useId()
  return (
    <div className="way item">
      <Icon />
      <button type="button" aria-describedby={id} {...rest}>
        {name}
      </button>
      <span id={id} className="muted small">
        {about}
      </span>
    </div>
  )
}

export function InAndOut({ queue, onMerge }: { queue: Queue; onMerge: () => void }): ReactNode {
  const { name, demonstrations } = useProject()
  const author = useAuthor()
  const [open, setOpen] = useState<'ways' | 'hand-over' | 'batch'>()
  const [pending, setPending] = useState<{ path: string; preview: SentenceImport }>()
  const close = (): void => setOpen(undefined)
  const { ids = [] } = queue

  async function preview(): Promise<undefined> {
    const path = (await choosePath({ kind: 'file', title: 'Choose a file of sentences' }))?.path
    if (path) setPending({ path, preview: await api.sharing.importSentences({ author, path, mode: 'preview' }) })
  }
  async function importPreviewed(path: string): Outcome {
    setPending(undefined)
    const report = await api.sharing.importSentences({ author, path, mode: 'usable' })
    queue.refresh()
    return describeImport(report)
  }
  async function backUp(): Outcome {
    const suggestedName = `${name} ${new Date().toLocaleDateString('sv')}`
    const chosen = await choosePath({ kind: 'save', title: 'Name a new folder for the backup', suggestedName })
    return chosen ? api.sharing.backUp({ path: chosen.path }).then(() => `Backed up to ${chosen.path}.`) : undefined
  }

  const doing = (action: () => Outcome | void) => (): void => {
    close()
    attempt(async () => action())
  }
  const exporting = (extension: string): Pick<WayProps, 'disabled' | 'onClick'> => ({
    disabled: demonstrations === 0,
    onClick: doing(() => exportProject(`${name}.${extension}`)),
  })
  return (
    <>
      <Button icon={ArrowLeftRight} shortcut="Alt+I" onClick={() => setOpen('ways')}>
        In and out
      </Button>
      {open === 'ways' && (
        <Dialog title="In and out" onClose={close}>
          <div className="ways">
            <h3>With a colleague</h3>
            <Way
              icon={Send}
              name="Hand over…"
              about="The queue, or a part of it, as one file."
              disabled={ids.length === 0}
              onClick={() => setOpen('hand-over')}
            />
            <Way icon={Merge} name="Merge…" about="Take in a file that was handed over." onClick={doing(onMerge)} />
            <h3>Sentences from elsewhere</h3>
            <Way
              icon={FileSpreadsheet}
              name="Import sentences…"
              about="CSV, TSV, XLSX or Mechanical Turk’s results, with a preview."
              disabled={demonstrations === 0}
              onClick={doing(preview)}
            />
            <Way
              icon={Globe}
              name="Write a batch…"
              about="Pictures, input file and template for Mechanical Turk."
              disabled={ids.length === 0}
              onClick={() => setOpen('batch')}
            />
            <h3>The whole project</h3>
            <Way icon={Archive} name="Back up…" about="A copy that opens as a project." onClick={doing(backUp)} />
            <Way icon={Braces} name="Exchange file…" about="Scenes, moves and sentences." {...exporting('jsonl')} />
            <Way icon={FileSpreadsheet} name="CSV…" about="A row for each sentence." {...exporting('csv')} />
            <Way icon={Parentheses} name="SPF…" about="The sentences with logical forms." {...exporting('ccg')} />
          </div>
        </Dialog>
      )}
      {open === 'hand-over' && <HandOver ids={ids} onClose={close} />}
      {open === 'batch' && <TurkBatch ids={ids} onClose={close} />}
      {pending && (
        <ImportPreview
          preview={pending.preview}
          onImport={() => attempt(() => importPreviewed(pending.path))}
          onClose={() => setPending(undefined)}
        />
      )}
    </>
  )
}
