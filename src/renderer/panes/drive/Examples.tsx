import { Shuffle } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import type { DemonstrationRow } from '../../../main/api/demonstrations.ts'
import { useProject } from '../../backend/client.ts'
import { useDemonstrations } from '../../backend/demonstrations.ts'
import { Button } from '../../components/Button.tsx'
import { SentenceButton } from '../../components/SentenceButton.tsx'

const SHOWN = 8

export function Examples({ onPick }: { onPick: (row: DemonstrationRow) => void }): ReactNode {
  const { demonstrations } = useProject()
  const [offset, setOffset] = useState(0)
  const rows = useDemonstrations({ offset, limit: SHOWN })?.rows.filter(({ text }) => text) ?? []
  if (demonstrations === 0) return <p className="muted">Type a command. This project has no sentences to offer.</p>
  return (
    <>
      <p className="muted">Type a command, or take one of these with its scene.</p>
      <ul className="commands" aria-label="Example commands">
        {rows.map((row) => (
          <li key={row.id}>
            <SentenceButton text={row.text} generated={row.generated} onClick={() => onPick(row)} />
          </li>
        ))}
      </ul>
      {demonstrations > SHOWN && (
        <div>
          <Button icon={Shuffle} onClick={() => setOffset(Math.floor(Math.random() * (demonstrations - SHOWN + 1)))}>
            Others
          </Button>
        </div>
      )}
    </>
  )
}
