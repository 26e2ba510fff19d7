import { useState, type ReactNode } from 'react'
import { describeConflict, describeMerge, type MergeReport } from '../../../core/labelling/reports.ts'
import { api } from '../../backend/client.ts'
import { attempt } from '../../backend/messages.ts'
import { choosePath } from '../../backend/paths.ts'
import { Button } from '../../components/Button.tsx'
import { Dialog } from '../../components/Dialog.tsx'
import { counted } from '../../components/format.ts'
import { LongTable } from '../../components/LongTable.tsx'
import { useAuthor } from './preferences.ts'
import type { Queue } from './useQueue.ts'

/** `merge` asks for a hand-over file and merges it. `outcome` is the dialog that then lists any conflicts. */
export function useMerge(queue: Queue): { merge: () => void; outcome: ReactNode } {
  const author = useAuthor()
  const [report, setReport] = useState<MergeReport>()
  async function merge(): Promise<string | undefined> {
    const chosen = await choosePath({ kind: 'file', title: 'Choose a hand-over file' })
    if (!chosen) return undefined
    const merged = await api.sharing.merge({ author, path: chosen.path })
    queue.refresh()
    if (merged.conflicts.length === 0) return describeMerge(merged)
    setReport(merged)
    return undefined
  }
  const close = (): void => setReport(undefined)
  function settle(): void {
    queue.narrow({ filter: 'conflicts', search: '' })
    close()
  }
  const outcome = report && (
    <Dialog
      title={`Merged, with ${counted(report.conflicts.length, 'conflict')}`}
      onClose={close}
      actions={
        report.conflicts.some(({ ours, theirs }) => ours && theirs) && (
          <Button data-first look="primary" onClick={settle}>
            Choose between the versions
          </Button>
        )
      }
    >
      <p>{describeMerge(report)}</p>
      <div className="listing panel card">
        <LongTable label="Conflicts" headings={['Changed on both sides']} items={report.conflicts}>
          {(conflict) => <td>{describeConflict(conflict)}</td>}
        </LongTable>
      </div>
    </Dialog>
  )
  return { merge: () => attempt(merge), outcome }
}
