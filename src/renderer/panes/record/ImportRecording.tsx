import { File, Folder } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import { api } from '../../backend/client.ts'
import { messageStore, reportFailure } from '../../backend/messages.ts'
import { choosePath } from '../../backend/paths.ts'
import { Button } from '../../components/Button.tsx'
import { Dialog } from '../../components/Dialog.tsx'
import { Notice } from '../../components/Notice.tsx'

export function ImportRecording({
  onClose,
  onImported,
}: {
  onClose: () => void
  onImported: (id: string) => void
}): ReactNode {
  const [path, setPath] = useState('')
  const [isBusy, setBusy] = useState(false)
  const [typed, setTyped] = useState<(string | undefined)[]>([])
  const [fault, setFault] = useState('')
  const browse = (kind: 'file' | 'folder'): void =>
    void choosePath({ kind, title: 'Choose a recording' }).then(
      (chosen) => chosen && setPath(chosen.path),
      reportFailure,
    )

  async function submit(form: FormData): Promise<void> {
    const [topics, intrinsics, rate] = ['topics', 'intrinsics', 'rate'].map(
      (name) => `${form.get(name)}`.trim() || undefined,
    )
    setTyped([topics, intrinsics, rate])
    setBusy(true)
    try {
      const { take, isNew } = await api.takes.import({
        path: path.trim(),
        topics,
        intrinsics,
        rate: Number(rate) || undefined,
      })
      if (!isNew) messageStore.set({ tone: 'plain', text: `The project already has that recording, as ${take.name}.` })
      onImported(take.id)
      onClose()
    } catch (error) {
      if ((error as Error).name === 'Cancelled') onClose()
      setFault((error as Error).message)
      setBusy(false)
    }
  }

  // Out of the way of the job's progress, and of its Cancel. It comes back only to say what went wrong.
  if (isBusy) return null
  return (
    <Dialog
      title="Import a recording"
      onClose={onClose}
      onSubmit={(form) => void submit(form)}
      actions={
        <Button type="submit" look="primary" disabled={!path.trim()}>
          Import
        </Button>
      }
    >
      <p className="muted">A ROS 1 bag, an MCAP or PCD file, or a folder of colour and depth pictures.</p>
      <div className="row">
        <input
          data-first
          className="grow"
          aria-label="Recording"
          placeholder="The path of a file or folder"
          spellCheck={false}
          value={path}
          onChange={({ target }) => setPath(target.value)}
        />
        <Button icon={File} label="Choose a file" onClick={() => browse('file')} />
        <Button icon={Folder} label="Choose a folder" onClick={() => browse('folder')} />
      </div>
      <div className="fields">
        <label>
          Topics, for a bag
          <input
            name="topics"
            defaultValue={typed[0]}
            spellCheck={false}
            placeholder="Any camera’s; or a prefix, such as /kinect2/qhd"
          />
        </label>
        <label>
          Intrinsics, for pictures
          <input
            name="intrinsics"
            defaultValue={typed[1]}
            spellCheck={false}
            placeholder="From the folder; or a file, or fx,fy,cx,cy"
          />
        </label>
        <label>
          Frames a second, for pictures
          <input name="rate" defaultValue={typed[2]} type="number" min={0.01} max={1000} step="any" placeholder="30" />
        </label>
      </div>
      {fault && <Notice tone="bad">{fault}</Notice>}
    </Dialog>
  )
}
