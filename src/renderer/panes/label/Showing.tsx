import { Pause, Play, Type } from 'lucide-react'
import { useMemo, useState, type ReactNode } from 'react'
import { InputError } from '../../../core/errors.ts'
import { circleRound } from '../../../core/labelling/pointing.ts'
import type { Outcome } from '../../../core/learners/learner.ts'
import type { Move, Scene } from '../../../core/scene/scene.ts'
import { applyMoves } from '../../../core/scene/support.ts'
import { planMotion, stateAt } from '../../../core/simulator/motion.ts'
import type { Labelled } from '../../../main/api/labels.ts'
import { Button } from '../../components/Button.tsx'
import { Empty } from '../../components/Empty.tsx'
import { ClipLoop } from '../../footage/ClipLoop.tsx'
import { Footage } from '../../footage/Footage.tsx'
import { useLoop, useTakePicture, wantsStillness } from '../../footage/playback.ts'
import { ZoomButton } from '../../footage/ZoomButton.tsx'
import { marksOf, type Mark } from '../../scene/marks.ts'
import { SceneView } from '../../scene/SceneView.tsx'

/** Stillness at each end of a loop. */
const REST_SECONDS = 0.7
const MOST_SELECTIONS = 12

interface Props {
  labelled: Labelled
  /** While objects are being circled. */
  circling?: { ids: string[]; toggle: (id: string) => void }
  /** What an annotation selects, while one is being edited. */
  selected?: Outcome[]
}

/** The arm making the moves or, if it could not make them, the scene before and after. */
function playOf(scene: Scene, moves: Move[]): { seconds: number; at(time: number): Scene } {
  try {
    const legs = planMotion(scene, moves)
    const seconds = legs.reduce((sum, leg) => sum + leg.seconds, 0)
    if (legs.length > 0) return { seconds, at: (time) => stateAt(legs, Math.max(0, time)).scene }
  } catch (error) {
    if (!(error instanceof InputError)) throw error
  }
  const after = applyMoves(scene, moves)
  return { seconds: 1, at: (time) => (time < 0.5 ? scene : after) }
}

function marksFor(scene: Scene, { labelled: { example }, circling, selected }: Props): Mark[] {
  if (selected) return selected.slice(0, MOST_SELECTIONS).flatMap((outcome) => marksOf(scene, outcome))
  const circled = circling?.ids ?? example.targets
  if (!circled) return marksOf(scene, example)
  return scene.objects.filter(({ id }) => circled.includes(id)).map((object) => ({ object, circled: true }))
}

function Simulated(props: Props & { scene: Scene; isPaused: boolean; pauseButton: ReactNode }): ReactNode {
  const { scene, labelled, circling, selected, isPaused, pauseButton } = props
  const { id, example } = labelled
  const play = useMemo(() => example.moves?.[0] && playOf(scene, example.moves), [scene, example.moves])
  const canPlay = Boolean(play) && !circling && !selected
  const isPlaying = canPlay && !isPaused
  const [time, setTime] = useLoop({ start: -REST_SECONDS, end: (play?.seconds ?? 0) + REST_SECONDS }, isPlaying)
  const [timed, setTimed] = useState(id)
  if (timed !== id) {
    setTimed(id)
    setTime(-REST_SECONDS)
  }
  // Marks show where things stand at the start.
  const marks = isPlaying && time > 0 ? undefined : marksFor(scene, props)
  return (
    <SceneView scene={play && isPlaying ? play.at(time) : scene} marks={marks} onPick={circling?.toggle}>
      {canPlay && pauseButton}
    </SceneView>
  )
}

function Snapshot({ labelled: { example, footage }, circling, scene }: Props & { scene: Scene }): ReactNode {
  const { take, start, table } = footage!
  const picture = useTakePicture(take, start, 'colour')
  const circled = circling?.ids ?? example.targets ?? []
  return (
    <Footage
      picture={picture}
      closeUp={table}
      picking={circling && { table, scene, onPick: circling.toggle }}
      tools={<ZoomButton />}
    >
      {picture &&
        scene.objects
          .filter(({ id }) => circled.includes(id))
          .map((object) => (
            <circle key={object.id} className="ring" {...circleRound(object, table, picture.intrinsics)} />
          ))}
    </Footage>
  )
}

/** What the camera saw, if one did, and otherwise the scene in 3D. */
export function Showing(props: Props): ReactNode {
  const { labelled, circling, selected } = props
  const { id, example, footage } = labelled
  const { scene, moves } = example
  const [isPaused, setPaused] = useState(wantsStillness)
  const pauseButton = (
    <Button icon={isPaused ? Play : Pause} shortcut="Alt+P" onClick={() => setPaused(!isPaused)}>
      {isPaused ? 'Play' : 'Pause'}
    </Button>
  )
  if (!scene) return <Empty icon={Type} title="Text only" advice="This example has no scene." />
  if (!footage || selected) return <Simulated {...props} {...{ scene, isPaused, pauseButton }} />
  if (!moves?.length || circling) return <Snapshot key={id} {...props} scene={scene} />
  const tools = (
    <>
      {pauseButton}
      <ZoomButton />
    </>
  )
  return <ClipLoop key={id} example={example} footage={footage} isPlaying={!isPaused} tools={tools} />
}
