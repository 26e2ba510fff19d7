import { Joystick, Type } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import { applyMoves } from '../../../core/scene/support.ts'
import type { DemonstrationRow } from '../../../main/api/demonstrations.ts'
import { api } from '../../backend/client.ts'
import { useExample } from '../../backend/demonstrations.ts'
import { attempt } from '../../backend/messages.ts'
import { Button } from '../../components/Button.tsx'
import { Empty } from '../../components/Empty.tsx'
import { Tabs } from '../../components/Tabs.tsx'
import { useKey } from '../../hooks/useKey.ts'
import { Formula } from '../../meaning/Formula.tsx'
import { describeOutcome } from '../../../core/scene/describe.ts'
import { marksAfter, marksOf } from '../../scene/marks.ts'
import { SceneView } from '../../scene/SceneView.tsx'
import { paneStore } from '../../shell/navigation.ts'

const MOMENTS = [
  { name: 'Before', shortcut: 'B' },
  { name: 'After', shortcut: 'A' },
] as const

export function Demonstration({ row }: { row: DemonstrationRow }): ReactNode {
  const example = useExample(row.id)
  const [moment, setMoment] = useState<'Before' | 'After'>('Before')
  useKey('B', () => setMoment('Before'))
  useKey('A', () => setMoment('After'))
  if (!example) return null
  const { scene, moves = [], sentences } = example
  const after = scene && moves.length > 0 && moment === 'After' ? applyMoves(scene, moves) : undefined
  const drive = async (): Promise<void> => {
    await api.drive.setScene({ demonstration: row.id })
    paneStore.set('Drive')
  }
  return (
    <>
      {scene ? (
        <SceneView scene={after ?? scene} marks={after ? marksAfter(after, example) : marksOf(scene, example)}>
          {moves.length > 0 && <Tabs label="Moment" tabs={MOMENTS} chosen={moment} onChoose={setMoment} />}
        </SceneView>
      ) : (
        <Empty icon={Type} title="Text only" advice="This example has no scene." />
      )}
      <footer className="said stack">
        <div className="row">
          <div className="grow">
            <h2 className="clipped">
              {example.id} <span className="muted small">from {row.source}</span>
            </h2>
            {scene && <p className="muted small clipped">{describeOutcome(scene, example)}</p>}
          </div>
          {example.heldOut && <span className="badge">held out for testing</span>}
          {scene && (
            <Button icon={Joystick} shortcut="U" onClick={() => attempt(drive)}>
              Use in Drive
            </Button>
          )}
        </div>
        <ul className="scroll grow" aria-label="Sentences" tabIndex={0}>
          {sentences.map(({ text, generated, logicalForm }, index) => (
            <li key={index} className="row">
              <div className="grow">
                <p dir="auto">{text}</p>
                {logicalForm && <Formula text={logicalForm} />}
              </div>
              {generated && <span className="badge">generated</span>}
            </li>
          ))}
          {sentences.length === 0 && <li className="muted">Nobody has described this one.</li>}
        </ul>
      </footer>
    </>
  )
}
