import { Dices } from 'lucide-react'
import { useEffect, useRef, useState, type ReactNode } from 'react'
import type { DemonstrationRow } from '../../../main/api/demonstrations.ts'
import type { DriveState } from '../../../main/api/drive.ts'
import type { ModelSummary } from '../../../main/api/models.ts'
import { api, driveStore } from '../../backend/client.ts'
import { attempt, reportFailure } from '../../backend/messages.ts'
import { useGlossary } from '../../backend/models.ts'
import { Button } from '../../components/Button.tsx'
import { Tabs } from '../../components/Tabs.tsx'
import { useStore } from '../../hooks/store.ts'
import { marksAfter, marksOf, type Mark } from '../../scene/marks.ts'
import { SceneView } from '../../scene/SceneView.tsx'
import { NeedsModel } from '../../shell/NeedsModel.tsx'
import { CommandBar } from './CommandBar.tsx'
import { optionsOf } from './decide.ts'
import './drive.css'
import { Examples } from './Examples.tsx'
import { History } from './History.tsx'
import { ReadingView } from './ReadingView.tsx'
import { useTurns, type Turn } from './useTurns.ts'
import { Verdict } from './Verdict.tsx'

const SIDES = [{ name: 'Reading' }, { name: 'Examples' }, { name: 'History' }] as const

function marksFor({ phase, scene, reading, outcome, revision }: Turn, now: DriveState): Mark[] {
  if (phase === 'moving') return marksOf(scene, outcome)
  if (revision !== now.revision) return []
  if (phase === 'done' && outcome.moves) return marksAfter(now.scene, outcome)
  if (phase === 'done' || phase === 'shown') return marksOf(now.scene, outcome)
  if (phase !== 'asking') return []
  const options = optionsOf(reading)
  if (options.length === 1) return marksOf(scene, outcome)
  return options.flatMap((option, rank) =>
    marksOf(scene, option, option.letter).map((mark) => ({ ...mark, alternative: rank > 0 })),
  )
}

function Drive({ model, state }: { model: ModelSummary; state: DriveState }): ReactNode {
  const glossary = useGlossary(model)
  const field = useRef<HTMLInputElement>(null)
  const [text, setText] = useState('')
  const [side, setSide] = useState<(typeof SIDES)[number]['name']>('Examples')
  const { turns, isBusy, command, choose, decline } = useTurns(model.id, state.revision)
  const turn = turns[0]?.model === model.id ? turns[0] : undefined

  const fill = (picked: string): void => {
    setText(picked)
    field.current?.focus()
  }
  const pickExample = async ({ id, objects, text: sentence }: DemonstrationRow): Promise<void> => {
    if (objects > 0) await api.drive.setScene({ demonstration: id })
    fill(sentence ?? '')
  }
  const answer = (act: () => void): void => {
    act()
    field.current?.select()
  }

  return (
    <>
      <section className="card panel grow" aria-label="Robot">
        <SceneView scene={state.scene} marks={turn && marksFor(turn, state)}>
          <Button icon={Dices} shortcut="Alt+S" onClick={() => attempt(() => api.drive.setScene({}))}>
            New scene
          </Button>
          <span className="badge">Simulated arm{state.action && `: ${state.action}`}</span>
        </SceneView>
        <footer>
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
          <Tabs label="Side panel" tabs={SIDES} chosen={side} onChoose={setSide} />
        </header>
        <div className="padded stack loose scroll grow" role="tabpanel" aria-label={side}>
          {side === 'Examples' && <Examples onPick={(row) => attempt(() => pickExample(row))} />}
          {side === 'History' && <History turns={turns} onPick={fill} />}
          {side === 'Reading' && !turn && <p className="muted">Type a command to see what the robot makes of it.</p>}
          {side === 'Reading' && turn && (
            <>
              <Verdict
                turn={turn}
                onChoose={(option) => answer(() => attempt(() => choose(turn, option)))}
                onDecline={() => answer(() => decline(turn))}
              />
              {glossary && <ReadingView reading={turn.reading} glossary={glossary} />}
            </>
          )}
        </div>
      </section>
    </>
  )
}

export default function DrivePane(): ReactNode {
  const state = useStore(driveStore)
  useEffect(() => void api.drive.state().then(driveStore.set, reportFailure), [])
  return (
    <NeedsModel promise="You can then type a command, and watch the simulated arm carry it out.">
      {(model) => state && <Drive model={model} state={state} />}
    </NeedsModel>
  )
}
