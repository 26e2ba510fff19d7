import type { ReactNode } from 'react'
import { describeImport, type SentenceImport } from '../../../core/labelling/reports.ts'
import { Button } from '../../components/Button.tsx'
import { Dialog } from '../../components/Dialog.tsx'
import { counted } from '../../components/format.ts'
import { LongTable } from '../../components/LongTable.tsx'
import { Notice } from '../../components/Notice.tsx'

interface Props {
  preview: SentenceImport
  onImport: () => void
  onClose: () => void
}

export function ImportPreview({ preview, onImport, onClose }: Props): ReactNode {
  const { added, rejected, sample, unusable } = preview
  const rows = [
    ...unusable.map(({ row, text, reason }) => ({ row, text, note: <span className="fault">{reason}</span> })),
    ...sample.map(({ row, text, demonstration }) => ({ row, text, note: demonstration })),
  ]
  return (
    <Dialog
      title="Import sentences"
      onClose={onClose}
      onSubmit={onImport}
      actions={
        <Button type="submit" look="primary" data-first disabled={added + rejected === 0}>
          Import {counted(added, 'sentence')}
          {unusable.length > 0 && `, leaving out ${counted(unusable.length, 'row')}`}
        </Button>
      }
    >
      <Notice tone={unusable.length > 0 ? 'doubt' : 'plain'}>{describeImport(preview)}</Notice>
      {rows.length > 0 && (
        <div className="listing panel card">
          <LongTable label="Preview" headings={['Row', 'Sentence', 'Goes to']} items={rows}>
            {({ row, text, note }) => (
              <>
                <td className="muted">{row}</td>
                <td dir="auto">{text}</td>
                <td>{note}</td>
              </>
            )}
          </LongTable>
        </div>
      )}
    </Dialog>
  )
}
