import { Hand } from 'lucide-react'
import type { ReactNode } from 'react'
import type { Option } from '../../../core/robot/decide.ts'
import { Button } from '../../components/Button.tsx'
import type { Glossary } from '../../meaning/glossary.ts'
import { ReadingView } from './ReadingView.tsx'
import type { Turn } from './useTurns.ts'
import { Verdict } from './Verdict.tsx'

interface Props {
  turn?: Turn
  glossary?: Glossary
  onChoose: (turn: Turn, option: Option) => void
  onDecline: (turn: Turn) => void
  onCorrect: (turn: Turn) => void
}

/** The last command: what came of it, and how it was read. */
export function TurnView({ turn, glossary, onChoose, onDecline, onCorrect }: Props): ReactNode {
  return (
    <>
      <div aria-live="polite">
        {turn ? (
          <Verdict turn={turn} onChoose={(option) => onChoose(turn, option)} onDecline={() => onDecline(turn)} />
        ) : (
          <p className="muted">Type a command to see what the robot makes of it.</p>
        )}
      </div>
      {turn && glossary?.method === 'joint' && (
        <div className="row">
          <Button icon={Hand} shortcut="Alt+L" onClick={() => onCorrect(turn)}>
            No, like this
          </Button>
          <span className="muted small">Correct it, or teach a word.</span>
        </div>
      )}
      {turn && glossary && <ReadingView reading={turn.reading} glossary={glossary} />}
    </>
  )
}
