import {
  Eraser,
  Merge,
  Pause,
  Play,
  RefreshCw,
  Scissors,
  SkipBack,
  SkipForward,
  Split,
  Trash2,
  Undo2,
} from 'lucide-react'
import { useMemo, useState, type ReactNode } from 'react'
import { sceneAt } from '../../../core/vision/tracking/examples.ts'
import type { ObjectEdit } from '../../../core/vision/tracking/take.ts'
import type { TakeDetail, View } from '../../../main/api/takes.ts'
import { api } from '../../backend/client.ts'
import { attempt } from '../../backend/messages.ts'
import { Button } from '../../components/Button.tsx'
import { counted, dateAndTime } from '../../components/format.ts'
import { Notice } from '../../components/Notice.tsx'
import { Footage } from '../../footage/Footage.tsx'
import { useLoop, useTakePicture } from '../../footage/playback.ts'
import { ZoomButton } from '../../footage/ZoomButton.tsx'
import { clock, Gauges } from './Gauges.tsx'
import { Timeline } from './Timeline.tsx'
import { useCorrections } from './useCorrections.ts'
import { useObjectKey } from './useObjectKey.ts'
import { useTake } from './useTake.ts'

interface Props {
  view: View
  viewTabs: ReactNode
  /** Where it opens. */
  time?: number
}

async function processAgain(id: string): Promise<string> {
  const { take, droppedEdits } = await api.takes.process({ id })
  const edits = droppedEdits
    ? ' Its objects came out differently, so your merges, splits and removals were dropped.'
    : ''
  return `${take.name} gives ${counted(take.demonstrations, 'demonstration')}.${edits}`
}

function Player({ take, view, viewTabs, time: first }: Props & { take: TakeDetail }): ReactNode {
  const { id, seen, isDiscarded } = take
  const { corrections, correct, undo } = useCorrections(take)
  const [isPlaying, setPlaying] = useState(false)
  const [time, seek] = useLoop(seen ?? take, isPlaying, first)
  const area = useObjectKey()
  const [picked, setPicked] = useState<string[]>([])
  const picture = useTakePicture(id, time, view)
  const sighted = useMemo(
    () => (seen && picture ? { table: seen.table, scene: sceneAt(seen, picture.time) } : undefined),
    [seen, picture],
  )
  const chosen = picked.filter((object) => seen?.objects.some((tracked) => tracked.id === object))
  const outdated = take.clips.filter(({ isOutdated }) => isOutdated)
  const isFixed = !seen || take.end === take.start

  const edit = (edits: ObjectEdit[]): void => {
    correct({ edits: [...(corrections.edits ?? []), ...edits] })
    setPicked([])
  }
  const choose = (object: string): void =>
    setPicked(chosen.includes(object) ? chosen.filter((other) => other !== object) : [...chosen, object])
  const pauseAt = (to: number): void => {
    setPlaying(false)
    seek(to)
  }
  const starts = seen ? [seen.start, ...seen.cuts] : [take.start]

  return (
    <section ref={area} className="studio card panel grow" aria-label="Take">
      <header className="row wrap">
        {viewTabs}
        <div className="take-title grow">
          <h2 className="clipped">{take.name}</h2>
          <p className="muted small clipped">
            {take.source}, {dateAndTime(take.createdAt)}
          </p>
        </div>
        <Gauges {...take} />
        <Button
          look="quiet"
          icon={RefreshCw}
          label="Process again from the raw frames"
          shortcut="A"
          onClick={() => attempt(() => processAgain(id))}
        />
        <Button
          icon={isDiscarded ? Undo2 : Trash2}
          shortcut="D"
          onClick={() => attempt(() => api.takes[isDiscarded ? 'restore' : 'discard']({ id }))}
        >
          {isDiscarded ? 'Restore' : 'Discard'}
        </Button>
      </header>
      {take.loss && <Notice tone="doubt">{take.loss}</Notice>}
      {take.problem && <Notice tone="bad">It could not be processed: {take.problem}</Notice>}
      {isDiscarded && (
        <Notice tone="plain">
          This take is in the bin. Nothing learns from it, and its recording is kept until the bin is emptied.
        </Notice>
      )}
      {outdated.length > 0 && (
        <Notice tone="doubt">
          No longer in this take, but kept unchanged for their labels: {outdated.map(({ name }) => name).join(', ')}.
        </Notice>
      )}
      <Footage
        picture={picture}
        seen={sighted}
        closeUp={seen?.table}
        chosen={chosen}
        isNamed
        picking={sighted && { ...sighted, onPick: choose }}
        tools={seen && <ZoomButton />}
      />
      <div className="take-tools row wrap">
        <Button
          look="primary"
          icon={isPlaying ? Pause : Play}
          shortcut="P"
          disabled={take.end === take.start}
          onClick={() => setPlaying(!isPlaying)}
        >
          {isPlaying ? 'Pause' : 'Play'}
        </Button>
        <strong className="take-clock">{clock(time - take.start)}</strong>
        <Button
          look="quiet"
          icon={SkipBack}
          label="Back to the start of a demonstration"
          shortcut=","
          onClick={() => pauseAt(starts.findLast((start) => start < time) ?? starts[0])}
        />
        <Button
          look="quiet"
          icon={SkipForward}
          label="On to the next demonstration"
          shortcut="."
          onClick={() => pauseAt(starts.find((start) => start > time) ?? (seen ?? take).end)}
        />
        <Button
          title="Start the take here"
          shortcut="["
          disabled={isFixed}
          onClick={() => correct({ trim: { start: time, end: (corrections.trim ?? seen!).end } })}
        >
          Start
        </Button>
        <Button
          title="End the take here"
          shortcut="]"
          disabled={isFixed}
          onClick={() => correct({ trim: { start: (corrections.trim ?? seen!).start, end: time } })}
        >
          End
        </Button>
        <Button
          icon={Scissors}
          shortcut="C"
          disabled={isFixed}
          onClick={() => correct({ cuts: [...(corrections.cuts ?? seen!.cuts), time] })}
        >
          Cut
        </Button>
        {chosen.length === 0 ? (
          <p className="muted small grow clipped">
            {seen && (
              <>
                To correct an object, click {view === 'cloud' ? 'its name' : 'it'}, or use <kbd>F</kbd> and{' '}
                <kbd>Space</kbd>
              </>
            )}
          </p>
        ) : (
          <>
            <p className="small grow clipped">{chosen.join(', ')}</p>
            <Button
              icon={Merge}
              shortcut="M"
              title="They are one object"
              disabled={chosen.length < 2}
              onClick={() => edit(chosen.slice(1).map((other) => ({ kind: 'merge', object: chosen[0], other })))}
            >
              Merge
            </Button>
            <Button
              icon={Split}
              shortcut="T"
              title="It is two objects"
              onClick={() => edit(chosen.map((object) => ({ kind: 'split', object })))}
            >
              Split
            </Button>
            <Button
              icon={Eraser}
              shortcut="O"
              title="It is not an object"
              onClick={() => edit(chosen.map((object) => ({ kind: 'remove', object })))}
            >
              Remove
            </Button>
          </>
        )}
        <Button icon={Undo2} shortcut="U" disabled={!undo} onClick={undo}>
          Undo
        </Button>
      </div>
      <Timeline take={take} time={time} chosen={chosen} onSeek={pauseAt} onChoose={choose} onCorrect={correct} />
    </section>
  )
}

export function Review({ id, ...rest }: Props & { id: string }): ReactNode {
  const take = useTake(id)
  return take ? <Player take={take} {...rest} /> : <section className="card grow" aria-busy />
}
