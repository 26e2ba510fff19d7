import { useEffect, useRef, type ReactNode } from 'react'
import { inPlainWords } from '../../../core/robot/plain-words.ts'
import type { Move } from '../../../core/scene/scene.ts'
import { Button } from '../../components/Button.tsx'
import type { Lesson } from './lesson.ts'
import { TableMap } from './TableMap.tsx'
import type { Turn } from './useTurns.ts'

interface Props {
  turn: Turn
  lesson: Lesson
  isBusy: boolean
  onChange: (lesson: Lesson) => void
  onLearn: (move: Move) => void
  onCancel: () => void
}

/** Where the user shows the move that a command meant. */
export function Correction({ turn: { scene, text }, lesson, isBusy, onChange, onLearn, onCancel }: Props): ReactNode {
  const { move, isRefused } = lesson
  const request = useRef<HTMLParagraphElement>(null)
  useEffect(() => request.current?.focus(), [])
  return (
    <div className="correction stack">
      <p ref={request} tabIndex={-1}>
        <strong>
          Show me what “<bdi>{text}</bdi>” means.
        </strong>
      </p>
      <p className="muted">
        Choose the object, here or in the scene. To move it, then choose what it goes on, or use the arrow keys.
      </p>
      <TableMap scene={scene} lesson={lesson} onChange={onChange} />
      <p role="status">
        {isRefused && 'It cannot rest there. '}
        {move ? inPlainWords(scene, { moves: [move] }) : 'No object is chosen yet.'}
      </p>
      <div className="row">
        <Button look="primary" shortcut="Alt+L" disabled={!move || isBusy} onClick={() => move && onLearn(move)}>
          {isBusy ? 'Learning…' : 'Learn this'}
        </Button>
        <Button shortcut="Alt+N" onClick={onCancel}>
          Cancel
        </Button>
      </div>
    </div>
  )
}
