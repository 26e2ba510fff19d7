import { CircleAlert, Download, Trash2, Video } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import type { TakeRow } from '../../../main/api/takes.ts'
import { captureStore } from '../../backend/client.ts'
import { Button } from '../../components/Button.tsx'
import { counted } from '../../components/format.ts'
import { useStore } from '../../hooks/store.ts'
import { useKey } from '../../hooks/useKey.ts'
import { clock } from './Gauges.tsx'
import { ImportRecording } from './ImportRecording.tsx'
import { LastDemonstration } from './LastDemonstration.tsx'

interface Props {
  takes: TakeRow[]
  /** Null for the camera. */
  shown: string | null
  onShow: (id: string | null) => void
}

function outcomeOf({ isDiscarded, isProcessed, problem, demonstrations }: TakeRow): string {
  if (isDiscarded) return 'In the bin'
  if (isProcessed) return counted(demonstrations, 'demonstration')
  return problem ? 'Could not be processed' : 'Not processed yet'
}

export function TakeList({ takes, shown, onShow }: Props): ReactNode {
  const { camera, take: open } = useStore(captureStore)
  const [isBin, setBin] = useState(false)
  const [isImporting, setImporting] = useState(false)
  const listed = takes.filter(({ isDiscarded }) => isDiscarded === isBin)
  const place = listed.findIndex(({ id }) => id === shown)
  useKey('L', () => onShow(null))
  useKey('J', () => onShow((listed[place + 1] ?? listed[place])?.id ?? null))
  useKey('K', () => onShow(listed[place - 1]?.id ?? null))
  return (
    <section className="takes card panel" aria-label="Takes">
      <header>
        <button
          type="button"
          className="item row"
          aria-current={shown === null}
          aria-keyshortcuts="L"
          onClick={() => onShow(null)}
        >
          <Video />
          <strong className="grow clipped">{camera?.name ?? 'Camera'}</strong>
          {open && <span className="badge on-air">recording</span>}
          <kbd aria-hidden>L</kbd>
        </button>
      </header>
      <ul className="scroll grow" aria-label={isBin ? 'Discarded takes' : 'Kept takes'}>
        {listed.map((take) => (
          <li key={take.id}>
            <button type="button" className="item" aria-current={take.id === shown} onClick={() => onShow(take.id)}>
              <span className="row">
                <strong className="grow clipped">{take.name}</strong>
                {(take.loss ?? take.problem) && (
                  <CircleAlert className="take-alert" role="img" aria-label="Has a problem" />
                )}
                {take.kind === 'take' && <span className="muted small">{clock(take.flow.seconds)}</span>}
              </span>
              <span className="muted small">{outcomeOf(take)}</span>
            </button>
          </li>
        ))}
        <li className="muted small padded">
          {listed.length > 0
            ? 'J and K go down and up this list.'
            : isBin
              ? 'The bin is empty.'
              : 'Takes that you record or import are listed here.'}
        </li>
      </ul>
      {shown === null && !open && !isBin && listed[0]?.demonstrations > 0 && <LastDemonstration take={listed[0].id} />}
      <footer className="row">
        <Button icon={Download} shortcut="I" disabled={isImporting} onClick={() => setImporting(true)}>
          Import
        </Button>
        <Button icon={Trash2} shortcut="B" aria-pressed={isBin} onClick={() => setBin(!isBin)}>
          Bin {takes.filter(({ isDiscarded }) => isDiscarded).length || ''}
        </Button>
      </footer>
      {isImporting && <ImportRecording onClose={() => setImporting(false)} onImported={onShow} />}
    </section>
  )
}
