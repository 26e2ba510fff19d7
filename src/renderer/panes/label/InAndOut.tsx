import { ArrowLeftRight } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import {
  describeConflict,
  describeImport,
  describeMerge,
  type SentenceImport,
} from '../../../core/labelling/reports.ts'
import { api, useProject } from '../../backend/client.ts'
import { exportProject } from '../../backend/demonstrations.ts'
import { attempt, messageStore } from '../../backend/messages.ts'
import { choosePath } from '../../backend/paths.ts'
import { Button } from '../../components/Button.tsx'
import { Dialog } from '../../components/Dialog.tsx'
import { counted } from '../../components/format.ts'
import { ImportPreview } from './ImportPreview.tsx'
import { useAuthor } from './preferences.ts'
import type { Queue } from './useQueue.ts'

type Outcome = Promise<string | undefined>

function Way({ about, children }: { about: ReactNode; children: ReactNode }): ReactNode {
  return (
    <div className="row">
      <div className="muted small grow stack">{about}</div>
      {children}
    </div>
  )
}

export function InAndOut({ queue }: { queue: Queue }): ReactNode {
  const { name } = useProject()
  const author = useAuthor()
  const [isOpen, setOpen] = useState(false)
  const [recordings, setRecordings] = useState(true)
  const [address, setAddress] = useState('')
  const [pending, setPending] = useState<{ path: string; preview: SentenceImport }>()
  const inQueue = `the ${counted(queue.ids?.length ?? 0, 'demonstration')} in the queue`
  const save = (title: string, suggestedName: string): ReturnType<typeof choosePath> =>
    choosePath({ kind: 'save', title, suggestedName })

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
  async function merge(): Outcome {
    const chosen = await choosePath({ kind: 'file', title: 'Choose a hand-over file' })
    if (!chosen) return undefined
    const report = await api.sharing.merge({ author, path: chosen.path })
    const { conflicts } = report
    if (conflicts.some(({ ours, theirs }) => ours && theirs)) queue.narrow({ filter: 'conflicts', search: '' })
    queue.refresh()
    if (conflicts.length === 0) return describeMerge(report)
    // In this tone it stays until it is dismissed.
    messageStore.set({ tone: 'bad', text: [describeMerge(report), ...conflicts.map(describeConflict)].join('\n') })
    return undefined
  }
  async function handOver(): Outcome {
    const chosen = await save('Save the hand-over file', `${name}.handover`)
    const written = chosen && (await api.sharing.handOver({ ...chosen, queue: queue.query, recordings }))
    return written ? `Wrote ${counted(written.demonstrations, 'demonstration')} to ${chosen.path}.` : undefined
  }
  async function writeBatch(): Outcome {
    const chosen = await save('Name a new folder for the batch', `${name} batch`)
    const written = chosen && (await api.sharing.turkBatch({ path: chosen.path, queue: queue.query, address }))
    return written ? `Wrote ${counted(written.tasks, 'task')} to ${chosen.path}.` : undefined
  }
  async function backUp(): Outcome {
    const chosen = await save('Name a new folder for the backup', `${name} ${new Date().toLocaleDateString('sv')}`)
    return chosen ? api.sharing.backUp({ path: chosen.path }).then(() => `Backed up to ${chosen.path}.`) : undefined
  }

  const button = (label: string, action: () => Outcome, disabled = false): ReactNode => (
    <Button
      disabled={disabled}
      onClick={() => {
        setOpen(false)
        attempt(action)
      }}
    >
      {label}
    </Button>
  )
  return (
    <>
      <Button icon={ArrowLeftRight} shortcut="Alt+I" onClick={() => setOpen(true)}>
        In and out
      </Button>
      {isOpen && (
        <Dialog title="In and out" onClose={() => setOpen(false)}>
          <h3>In</h3>
          <Way about="CSV, TSV or XLSX with the columns “demonstration” and “sentence”, or Mechanical Turk’s results. You see a preview first.">
            {button('Import sentences…', preview)}
          </Way>
          <Way about="A colleague’s hand-over file. Where you both changed a sentence, both versions are kept.">
            {button('Merge…', merge)}
          </Way>
          <h3>Out</h3>
          <Way
            about={
              <>
                <p>One file for a colleague, with {inQueue}.</p>
                <label className="row">
                  <input type="checkbox" checked={recordings} onChange={() => setRecordings(!recordings)} />
                  With their recordings
                </label>
              </>
            }
          >
            {button('Hand over…', handOver)}
          </Way>
          <Way
            about={
              <>
                <p>Pictures, input file and template for Mechanical Turk, for {inQueue}.</p>
                <input
                  aria-label="Where the pictures will be"
                  placeholder="https://… where you will put the pictures"
                  value={address}
                  onChange={({ target }) => setAddress(target.value)}
                />
              </>
            }
          >
            {button('Write a batch…', writeBatch, !address.trim())}
          </Way>
          <Way about="Export the whole project.">
            {button('Exchange file…', () => exportProject(`${name}.jsonl`))}
            {button('CSV…', () => exportProject(`${name}.csv`))}
            {button('SPF…', () => exportProject(`${name}.ccg`))}
          </Way>
          <Way about="A copy of everything, which opens as a project.">{button('Back up…', backUp)}</Way>
        </Dialog>
      )}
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
