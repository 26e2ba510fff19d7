import { ListOrdered, ScanSearch } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import type { Misfit } from '../../../main/api/labels.ts'
import { api } from '../../backend/client.ts'
import { attempt } from '../../backend/messages.ts'
import { Button } from '../../components/Button.tsx'
import { Dialog } from '../../components/Dialog.tsx'
import { counted } from '../../components/format.ts'
import { LongTable } from '../../components/LongTable.tsx'
import { Pairing } from './Pairing.tsx'
import type { Queue } from './useQueue.ts'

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
