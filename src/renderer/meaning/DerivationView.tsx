import type { ReactNode } from 'react'
import type { Derivation } from '../../core/learners/learner.ts'
import { syntaxOf } from '../../core/lambda/shorthand.ts'

interface Step extends Derivation {
  /** One more than its highest child's. */
  height: number
}

/** Children before their parent, which is last. */
function stepsOf(derivation: Derivation): Step[] {
  const below = derivation.children.flatMap(stepsOf)
  return [...below, { ...derivation, height: 1 + Math.max(0, ...below.map(({ height }) => height)) }]
}

/** Laid out as the CCG literature does: the words on top, and each step ruled off under the words that it spans. */
export function DerivationView({ derivation, words }: { derivation: Derivation; words: string[] }): ReactNode {
  return (
    <div className="derivation scroll" role="group" aria-label="Derivation" tabIndex={0}>
      {words.map((word, index) => (
        <strong key={index} style={{ gridRow: 1, gridColumn: index + 1 }}>
          {word}
        </strong>
      ))}
      {stepsOf(derivation).map(({ span: [from, to], height, category, rule }, index) => (
        <div key={index} style={{ gridRow: height + 1, gridColumn: `${from + 1} / ${to + 1}` }}>
          <code title={category}>{syntaxOf(category)}</code>
          {height > 1 && <small>{rule}</small>}
        </div>
      ))}
    </div>
  )
}
