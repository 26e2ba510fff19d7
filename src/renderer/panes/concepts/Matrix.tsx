import { useMemo, type ReactNode } from 'react'
import { LongTable } from '../../components/LongTable.tsx'
import type { Glossary } from '../../meaning/glossary.ts'
import { Meaning } from '../../meaning/Meaning.tsx'
import { findEntries } from './entries.ts'

const MOST_COLUMNS = 60

/** Each word goes by its likeliest meaning, and each meaning's first word comes before any second: a diagonal. */
function arrange(glossary: Glossary, search: string): { meanings: string[]; words: string[]; omitted: number } {
  const entries = findEntries(glossary, search)
  const found = [...new Set(entries.map(({ meaning }) => meaning))]
  const order = new Map(glossary.report.concepts.map(({ id }, index) => [id, index]))
  const rank = (meaning: string): number => order.get(meaning) ?? order.size
  const meanings = found.slice(0, MOST_COLUMNS).sort((a, b) => rank(a) - rank(b))
  const shown = entries.filter(({ meaning }) => meanings.includes(meaning))
  const byWord = Map.groupBy(shown, ({ word }) => word)
  const byMeaning = Map.groupBy(byWord, ([, [likeliest]]) => likeliest.meaning)
  const rows = meanings.flatMap((meaning) => byMeaning.get(meaning)?.map(([word], round) => ({ word, round })) ?? [])
  const words = rows.sort((a, b) => a.round - b.round).map(({ word }) => word)
  return { meanings, words, omitted: found.length - meanings.length }
}

export function Matrix({ glossary, search }: { glossary: Glossary; search: string }): ReactNode {
  const { meanings, words, omitted } = useMemo(() => arrange(glossary, search), [glossary, search])
  const headings = meanings.map((meaning) => (
    <span key={meaning} className="upright" title={glossary.name(meaning)}>
      <Meaning meaning={meaning} glossary={glossary} brief={glossary.method === 'ccg'} />
    </span>
  ))
  return (
    <div className="matrix panel grow">
      <LongTable label="Words by meaning" headings={['Word', ...headings]} items={words}>
        {(word) => {
          const shares = new Map(glossary.byWord.get(word)?.map(({ meaning, probability }) => [meaning, probability]))
          return (
            <>
              <th scope="row">
                <bdi>{word}</bdi>
              </th>
              {meanings.map((meaning) => {
                const share = Math.round(100 * (shares.get(meaning) ?? 0))
                const background = `color-mix(in srgb, var(--accent) ${share > 50 ? 80 + 0.2 * share : 0.8 * share}%, transparent)`
                return share === 0 ? (
                  <td key={meaning} />
                ) : (
                  <td key={meaning} className={share > 50 ? 'strong' : undefined} style={{ background }}>
                    {share}
                  </td>
                )
              })}
            </>
          )
        }}
      </LongTable>
      <footer className="muted small">
        Each cell is the percentage of a word’s uses that have that meaning.
        {omitted > 0 && ` Search to reach the other ${omitted.toLocaleString('en')} meanings.`}
      </footer>
    </div>
  )
}
