import type { ReactNode } from 'react'
import type { Turn } from './useTurns.ts'
import { PHASES } from './Verdict.tsx'

export function History({ turns, onPick }: { turns: Turn[]; onPick: (text: string) => void }): ReactNode {
  if (turns.length === 0)
    return <p className="muted">Your commands will be listed here. ↑ in the field recalls them.</p>
  return (
    <ul className="commands" aria-label="Earlier commands">
      {turns.map(({ id, text, phase }) => (
        <li key={id}>
          <button type="button" className="item row" onClick={() => onPick(text)}>
            <bdi className="grow">{text}</bdi>
            <span className="badge">{PHASES[phase].title}</span>
          </button>
        </li>
      ))}
    </ul>
  )
}
