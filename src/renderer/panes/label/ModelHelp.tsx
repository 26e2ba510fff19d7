import { ListOrdered, ScanSearch } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import type { Misfit, Proposal } from '../../../main/api/labels.ts'
import { api } from '../../backend/client.ts'
import { attempt } from '../../backend/messages.ts'
import { Button } from '../../components/Button.tsx'
import { Dialog } from '../../components/Dialog.tsx'
import { counted } from '../../components/format.ts'
import { LongTable } from '../../components/LongTable.tsx'
import { Notice } from '../../components/Notice.tsx'
import { useAuthor } from './preferences.ts'
import type { Queue } from './useQueue.ts'

function Pairing({ queue, onClose }: { queue: Queue; onClose: () => void }): ReactNode {
  const author = useAuthor()
  const [lines, setLines] = useState('')
  const [proposals, setProposals] = useState<Proposal[]>()
  const [declined, setDeclined] = useState(new Set<Proposal>())
  const [problem, setProblem] = useState('')
  const [isBusy, setBusy] = useState(false)
  const sentences = (proposals ?? []).flatMap((each) =>
    each.demonstration && !declined.has(each) ? { demonstration: each.demonstration.id, text: each.text } : [],
  )
  function submit(): void {
    setProblem('')
    setBusy(true)
    const work = proposals
      ? api.labels.add({ author, sentences }).then(onClose)
      : api.labels.proposePairs({ queue: { ids: queue.ids }, lines }).then(setProposals)
    work.catch((error: Error) => setProblem(error.message)).finally(() => setBusy(false))
  }
  return (
    <Dialog
      title="Pair commands with demonstrations"
      onClose={onClose}
      onSubmit={submit}
      actions={
        <>
          {proposals && <Button onClick={() => setProposals(undefined)}>Back</Button>}
          <Button type="submit" look="primary" disabled={isBusy || (proposals && sentences.length === 0)}>
            {proposals ? `Add ${counted(sentences.length, 'sentence')}` : 'Propose'}
          </Button>
        </>
      }
    >
      <p className="muted">
        Give the commands in the order that they were said, one on each line. Some may be missing. They are spread over
        the {counted(queue.ids?.length ?? 0, 'demonstration')} in the queue, so search for one recording first.
      </p>
      {proposals ? (
        <div className="listing panel card">
          <LongTable label="Proposed pairs" headings={['Add', 'Command', 'Demonstration']} items={proposals}>
            {(proposal) => (
              <>
                <td>
                  <input
                    type="checkbox"
                    aria-label={proposal.text}
                    disabled={!proposal.demonstration}
                    checked={proposal.demonstration !== null && !declined.has(proposal)}
                    onChange={() => setDeclined(declined.symmetricDifference(new Set([proposal])))}
                  />
                </td>
                <td dir="auto">{proposal.text}</td>
                <td>
                  {proposal.demonstration?.name ?? 'None'} {!proposal.isSure && <span className="badge">unsure</span>}
                </td>
              </>
            )}
          </LongTable>
        </div>
      ) : (
        <textarea
          data-first
          dir="auto"
          rows={12}
          aria-label="Commands"
          value={lines}
          onChange={({ target }) => setLines(target.value)}
        />
      )}
      {problem && <Notice tone="bad">{problem}</Notice>}
    </Dialog>
  )
}

export function ModelHelp({ queue }: { queue: Queue }): ReactNode {
  const [misfits, setMisfits] = useState<Misfit[]>([])
  const [open, setOpen] = useState<'misfits' | 'pairing'>()
  const close = (): void => setOpen(undefined)
  async function check(): Promise<string | undefined> {
    const found = await api.labels.findMisfits({ queue: { ids: queue.ids } })
    if (found.length === 0) return 'Every sentence in the queue fits its demonstration.'
    setMisfits(found)
    setOpen('misfits')
    return undefined
  }
  const show = (id: string): void => {
    queue.goTo(id)
    close()
  }
  return (
    <>
      <Button look="quiet" icon={ScanSearch} shortcut="Alt+M" onClick={() => attempt(check)}>
        Find misfits
      </Button>
      <Button look="quiet" icon={ListOrdered} shortcut="Alt+O" onClick={() => setOpen('pairing')}>
        Pair commands
      </Button>
      {open === 'pairing' && <Pairing queue={queue} onClose={close} />}
      {open === 'misfits' && (
        <Dialog title={`${counted(misfits.length, 'sentence')} may not fit`} onClose={close}>
          <div className="listing panel card">
            <LongTable label="Misfits" headings={['Sentence', 'Demonstration']} items={misfits}>
              {({ sentence, reason, name, demonstration }) => (
                <>
                  <td>
                    <p dir="auto">{sentence.text}</p>
                    <p className="muted small">{reason}</p>
                  </td>
                  <td>
                    <Button onClick={() => show(demonstration)}>{name}</Button>
                  </td>
                </>
              )}
            </LongTable>
          </div>
        </Dialog>
      )}
    </>
  )
}
