import { Trash2 } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import { api } from '../../backend/client.ts'
import { attempt } from '../../backend/messages.ts'
import { Button } from '../../components/Button.tsx'
import { Dialog } from '../../components/Dialog.tsx'
import { refreshRuns } from './runs.ts'

export function DeleteRun({ id, disabled }: { id: string; disabled?: boolean }): ReactNode {
  const [isAsking, setAsking] = useState(false)
  return (
    <>
      <Button look="quiet" icon={Trash2} label="Delete the run" disabled={disabled} onClick={() => setAsking(true)} />
      {isAsking && (
        <Dialog
          title="Delete this run?"
          onClose={() => setAsking(false)}
          onSubmit={() => {
            setAsking(false)
            attempt(() => api.experiments.delete({ id }).then(refreshRuns))
          }}
          actions={
            <Button type="submit" look="danger">
              Delete
            </Button>
          }
        >
          <p>Its scores and its copy of the data go for good. The demonstrations stay.</p>
        </Dialog>
      )}
    </>
  )
}
