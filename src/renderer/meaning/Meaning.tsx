import type { ReactNode } from 'react'
import { Formula } from './Formula.tsx'
import { Glyph } from './Glyph.tsx'
import type { Glossary } from './glossary.ts'
import './meaning.css'
import { conceptDetail, conceptName } from '../../core/concepts/names.ts'
import { gistOf } from '../../core/lambda/shorthand.ts'

interface Props {
  meaning: string
  glossary: Glossary
  /** Where room is short. */
  brief?: boolean
}

/** What a word or a leaf of a tree means: a concept's picture and name, or the method's own notation. */
export function Meaning({ meaning, glossary, brief }: Props): ReactNode {
  const concept = glossary.concept(meaning)
  const name = glossary.name(meaning)
  if (concept) {
    return (
      <span className="meaning" title={conceptDetail(concept)}>
        <Glyph concept={concept} spaces={glossary.report.spaces} />
        <span>{brief ? conceptName(concept) : name}</span>
      </span>
    )
  }
  if (name !== meaning) return <span className="meaning muted">{name}</span>
  if (glossary.method !== 'ccg') return <code>{meaning}</code>
  return brief ? <code title={meaning}>{gistOf(meaning)}</code> : <Formula text={meaning} />
}
