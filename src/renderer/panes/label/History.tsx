import { useQuery } from '@tanstack/react-query'
import { Redo2, Trash2, Undo2 } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import type { Direction } from '../../../main/api/labels.ts'
import { api } from '../../backend/client.ts'
import { attempt } from '../../backend/messages.ts'
import { Button } from '../../components/Button.tsx'
import { Dialog } from '../../components/Dialog.tsx'
import { dateAndTime } from '../../components/format.ts'
import { LongTable } from '../../components/LongTable.tsx'
import { useAuthor } from './preferences.ts'

function Bin({ onClose }: { onClose: () => void }): ReactNode {
  const author = useAuthor()
  const { data: items } = useQuery({ queryKey: ['bin'], queryFn: () => api.labels.bin() })
  return (
    <Dialog title="The bin" onClose={onClose}>
      {items?.length === 0 && <p className="muted">Nothing has been deleted.</p>}
      {items?.[0] && (
        <div className="listing panel card">
          <LongTable
            label="Deleted"
            headings={[
              'What',
              'Deleted by',
              <span key="restore" className="unseen">
                Restore
              </span>,
            ]}
            items={items}
          >
            {({ id, text, name, deletedBy, deletedAt }) => (
              <>
                <td>
                  <p dir="auto">{text ?? 'The whole demonstration'}</p>
                  <p className="muted small">{name}</p>
                </td>
                <td className="small">
                  {deletedBy} <p className="muted">{dateAndTime(deletedAt)}</p>
                </td>
                <td>
                  <Button onClick={() => attempt(() => api.labels.restore({ author, id }))}>Restore</Button>
                </td>
              </>
            )}
          </LongTable>
        </div>
      )}
    </Dialog>
  )
}

/** Undo and redo go to the demonstration that they changed. */
export function History({ onShow }: { onShow: (demonstration: string) => void }): ReactNode {
  const author = useAuthor()
  const [isBinOpen, setBinOpen] = useState(false)
  const { data: next } = useQuery({
    queryKey: ['next steps', author],
    queryFn: () => api.labels.nextSteps({ author }),
    enabled: author !== '',
  })
  const retrace = (direction: Direction): void =>
    attempt(async () => {
      const { summary, demonstration } = await api.labels.retrace({ author, direction })
      onShow(demonstration)
      return `${direction === 'undo' ? 'Undid' : 'Redid'}: ${summary}.`
    })
  return (
    <>
      <Button
        look="quiet"
        icon={Undo2}
        shortcut="Alt+Z"
        title={next?.undo ?? undefined}
        onClick={() => retrace('undo')}
      >
        Undo
      </Button>
      <Button
        look="quiet"
        icon={Redo2}
        shortcut="Alt+Y"
        title={next?.redo ?? undefined}
        onClick={() => retrace('redo')}
      >
        Redo
      </Button>
      <Button look="quiet" icon={Trash2} shortcut="Alt+B" onClick={() => setBinOpen(true)}>
        Bin
      </Button>
      {isBinOpen && <Bin onClose={() => setBinOpen(false)} />}
    </>
  )
}
