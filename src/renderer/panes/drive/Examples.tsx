import { Shuffle } from 'lucide-react'
import { useMemo, useState, type ReactNode } from 'react'
import { isPunctuation, tokenize, type Token } from '../../../core/text/tokenize.ts'
import type { DemonstrationRow } from '../../../main/api/demonstrations.ts'
import { useProject } from '../../backend/client.ts'
import { useDemonstrations } from '../../backend/demonstrations.ts'
import { Button } from '../../components/Button.tsx'
import { SentenceButton } from '../../components/SentenceButton.tsx'
import type { Glossary } from '../../meaning/glossary.ts'

const SHOWN = 8
/** Enough that some are left when those with unknown words are taken out. */
const FETCHED = 40

interface Props {
  glossary: Glossary
  /** With a real arm, an example cannot bring its scene. */
  isReal: boolean
  onPick: (row: DemonstrationRow) => void
}

/** The project's sentences whose every word the model knows. */
export function Examples({ glossary, isReal, onPick }: Props): ReactNode {
  const { demonstrations } = useProject()
  const [offset, setOffset] = useState(0)
  // An entry of the lexicon may be a phrase.
  const known = useMemo(() => new Set([...glossary.byWord.keys()].flatMap(tokenize).map(({ key }) => key)), [glossary])
  const isKnown = ({ key }: Token): boolean => isPunctuation(key) || known.has(key)
  const { rows: all = [] } = useDemonstrations({ offset, limit: FETCHED }) ?? {}
  const rows = all.filter(({ text }) => text && tokenize(text).every(isKnown)).slice(0, SHOWN)
  if (demonstrations === 0) return <p className="muted">This project has no sentences to offer.</p>
  return (
    <>
      <p className="muted">Sentences from this project{!isReal && '. Each brings its own scene'}.</p>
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
