import { useQuery } from '@tanstack/react-query'
import { Dices, Hand, Maximize, Minimize } from 'lucide-react'
import { useRef, useState, type ReactNode } from 'react'
import type { Move } from '../../../core/scene/scene.ts'
import type { DemonstrationRow } from '../../../main/api/demonstrations.ts'
import type { DriveState } from '../../../main/api/drive.ts'
import type { ModelSummary } from '../../../main/api/models.ts'
import { stopArm } from '../../backend/arm.ts'
import { api, robotStore } from '../../backend/client.ts'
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
import { ReadingView } from './ReadingView.tsx'
import { marksFor } from './turn-marks.ts'
import { useAudience } from './useAudience.ts'
import { useTurns } from './useTurns.ts'
import { Verdict } from './Verdict.tsx'

const SIDES = [{ name: 'Reading' }, { name: 'Examples' }, { name: 'History' }, { name: 'Robot' }] as const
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
  const [chosenSide, setSide] = useState<(typeof SIDES)[number]['name']>('Examples')
  const [isAudience, setAudience] = useAudience()
  const [showing, setShowing] = useState<{ turn: string; move?: Move }>()
  const { turns, isBusy, command, choose, decline, correct } = useTurns(model.id, state.revision)
  const turn = turns[0]?.model === model.id ? turns[0] : undefined
  const side = isAudience ? 'Reading' : chosenSide
  const corrected = side === 'Reading' && turn?.id === showing?.turn ? turn : undefined
  const { error: blindness } = useQuery({
    queryKey: ['look'],
    queryFn: () => api.drive.look().then(() => null),
    enabled: state.isReal && !isBusy && turn?.phase !== 'asking',
    refetchInterval: LOOK_MS,
    meta: { quiet: true },
  })
  const [fault = blindness?.message] = useStore(robotStore)?.faults ?? []
  const marks = corrected
    ? marksOf(corrected.scene, { moves: showing?.move && [showing.move] })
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

  return (
    <div className={`drive grow ${isAudience ? 'audience' : ''}`}>
      <section className="card panel grow" aria-label="Robot">
        <SceneView scene={corrected?.scene ?? state.scene} marks={marks}>
          {!state.isReal && (
            <Button icon={Dices} shortcut="Alt+S" onClick={() => attempt(() => api.drive.setScene({}))}>
              New scene
            </Button>
          )}
          <Button icon={isAudience ? Minimize : Maximize} shortcut="Alt+V" onClick={() => setAudience(!isAudience)}>
            {isAudience ? 'Leave' : 'Audience'}
          </Button>
          <span className={`badge ${state.isReal ? 'real-arm' : ''}`}>
            {state.isReal ? 'Real' : 'Simulated'} arm{state.action && `: ${state.action}`}
          </span>
        </SceneView>
        <footer className="stack">
          {state.isReal && fault && <Notice tone="doubt">{fault}</Notice>}
          <CommandBar
            field={field}
            text={text}
            onText={setText}
            history={turns.map((earlier) => earlier.text)}
            disabled={isBusy || state.moving}
            onCommand={() => {
              setSide('Reading')
              attempt(() => command(text.trim()))
            }}
          />
        </footer>
      </section>
      <section className="reading card panel" aria-label="Understanding">
        <header>
          <h2 className="unseen">{side}</h2>
          {isAudience ? <StopButton /> : <Tabs label="Side panel" tabs={SIDES} chosen={side} onChoose={setSide} />}
        </header>
        <div className="padded stack loose scroll grow" role="tabpanel" aria-label={side}>
          {side === 'Examples' && glossary && (
            <Examples glossary={glossary} isReal={state.isReal} onPick={(row) => attempt(() => pickExample(row))} />
          )}
          {side === 'History' && <History turns={turns} onPick={fill} />}
          {side === 'Robot' && robot}
          {side === 'Reading' && !turn && <p className="muted">Type a command to see what the robot makes of it.</p>}
          {corrected && (
            <Correction
              turn={corrected}
              move={showing?.move}
              isBusy={isBusy}
              onMove={(move) => setShowing({ turn: corrected.id, move })}
              onLearn={(move) => answer(() => attempt(() => correct(corrected, move)))}
              onCancel={() => answer(() => setShowing(undefined))}
            />
          )}
          {side === 'Reading' && turn && !corrected && (
            <>
              <Verdict
                turn={turn}
                onChoose={(option) => answer(() => attempt(() => choose(turn, option)))}
                onDecline={() => answer(() => decline(turn))}
              />
              {model.method === 'joint' && (
                <div>
                  <Button
                    icon={Hand}
                    shortcut="Alt+L"
                    onClick={() => {
                      stopArm()
                      setShowing({ turn: turn.id })
                    }}
                  >
                    No, like this
                  </Button>
                </div>
              )}
              {glossary && <ReadingView reading={turn.reading} glossary={glossary} />}
            </>
          )}
        </div>
      </section>
    </div>
  )
}
