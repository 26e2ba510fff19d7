import type { ReactNode } from 'react'
import { Glyph } from './Glyph.tsx'
import type { Glossary } from './glossary.ts'
import './meaning.css'
import { conceptDetail } from './names.ts'

/** What a word or a leaf of a tree means: a concept's picture and name, or the method's own notation. */
export function Meaning({ meaning, glossary }: { meaning: string; glossary: Glossary }): ReactNode {
  const concept = glossary.concept(meaning)
  const name = glossary.name(meaning)
  if (!concept) return name === meaning ? <code>{meaning}</code> : <span className="meaning muted">{name}</span>
  return (
    <span className="meaning" title={conceptDetail(concept)}>
      <Glyph concept={concept} spaces={glossary.report.spaces} />
      <span>{name}</span>
    </span>
  )
}
