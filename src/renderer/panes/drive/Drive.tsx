import { useQuery } from '@tanstack/react-query'
import { Dices, Maximize, Minimize, Undo2 } from 'lucide-react'
import { useRef, useState, type ReactNode } from 'react'
import { isStop } from '../../../core/robot/decide.ts'
import type { DemonstrationRow } from '../../../main/api/demonstrations.ts'
import type { DriveState } from '../../../main/api/drive.ts'
import type { ModelSummary } from '../../../main/api/models.ts'
import { stopArm } from '../../backend/arm.ts'
import { api, robotStore, useProject } from '../../backend/client.ts'
import { attempt } from '../../backend/messages.ts'
import { useGlossary } from '../../backend/models.ts'
import { Button } from '../../components/Button.tsx'
import { Notice } from '../../components/Notice.tsx'
import { StopButton } from '../../components/StopButton.tsx'
import { Tabs } from '../../components/Tabs.tsx'
import { useStore } from '../../hooks/store.ts'
import { marksOf } from '../../scene/marks.ts'
import { SceneView } from '../../scene/SceneView.tsx'
import { CommandBar } from './CommandBar.tsx'
import { Correction } from './Correction.tsx'
import { Examples } from './Examples.tsx'
import { History } from './History.tsx'
import { startLesson, withObject, withPlace, type Lesson } from './lesson.ts'
import { marksFor } from './turn-marks.ts'
import { TurnView } from './TurnView.tsx'
import { useAudience } from './useAudience.ts'
import { useTurns } from './useTurns.ts'
import { Vocabulary } from './Vocabulary.tsx'

const SIDES = [
  { name: 'Reading' },
  { name: 'Vocabulary' },
  { name: 'Examples' },
  { name: 'History' },
  { name: 'Robot' },
] as const
type Side = (typeof SIDES)[number]['name']

const LOOK_MS = 700

interface Props {
  model: ModelSummary
  state: DriveState
  /** The controls of a real robot. */
  robot: ReactNode
}

export function Drive({ model, state, robot }: Props): ReactNode {
  const glossary = useGlossary(model)
  const field = useRef<HTMLInputElement>(null)
  const [text, setText] = useState('')
  const { demonstrations } = useProject()
  const [chosenSide, setSide] = useState<Side>(demonstrations > 0 ? 'Examples' : 'Vocabulary')
  const [isAudience, setAudience] = useAudience()
  const [lesson, setLesson] = useState<Lesson & { turn: string }>()
  const { turns, isBusy, command, choose, decline, correct, undo } = useTurns(model.id, state.revision)
  const turn = turns[0]?.model === model.id ? turns[0] : undefined
  const audienceSide = turn ? 'Reading' : 'Vocabulary'
  const side = isAudience ? audienceSide : chosenSide
  const teaching = side === 'Reading' && turn && turn.id === lesson?.turn ? { turn, lesson } : undefined
  const { error: blindness } = useQuery({
    queryKey: ['look'],
    queryFn: () => api.drive.look().then(() => null),
    enabled: state.isReal && !isBusy && turn?.phase !== 'asking',
    refetchInterval: LOOK_MS,
    meta: { quiet: true },
  })
  const [fault = blindness?.message] = useStore(robotStore)?.faults ?? []
  const marks = teaching
    ? marksOf(teaching.turn.scene, { moves: teaching.lesson.move && [teaching.lesson.move] })
    : turn && marksFor(turn, state)

  const fill = (picked: string): void => {
    setText(picked)
    field.current?.focus()
  }
  const pickExample = async ({ id, objects, text: sentence }: DemonstrationRow): Promise<void> => {
    if (objects > 0 && !state.isReal) await api.drive.setScene({ demonstration: id })
    fill(sentence ?? '')
  }
  const answer = (act: () => void): void => {
    act()
    field.current?.select()
  }
  const teach = (next: Lesson): void => setLesson(turn && { ...next, turn: turn.id })
  const canCommand = !isBusy && !state.moving
  const give = (): void => {
    if (isStop(text)) return stopArm()
    setSide('Reading')
    attempt(() => command(text.trim()))
  }

  return (
    <div className={`drive grow ${isAudience ? 'audience' : ''}`}>
      <section className="card panel grow" aria-label="Robot">
        <SceneView
          scene={teaching?.turn.scene ?? state.scene}
          marks={marks}
          onPick={teaching && ((id) => teach(withObject(teaching.turn.scene, teaching.lesson, id)))}
          onPickPlace={teaching && ((place) => teach(withPlace(teaching.turn.scene, teaching.lesson, place)))}
        >
          {!state.isReal && (
            <>
              <Button icon={Dices} shortcut="Alt+S" onClick={() => answer(() => attempt(() => api.drive.setScene({})))}>
                New scene
              </Button>
              <Button
                icon={Undo2}
                shortcut="Alt+Z"
                disabled={!undo || !canCommand}
                onClick={() => answer(() => attempt(undo!))}
              >
                Undo
              </Button>
            </>
          )}
          <Button
            icon={isAudience ? Minimize : Maximize}
            shortcut="Alt+V"
            onClick={() => answer(() => setAudience(!isAudience))}
          >
            {isAudience ? 'Leave' : 'Audience'}
          </Button>
        </SceneView>
        <footer className="stack">
          <span className={`badge arm ${state.isReal ? 'real' : ''}`}>
            {state.isReal ? 'Real' : 'Simulated'} arm{state.action && `: ${state.action}`}
          </span>
          {state.isReal && fault && <Notice tone="doubt">{fault}</Notice>}
          <CommandBar
            field={field}
            text={text}
            onText={setText}
            history={turns.map((earlier) => earlier.text)}
            disabled={!canCommand && !isStop(text)}
            onCommand={give}
          />
        </footer>
      </section>
      <section className="reading card panel" aria-label="Understanding">
        <header className="row">
          {isAudience && (
            <h1 className="grow" dir="auto">
              {turn ? turn.text : 'Tell the robot what to do'}
            </h1>
          )}
          <h2 className="unseen">{side}</h2>
          {isAudience ? <StopButton /> : <Tabs label="Side panel" tabs={SIDES} chosen={side} onChoose={setSide} />}
        </header>
        <div key={side} className="padded stack loose scroll grow" role="tabpanel" aria-label={side} tabIndex={0}>
          {side === 'Vocabulary' && glossary && <Vocabulary glossary={glossary} />}
          {side === 'Examples' && glossary && (
            <Examples glossary={glossary} isReal={state.isReal} onPick={(row) => attempt(() => pickExample(row))} />
          )}
          {side === 'History' && <History turns={turns} onPick={fill} />}
          {side === 'Robot' && robot}
          {teaching && (
            <Correction
              {...teaching}
              isBusy={isBusy}
              onChange={teach}
              onLearn={(move) => answer(() => attempt(() => correct(teaching.turn, move)))}
              onCancel={() => answer(() => setLesson(undefined))}
            />
          )}
          {side === 'Reading' && !teaching && (
            <TurnView
              turn={turn}
              glossary={glossary}
              onChoose={(asked, option) => answer(() => attempt(() => choose(asked, option)))}
              onDecline={(asked) => answer(() => decline(asked))}
              onCorrect={({ scene }) => {
                stopArm()
                teach(startLesson(scene))
              }}
            />
          )}
        </div>
      </section>
    </div>
  )
}
