import { useCallback, useState, type ReactNode } from 'react'
import type { Concept, ConceptSpace } from '../../../core/concepts/concept.ts'
import { GEOMETRY_SPACE } from '../../../core/concepts/geometry.ts'
import { Figure } from '../../components/Figure.tsx'
import { counted } from '../../components/format.ts'
import type { Glossary } from '../../meaning/glossary.ts'
import { Meaning } from '../../meaning/Meaning.tsx'
import { ConceptDetail } from './ConceptDetail.tsx'
import { curvePlot, pointsPlot } from './plots.ts'

const FIGURE_HEIGHT = 260
const CARD_WORDS = 3
/** Of the commonest word's uses. Rarer words are mostly slips, which the concept's detail still lists. */
const CARD_SHARE = 0.02

function Figures({ space, glossary }: { space: ConceptSpace; glossary: Glossary }): ReactNode {
  const { name, curve = [] } = space
  const points = useCallback(
    () => pointsPlot(space, ({ id }) => glossary.wordsFor(id)[0]?.word ?? ''),
    [space, glossary],
  )
  const bic = useCallback(() => curvePlot(space.curve ?? []), [space])
  return (
    <div className="figures">
      <figure className="stack">
        <h3>Points and clusters</h3>
        <Figure label={`The points of ${name}, by cluster`} height={FIGURE_HEIGHT} plot={points} />
      </figure>
      {curve.length > 0 && (
        <figure className="stack">
          <h3>How many clusters</h3>
          <Figure label={`BIC against the number of ${name} clusters`} height={FIGURE_HEIGHT} plot={bic} />
        </figure>
      )}
    </div>
  )
}

function originOf(name: string, space: ConceptSpace | undefined): string {
  if (name === GEOMETRY_SPACE) return 'Perceived without learning. Only the words for them are learned.'
  return space?.mixture
    ? 'A Gaussian mixture, with as many clusters as BIC favours.'
    : 'One concept for each kind seen.'
}

export function Spaces({ glossary }: { glossary: Glossary }): ReactNode {
  const groups = Map.groupBy(glossary.report.concepts, ({ space }) => space)
  const [chosenId, setChosenId] = useState('')
  const chosen = glossary.concept(chosenId) ?? glossary.report.concepts[0]
  const space = glossary.report.spaces.find(({ name }) => name === chosen.space)
  const card = (concept: Concept): ReactNode => {
    const entries = glossary.wordsFor(concept.id)
    const words = entries.filter(({ count }) => count >= CARD_SHARE * entries[0].count).slice(0, CARD_WORDS)
    return (
      <li key={concept.id}>
        <button
          type="button"
          className="item stack"
          aria-current={concept === chosen}
          onClick={() => setChosenId(concept.id)}
        >
          {words.length > 0 ? (
            <strong>{words.map(({ word }) => word).join(', ')}</strong>
          ) : (
            <span className="muted">no word</span>
          )}
          <Meaning meaning={concept.id} glossary={glossary} />
          {concept.count > 0 && <span className="muted small">seen {counted(concept.count, 'time')}</span>}
        </button>
      </li>
    )
  }
  return (
    <>
      <nav className="space-list scroll" aria-label="Feature spaces">
        {[...groups].map(([name, concepts]) => (
          <button
            key={name}
            type="button"
            className="item row"
            aria-current={name === chosen.space}
            onClick={() => setChosenId(concepts[0].id)}
          >
            <span className="clipped grow">{name}</span>
            <span className="muted small">{concepts.length}</span>
          </button>
        ))}
      </nav>
      <div className="padded stack loose scroll grow">
        <div>
          <h2>{chosen.space}</h2>
          <p className="muted">{originOf(chosen.space, space)}</p>
        </div>
        <ul className="concept-cards" aria-label="Concepts">
          {groups.get(chosen.space)?.map(card)}
        </ul>
        {space?.mixture && <Figures space={space} glossary={glossary} />}
      </div>
      <ConceptDetail concept={chosen} glossary={glossary} />
    </>
  )
}
