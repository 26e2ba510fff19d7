import { useMemo, type ReactNode } from 'react'
import type { GrammarRule } from '../../../core/learners/learner.ts'
import { wordKey } from '../../../core/text/tokenize.ts'
import { LongTable } from '../../components/LongTable.tsx'
import { Share } from '../../components/Share.tsx'
import type { Glossary } from '../../meaning/glossary.ts'
import { Meaning } from '../../meaning/Meaning.tsx'

/** The rules for one symbol together, the likeliest first. */
function findRules(glossary: Glossary, search: string): GrammarRule[] {
  const sought = wordKey(search.trim())
  const found = glossary.report.rules.filter(({ left, right }) =>
    wordKey([left, ...right].map((symbol) => glossary.name(symbol)).join(' ')).includes(sought),
  )
  const groups = Map.groupBy(found, ({ left }) => left)
  return [...groups.values()].flatMap((rules) => rules.sort((a, b) => b.probability - a.probability))
}

export function Grammar({ glossary, search }: { glossary: Glossary; search: string }): ReactNode {
  const rules = useMemo(() => findRules(glossary, search), [glossary, search])
  return (
    <LongTable label="Grammar rules" headings={['Symbol', 'Becomes', 'Probability']} items={rules}>
      {({ left, right, probability }) => (
        <>
          <th scope="row">
            <Meaning meaning={left} glossary={glossary} />
          </th>
          <td>
            <span className="symbols row wrap">
              →
              {right.map((symbol, index) => (
                <Meaning key={index} meaning={symbol} glossary={glossary} />
              ))}
            </span>
          </td>
          <td className="share-cell">
            <Share value={probability} />
          </td>
        </>
      )}
    </LongTable>
  )
}
