import { useQuery } from '@tanstack/react-query'
import type { ReactNode } from 'react'
import { describeTakes } from '../../../core/labelling/reports.ts'
import { api } from '../../backend/client.ts'
import { attempt } from '../../backend/messages.ts'
import { Button } from '../../components/Button.tsx'
import { Dialog } from '../../components/Dialog.tsx'
import { counted } from '../../components/format.ts'
import { Notice } from '../../components/Notice.tsx'

export function EmptyBin({ onClose }: { onClose: () => void }): ReactNode {
  // Asked once, so that nothing joins the list while it is being read.
  const { data: takes } = useQuery({
    queryKey: ['binned takes'],
    queryFn: () => api.takes.bin(),
    staleTime: 'static',
    gcTime: 0,
  })
  if (!takes) return null
  const [used, unused] = [true, false].map((isUsed) => takes.filter(({ isInUse }) => isInUse === isUsed))
  const sentences = unused.reduce((sum, take) => sum + take.sentences, 0)
  function empty(): void {
    onClose()
    attempt(async () => `Deleted ${describeTakes(await api.takes.emptyBin({ ids: unused.map(({ id }) => id) }))}.`)
  }
  return (
    <Dialog
      title="Empty the bin?"
      onClose={onClose}
      onSubmit={empty}
      actions={
        unused.length > 0 && (
          <Button type="submit" look="danger">
            Delete {describeTakes(unused)}
          </Button>
        )
      }
    >
      {unused.length > 0 && (
        <p>
          What the camera saw is deleted for good: this cannot be undone. The demonstrations
          {sentences > 0 && `, with their ${counted(sentences, 'sentence')},`} go to the bin in Label.
        </p>
      )}
      {used.length > 0 && (
        <Notice tone="plain">
          Kept, since a demonstration still uses it: {used.map(({ name }) => name).join(', ')}.
        </Notice>
      )}
    </Dialog>
  )
}
