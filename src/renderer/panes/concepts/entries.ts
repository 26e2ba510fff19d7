import type { LexiconEntry } from '../../../core/learners/learner.ts'
import { wordKey } from '../../../core/text/tokenize.ts'
import type { Glossary } from '../../meaning/glossary.ts'

/** Each word's entries together. A search finds words and meanings, and puts the very word first. */
export function findEntries(glossary: Glossary, search: string): LexiconEntry[] {
  const sought = wordKey(search.trim())
  const entries = [...glossary.byWord.values()].flat()
  if (!sought) return entries
  const meanings = new Set(
    glossary.byMeaning.keys().filter((meaning) => wordKey(glossary.name(meaning)).includes(sought)),
  )
  const others = entries.filter(
    ({ word, meaning }) => word !== sought && (word.includes(sought) || meanings.has(meaning)),
  )
  return [...(glossary.byWord.get(sought) ?? []), ...others]
}
