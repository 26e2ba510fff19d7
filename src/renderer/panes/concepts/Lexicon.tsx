import { Ban, Pin } from 'lucide-react'
import { useMemo, type ReactNode } from 'react'
import type { WordRuling } from '../../../core/learners/learner.ts'
import { Button } from '../../components/Button.tsx'
import { LongTable } from '../../components/LongTable.tsx'
import { Share } from '../../components/Share.tsx'
import type { Glossary } from '../../meaning/glossary.ts'
import { Meaning } from '../../meaning/Meaning.tsx'
import { findEntries, isSameRuling, withRuling } from './entries.ts'

export const VERDICTS = { pin: { icon: Pin, verb: 'Pin' }, forbid: { icon: Ban, verb: 'Forbid' } }

interface Props {
  glossary: Glossary
  search: string
  rulings: WordRuling[]
  onChange: (rulings: WordRuling[]) => void
}

export function Lexicon({ glossary, search, rulings, onChange }: Props): ReactNode {
  const entries = useMemo(() => findEntries(glossary, search), [glossary, search])
  const toggle = (ruling: WordRuling): ReactNode => {
    const { icon, verb } = VERDICTS[ruling.verdict]
    const others = rulings.filter((other) => !isSameRuling(other, ruling))
    const isMade = others.length < rulings.length
    return (
      <Button
        look="quiet"
        icon={icon}
        label={`${verb} “${ruling.word}” as ${glossary.name(ruling.meaning)}`}
        aria-pressed={isMade}
        onClick={() => onChange(isMade ? others : withRuling(rulings, ruling))}
      />
    )
  }
  return (
    <LongTable
      label="Lexicon"
      headings={['Word', 'Meaning', 'Share of its uses', 'Uses', 'Pin or forbid']}
      items={entries}
    >
      {({ word, meaning, probability, count }) => (
        <>
          <th scope="row">
            <bdi>{word}</bdi>
          </th>
          <td>
            <Meaning meaning={meaning} glossary={glossary} />
          </td>
          <td className="share-cell">
            <Share value={probability} />
          </td>
          <td className="muted">{count.toLocaleString('en', { maximumFractionDigits: count < 10 ? 1 : 0 })}</td>
          <td className="verdicts">
            {toggle({ word, meaning, verdict: 'pin' })}
            {toggle({ word, meaning, verdict: 'forbid' })}
          </td>
        </>
      )}
    </LongTable>
  )
}
