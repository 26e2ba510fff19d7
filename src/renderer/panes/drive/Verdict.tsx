import type { ReactNode } from 'react'
import { doubtsAbout, optionsOf, questionFor, refusalOf, type Option } from '../../../core/robot/decide.ts'
import { inPlainWords } from '../../../core/robot/plain-words.ts'
import { Button } from '../../components/Button.tsx'
import { percent } from '../../components/format.ts'
import { Notice, type Tone } from '../../components/Notice.tsx'
import type { Phase, Turn } from './useTurns.ts'

export const PHASES: Record<Phase, { tone: Tone; title: string }> = {
  nonsense: { tone: 'bad', title: 'I did not understand' },
  problem: { tone: 'bad', title: 'I cannot do that' },
  'no move': { tone: 'plain', title: 'Read, with no move' },
  asking: { tone: 'doubt', title: 'Asking' },
  declined: { tone: 'plain', title: 'Not done' },
  moving: { tone: 'plain', title: 'Moving' },
  done: { tone: 'good', title: 'Done' },
  stopped: { tone: 'doubt', title: 'Stopped' },
  failed: { tone: 'bad', title: 'The move failed' },
  undone: { tone: 'plain', title: 'Undone' },
}

interface Props {
  turn: Turn
  onChoose: (option: Option) => void
  onDecline: () => void
}

function Question({ turn: { reading, scene, isReal }, onChoose, onDecline }: Props): ReactNode {
  return (
    <>
      <p>
        {doubtsAbout(reading).join(' ')} <strong>{questionFor(reading)}</strong>
      </p>
      {optionsOf(reading).map((option) => (
        <div key={option.letter} className="option row">
          <Button shortcut={`Alt+${option.letter}`} onClick={() => onChoose(option)}>
            <strong>{option.letter}</strong>
            <span className="grow">{inPlainWords(scene, option)}</span>
            {option.confidence !== undefined && <span className="muted">{percent(option.confidence)}</span>}
          </Button>
        </div>
      ))}
      <div className="row">
        <span className="muted small grow">
          {isReal ? 'Choosing moves the real arm. Stand clear of it.' : 'Nothing moves until you choose.'}
        </span>
        <Button shortcut="Alt+N" onClick={onDecline}>
          No
        </Button>
      </div>
    </>
  )
}

/** What the robot did with a command, or what it needs to know first. */
export function Verdict(props: Props): ReactNode {
  const { phase, reading, scene, outcome } = props.turn
  const { tone, title } = PHASES[phase]
  const account =
    phase === 'nonsense' || phase === 'problem'
      ? refusalOf(reading)
      : inPlainWords(scene, outcome) || 'This model reads the words, but names nothing in the scene.'
  return (
    <Notice tone={tone}>
      {phase === 'asking' ? (
        <Question {...props} />
      ) : (
        <p>
          <strong>{title}.</strong> {account}
        </p>
      )}
    </Notice>
  )
}
