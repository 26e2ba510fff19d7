import type { ReactNode } from 'react'
import type { Tag } from '../../../core/example.ts'
import type { Glossary } from '../../meaning/glossary.ts'
import { Glyph } from '../../meaning/Glyph.tsx'
import '../../meaning/meaning.css'

const GROUPS: { title: string; tags: Tag[] }[] = [
  { title: 'Actions', tags: ['action'] },
  { title: 'Colours', tags: ['colour'] },
  { title: 'Things', tags: ['shape'] },
  { title: 'Places', tags: ['location', 'relation', 'direction', 'distance'] },
]
const WORDS_EACH = 3
/** Of a word's uses. A common verb is often shared between actions. */
const USUAL = 0.33
/** Of the uses of a meaning's commonest word. Rarer words are mostly misspellings. */
const RARE = 0.05

function usualWords(glossary: Glossary, meaning: string): string[] {
  const entries = glossary.wordsFor(meaning).filter(({ probability }) => probability >= USUAL)
  return entries
    .filter(({ count }) => count >= RARE * entries[0].count)
    .slice(0, WORDS_EACH)
    .map(({ word }) => word)
}

/** What a visitor can say: the usual words for each concept, beside its picture. */
export function Vocabulary({ glossary }: { glossary: Glossary }): ReactNode {
  const { concepts, spaces } = glossary.report
  const named = concepts
    .map((concept) => ({ concept, words: usualWords(glossary, concept.id) }))
    .filter(({ words }) => words.length > 0)
  if (named.length === 0)
    return <p className="muted">This model ties no word to a concept. See its words in Concepts.</p>
  return GROUPS.map(({ title, tags }) => {
    const members = named.filter(({ concept }) => tags.includes(concept.tag))
    return (
      members.length > 0 && (
        <section key={title} className="stack">
          <h3>{title}</h3>
          <ul className="vocabulary" aria-label={`Words for ${title.toLowerCase()}`}>
            {members.map(({ concept, words }) => (
              <li key={concept.id} className="meaning" title={glossary.name(concept.id)}>
                <Glyph concept={concept} spaces={spaces} />
                <bdi>{words.join(', ')}</bdi>
              </li>
            ))}
          </ul>
        </section>
      )
    )
  })
}
