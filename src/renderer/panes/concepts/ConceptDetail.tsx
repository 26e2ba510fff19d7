import { keepPreviousData, useQuery } from '@tanstack/react-query'
import { useState, type ReactNode } from 'react'
import type { Concept } from '../../../core/concepts/concept.ts'
import { SentenceButton } from '../../components/SentenceButton.tsx'
import { Share } from '../../components/Share.tsx'
import type { Glossary } from '../../meaning/glossary.ts'
import { Meaning } from '../../meaning/Meaning.tsx'
import { conceptDetail } from '../../../core/concepts/names.ts'
import { SceneView } from '../../scene/SceneView.tsx'
import { findInstances } from './instances.ts'

const SHOWN_WORDS = 5

interface Props {
  concept: Concept
  glossary: Glossary
}

function Examples({ concept, glossary }: Props): ReactNode {
  const { data: instances } = useQuery({
    queryKey: ['instances', concept, glossary.wordsFor(concept.id)[0]?.word],
    queryFn: () => findInstances(concept, glossary),
    placeholderData: keepPreviousData,
  })
  const [chosenId, setChosenId] = useState('')
  if (!instances) return null
  if (instances.length === 0) return <p className="padded muted">A quick look through the project found no example.</p>
  const chosen = instances.find(({ id }) => id === chosenId) ?? instances[0]
  return (
    <>
      <div className="example-scene panel">
        <SceneView scene={chosen.scene} marks={chosen.marks} />
      </div>
      <ul className="example-list scroll grow small" aria-label="Examples">
        {instances.map(({ id, text, generated }) => (
          <li key={id}>
            <SentenceButton
              text={text}
              generated={generated}
              aria-current={id === chosen.id}
              onClick={() => setChosenId(id)}
            />
          </li>
        ))}
      </ul>
    </>
  )
}

export function ConceptDetail({ concept, glossary }: Props): ReactNode {
  const entries = glossary.wordsFor(concept.id).slice(0, SHOWN_WORDS)
  return (
    <section className="aside panel" aria-label="Concept">
      <header className="stack">
        <div>
          <h2>
            <Meaning meaning={concept.id} glossary={glossary} brief />
          </h2>
          <p className="muted small">{conceptDetail(concept)}</p>
        </div>
        <h3>{entries.length > 0 ? 'How often each word means it' : 'No word was learned for it'}</h3>
        <ul>
          {entries.map(({ word, probability }) => (
            <li key={word} className="row">
              <bdi className="concept-word clipped">{word}</bdi>
              <Share value={probability} />
            </li>
          ))}
        </ul>
      </header>
      <Examples concept={concept} glossary={glossary} />
    </section>
  )
}
