import { keepPreviousData, useQuery } from '@tanstack/react-query'
import { Camera, Circle, Dices, RotateCcw, Square, Trash2, Undo2, Unplug } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import type { TakeRow, View } from '../../../main/api/takes.ts'
import { api, captureStore } from '../../backend/client.ts'
import { attempt } from '../../backend/messages.ts'
import { Button } from '../../components/Button.tsx'
import { counted } from '../../components/format.ts'
import { Notice } from '../../components/Notice.tsx'
import { Footage } from '../../footage/Footage.tsx'
import { ZoomButton } from '../../footage/ZoomButton.tsx'
import { useStore } from '../../hooks/store.ts'
import { Connect } from './Connect.tsx'
import { clock, Gauges } from './Gauges.tsx'
import { Handles } from './Handles.tsx'
import { useObjectKey } from './useObjectKey.ts'

/** The pause between pictures. They come slower than the camera's, to leave the processor to the take. */
const PICTURE_MS = 50

interface Props {
  takes: TakeRow[]
  view: View
  viewTabs: ReactNode
}

function Viewfinder({ view }: { view: View }): ReactNode {
  const { data, error } = useQuery({
    queryKey: ['live picture', view],
    queryFn: () => api.capture.picture({ view }),
    refetchInterval: PICTURE_MS,
    placeholderData: keepPreviousData,
    structuralSharing: false,
    gcTime: 0,
    meta: { quiet: true },
  })
  // A picture that has stopped must not pass for a live one.
  const { picture, seen, simulated } = (!error && data) || {}
  const sight = seen
    ? `${counted(seen.scene.objects.length, 'object')} in view`
    : 'No table is in view. Aim the camera at the table top.'
  return (
    <>
      {/* A real camera is being aimed, so all of its picture shows. */}
      <Footage picture={picture} seen={seen} closeUp={simulated && seen?.table} tools={simulated && <ZoomButton />}>
        {picture && seen && simulated && (
          <Handles scene={simulated} projection={{ table: seen.table, intrinsics: picture.intrinsics }} />
        )}
      </Footage>
      <p className="viewfinder-note row small">
        <strong>{error?.message ?? (picture && sight)}</strong>
        {simulated && view !== 'cloud' && (
          <span className="muted">
            Drag an object, and the arm moves it. Or <kbd>F</kbd> chooses one, the arrows and <kbd>Enter</kbd> place it,
            and <kbd>H</kbd> picks it up.
          </span>
        )}
      </p>
    </>
  )
}

export function Live({ takes, view, viewTabs }: Props): ReactNode {
  const { camera, take, problem } = useStore(captureStore)
  const area = useObjectKey()
  const [discarded, setDiscarded] = useState<string>()
  const restorable = takes.find(({ id, isDiscarded }) => id === discarded && isDiscarded)
  const discard = (how: 'discard' | 'redo'): void =>
    attempt(async () => {
      const gone = await api.capture[how]()
      if (gone) setDiscarded(gone.id)
      return gone || how === 'redo' ? undefined : 'There is no new take to discard. Open an older one from the list.'
    })
  const warning =
    problem ?? (!camera && !takes[0]?.isDiscarded && takes[0]?.loss && `${takes[0].name}: ${takes[0].loss}`)
  const notice = warning && <Notice tone="doubt">{warning}</Notice>

  if (!camera) {
    return (
      <section className="studio card panel grow" aria-label="Camera">
        {notice}
        <Connect />
      </section>
    )
  }
  return (
    <section ref={area} className={`studio card panel grow ${take ? 'recording' : ''}`} aria-label="Camera">
      <header className="row wrap">
        {viewTabs}
        <span className="grow" />
        <Gauges {...camera} />
        <Button
          look="quiet"
          icon={Unplug}
          label="Disconnect"
          shortcut="Z"
          onClick={() => attempt(() => api.capture.disconnect())}
        />
      </header>
      {notice}
      <Viewfinder view={view} />
      <footer className="row wrap">
        <Button
          look={take ? 'danger' : 'primary'}
          icon={take ? Square : Circle}
          shortcut="S"
          onClick={() => attempt(() => api.capture.toggle())}
        >
          {take ? 'End take' : 'Record'}
        </Button>
        <Button icon={RotateCcw} shortcut="R" onClick={() => discard('redo')}>
          Redo
        </Button>
        <Button icon={Trash2} shortcut="D" onClick={() => discard('discard')}>
          Discard
        </Button>
        <Button icon={Camera} shortcut="P" disabled={!!take} onClick={() => attempt(() => api.capture.snapshot())}>
          Snapshot
        </Button>
        {camera.isSimulated && (
          <Button icon={Dices} shortcut="N" disabled={!!take} onClick={() => attempt(() => api.capture.newScene())}>
            New scene
          </Button>
        )}
        <p role="status">{take && <span className="badge on-air">Recording</span>}</p>
        {take && <strong className="take-clock">{clock(camera.flow.seconds)}</strong>}
        <span className="grow" />
        {restorable && (
          <Button
            look="quiet"
            icon={Undo2}
            shortcut="U"
            onClick={() => attempt(() => api.takes.restore({ id: restorable.id }))}
          >
            Restore {restorable.name}
          </Button>
        )}
      </footer>
    </section>
  )
}
