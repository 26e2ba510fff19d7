// The dialogs that give part of the queue to others to label.
import { skipToken, useQuery } from '@tanstack/react-query'
import { useState, type ReactNode } from 'react'
import { api, useProject } from '../../backend/client.ts'
import { attempt } from '../../backend/messages.ts'
import { choosePath } from '../../backend/paths.ts'
import { Button } from '../../components/Button.tsx'
import { Dialog } from '../../components/Dialog.tsx'
import { counted } from '../../components/format.ts'

interface Props {
  /** The queue, as it is shown. */
  ids: string[]
  onClose: () => void
}

interface PlaceProps {
  label: string
  ids: string[]
  value: string
  onChange: (value: string) => void
}

/** A place in the queue, with the name of the demonstration that is there. */
function Place({ label, ids, value, onChange }: PlaceProps): ReactNode {
  const id = ids[Number(value) - 1]
  const { data: rows } = useQuery({
    queryKey: ['queue rows', id],
    queryFn: id ? () => api.labels.rows({ ids: [id] }) : skipToken,
  })
  return (
    <label>
      {label}
      <span className="row">
        <input
          type="number"
          required
          min={1}
          max={ids.length}
          value={value}
          onChange={({ target }) => onChange(target.value)}
        />
        <span className="muted clipped">{rows?.[0]?.name}</span>
      </span>
    </label>
  )
}

interface PartProps extends Props {
  title: string
  about: string
  /** Gives what to tell the user. */
  write: (ids: string[], form: FormData) => Promise<string | undefined>
  children: ReactNode
}

function PartDialog({ ids, onClose, title, about, write, children }: PartProps): ReactNode {
  const [first, setFirst] = useState('1')
  const [last, setLast] = useState(String(ids.length))
  const part = ids.slice(Math.max(0, Number(first) - 1), Number(last))
  return (
    <Dialog
      title={title}
      onClose={onClose}
      onSubmit={(form) => {
        onClose()
        attempt(() => write(part, form))
      }}
      actions={
        <Button type="submit" look="primary" disabled={part.length === 0}>
          Write {counted(part.length, 'demonstration')}…
        </Button>
      }
    >
      <p className="muted">{about}</p>
      <div className="fields">
        <Place label="From place in the queue" ids={ids} value={first} onChange={setFirst} />
        <Place label="To place" ids={ids} value={last} onChange={setLast} />
        {children}
      </div>
    </Dialog>
  )
}

export function HandOver(props: Props): ReactNode {
  const { name } = useProject()
  async function write(ids: string[], form: FormData): Promise<string | undefined> {
    const chosen = await choosePath({
      kind: 'save',
      title: 'Save the hand-over file',
      suggestedName: `${name}.handover`,
    })
    const written =
      chosen && (await api.sharing.handOver({ ...chosen, queue: { ids }, recordings: form.has('recordings') }))
    return written ? `Wrote ${counted(written.demonstrations, 'demonstration')} to ${chosen.path}.` : undefined
  }
  const about =
    'Your colleague merges the file into a project, labels, and hands it back the same way. You keep your own copy.'
  return (
    <PartDialog {...props} title="Hand over" about={about} write={write}>
      <label>
        With their recordings
        <span className="row muted">
          <input type="checkbox" name="recordings" defaultChecked />
          Not needed when handing back
        </span>
      </label>
    </PartDialog>
  )
}

export function TurkBatch(props: Props): ReactNode {
  const { name } = useProject()
  async function write(ids: string[], form: FormData): Promise<string | undefined> {
    const chosen = await choosePath({
      kind: 'save',
      title: 'Name a new folder for the batch',
      suggestedName: `${name} batch`,
    })
    const address = String(form.get('address'))
    const written = chosen && (await api.sharing.turkBatch({ path: chosen.path, queue: { ids }, address }))
    return written ? `Wrote ${counted(written.tasks, 'task')} to ${chosen.path}.` : undefined
  }
  const about = 'You get a folder of pictures to put on the web, and the input file and template for Mechanical Turk.'
  return (
    <PartDialog {...props} title="A batch for Mechanical Turk" about={about} write={write}>
      <label>
        Where the pictures will be
        <input data-first type="url" name="address" required pattern="https://.+" placeholder="https://…" />
      </label>
    </PartDialog>
  )
}
