import { ArrowLeft, CircleAlert, Download, Trash2, Video } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import type { TakeRow } from '../../../main/api/takes.ts'
import { captureStore } from '../../backend/client.ts'
import { Button } from '../../components/Button.tsx'
import { DemonstrationList } from '../../components/DemonstrationList.tsx'
import { counted } from '../../components/format.ts'
import { useStore } from '../../hooks/store.ts'
import { useKey } from '../../hooks/useKey.ts'
import { EmptyBin } from './EmptyBin.tsx'
import { clock } from './Gauges.tsx'
import { ImportRecording } from './ImportRecording.tsx'
import { LastDemonstration } from './LastDemonstration.tsx'

const ROW_HEIGHT = 52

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

function Row({ take }: { take: TakeRow }): ReactNode {
  return (
    <>
      <p className="row">
        <strong className="grow clipped">{take.name}</strong>
        {(take.loss ?? take.problem) && <CircleAlert className="take-alert" role="img" aria-label="Has a problem" />}
        {take.kind === 'take' && <span className="muted small">{clock(take.flow.seconds)}</span>}
      </p>
      <p className="muted small">{outcomeOf(take)}</p>
    </>
  )
}

/** Apart, so that the camera's news four times a second draws nothing else again. */
function CameraItem({ shown, onShow }: Omit<Props, 'takes'>): ReactNode {
  const { camera, take } = useStore(captureStore)
  useKey('L', () => onShow(null))
  return (
    <button
      type="button"
      className="item row"
      aria-current={shown === null}
      aria-keyshortcuts="L"
      onClick={() => onShow(null)}
    >
      <Video />
      <strong className="grow clipped">{camera?.name ?? 'Camera'}</strong>
      {take && <span className="badge on-air">recording</span>}
      <kbd aria-hidden>L</kbd>
    </button>
  )
}

function BetweenTakes({ children }: { children: ReactNode }): ReactNode {
  return !useStore(captureStore).take && children
}

export function TakeList({ takes, shown, onShow }: Props): ReactNode {
  const [isBin, setBin] = useState(false)
  const [dialog, setDialog] = useState<'import' | 'empty'>()
  const close = (): void => setDialog(undefined)
  const discarded = takes.filter(({ isDiscarded }) => isDiscarded)
  const listed = isBin ? discarded : takes.filter(({ isDiscarded }) => !isDiscarded)
  // By its place among all takes, so that one just discarded or restored still has neighbours.
  const place = takes.findIndex(({ id }) => id === shown)
  const isListed = ({ isDiscarded }: TakeRow): boolean => isDiscarded === isBin
  useKey('J', () => onShow(takes.slice(place + 1).find(isListed)?.id ?? listed.at(-1)?.id ?? shown))
  useKey('K', () => onShow(takes.slice(0, Math.max(0, place)).findLast(isListed)?.id ?? null))
  return (
    <section className="takes card panel" aria-label="Takes">
      <header>
        <CameraItem shown={shown} onShow={onShow} />
      </header>
      <div className="takes-heading row muted">
        <h2 className="small grow">{`${counted(listed.length, 'take')}${isBin ? ' in the bin' : ''}`}</h2>
        <kbd title="The next take">J</kbd>
        <kbd title="The previous take">K</kbd>
      </div>
      {listed.length > 0 ? (
        <DemonstrationList
          label={isBin ? 'Discarded takes' : 'Kept takes'}
          rowHeight={ROW_HEIGHT}
          total={listed.length}
          chosen={listed.findIndex(({ id }) => id === shown)}
          onChoose={(at) => onShow(listed[at].id)}
        >
          {(at) => <Row take={listed[at]} />}
        </DemonstrationList>
      ) : (
        <p className="muted small padded grow">
          {isBin ? 'The bin is empty.' : 'Takes that you record or import are listed here.'}
        </p>
      )}
      {shown === null && !isBin && listed[0]?.demonstrations > 0 && (
        <BetweenTakes>
          <LastDemonstration take={listed[0].id} />
        </BetweenTakes>
      )}
      <footer className="row">
        {isBin ? (
          <Button icon={Trash2} shortcut="Y" disabled={listed.length === 0} onClick={() => setDialog('empty')}>
            Empty…
          </Button>
        ) : (
          <Button icon={Download} shortcut="I" disabled={dialog === 'import'} onClick={() => setDialog('import')}>
            Import
          </Button>
        )}
        <Button icon={isBin ? ArrowLeft : Trash2} shortcut="B" onClick={() => setBin(!isBin)}>
          {isBin ? 'Takes' : `Bin${discarded.length > 0 ? ` (${discarded.length})` : ''}`}
        </Button>
      </footer>
      {dialog === 'import' && <ImportRecording onClose={close} onImported={onShow} />}
      {dialog === 'empty' && <EmptyBin onClose={close} />}
    </section>
  )
}
