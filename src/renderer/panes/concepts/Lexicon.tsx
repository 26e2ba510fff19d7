import { Ban, Pencil, Pin } from 'lucide-react'
import { useMemo, type ReactNode } from 'react'
import type { LexiconEntry, WordRuling } from '../../../core/learners/learner.ts'
import { Button } from '../../components/Button.tsx'
import { LongTable } from '../../components/LongTable.tsx'
import { Share } from '../../components/Share.tsx'
import type { Glossary } from '../../meaning/glossary.ts'
import { Meaning } from '../../meaning/Meaning.tsx'
import { findEntries } from './entries.ts'
import { hasRuling, type RulingsDraft } from './useRulings.ts'

export const VERDICTS = [
  { verdict: 'pin', icon: Pin, verb: 'Pin' },
  { verdict: 'forbid', icon: Ban, verb: 'Forbid' },
] as const

const HEADINGS = ['Word', 'Meaning', 'Share of its uses', 'Uses']

interface Props {
  glossary: Glossary
  search: string
  draft?: RulingsDraft
}

export function Lexicon({ glossary, search, draft }: Props): ReactNode {
  const entries = useMemo(() => findEntries(glossary, search), [glossary, search])
  // A ccg word reaches its concept through a constant, and rulings are about the constant.
  const canRuleOn = ({ meaning }: LexiconEntry): boolean => glossary.method !== 'ccg' || !glossary.concept(meaning)
  return (
    <LongTable label="Lexicon" headings={draft ? [...HEADINGS, 'Pin, forbid, correct'] : HEADINGS} items={entries}>
      {(entry) => (
        <>
          <th scope="row">
            <bdi>{entry.word}</bdi>
          </th>
          <td>
            <Meaning meaning={entry.meaning} glossary={glossary} />
          </td>
          <td className="share-cell">
            <Share value={entry.probability} />
          </td>
          <td className="muted">
            {entry.count.toLocaleString('en', { maximumFractionDigits: entry.count < 10 ? 1 : 0 })}
          </td>
          {draft &&
            (canRuleOn(entry) ? <Verdicts entry={entry} name={glossary.name(entry.meaning)} draft={draft} /> : <td />)}
        </>
      )}
    </LongTable>
  )
}

function Verdicts({ entry, name, draft }: { entry: LexiconEntry; name: string; draft: RulingsDraft }): ReactNode {
  const { word, meaning } = entry
  const correct = (): void => {
    draft.type({ word, meaning })
    document.getElementById('ruling-meaning')?.focus()
  }
  return (
    <td className="verdicts">
      {VERDICTS.map(({ verdict, icon, verb }) => {
        const ruling: WordRuling = { word, meaning, verdict }
        const isMade = hasRuling(draft.rulings, ruling)
        return (
          <Button
            key={verdict}
            look="quiet"
            icon={icon}
            label={`${verb} “${word}” as ${name}`}
            aria-pressed={isMade}
            onClick={() => (isMade ? draft.remove(ruling) : draft.add(ruling))}
          />
        )
      })}
      <Button look="quiet" icon={Pencil} label={`Correct “${word}” from ${name}`} onClick={correct} />
    </td>
  )
}
