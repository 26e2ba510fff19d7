import { useMemo, useState, type ReactNode } from 'react'
import type { Concept } from '../../../core/concepts/concept.ts'
import { Concepts } from '../../../core/concepts/concepts.ts'
import { useDemonstrations, useExample } from '../../backend/demonstrations.ts'
import { Share } from '../../components/Share.tsx'
import type { Glossary } from '../../meaning/glossary.ts'
import { Meaning } from '../../meaning/Meaning.tsx'
import { conceptDetail } from '../../meaning/names.ts'
import { tokenize } from '../../../core/text/tokenize.ts'
import { marksOf } from '../../scene/marks.ts'
import { SceneView } from '../../scene/SceneView.tsx'

const SHOWN_WORDS = 5
const SHOWN_EXAMPLES = 6
const SEARCHED = 100

interface Props {
  concept: Concept
  glossary: Glossary
}

const spaced = (text: string): string =>
  ` ${tokenize(text)
    .map(({ key }) => key)
    .join(' ')} `

/** Demonstrations that use the concept's first word. Its instances are framed or, if it has none, the move. */
function Examples({ concept, glossary }: Props): ReactNode {
  const concepts = useMemo(() => new Concepts(glossary.report.spaces), [glossary])
  const word = glossary.wordsFor(concept.id)[0]?.word ?? ''
  const found = useDemonstrations({ search: word, offset: 0, limit: SEARCHED })?.rows ?? []
  // The search also finds the word inside longer ones.
  const rows = found.filter(({ text }) => !word || spaced(text ?? '').includes(spaced(word))).slice(0, SHOWN_EXAMPLES)
  const [chosenId, setChosenId] = useState('')
  const chosen = rows.find(({ id }) => id === chosenId) ?? rows[0]
  const example = useExample(chosen?.id)
  const scene = example?.scene
  if (!example || !scene) return null
  const instances = scene.objects.filter((object) => concepts.ofObject(object).some(({ id }) => id === concept.id))
  if (!word && instances.length === 0) return null
  return (
    <>
      <div className="example-scene panel">
        <SceneView
          scene={scene}
          marks={instances.length > 0 ? instances.map((object) => ({ object })) : marksOf(scene, example)}
        />
      </div>
      <ul className="example-list scroll grow small" aria-label="Examples">
        {rows.map((row) => (
          <li key={row.id}>
            <button
              type="button"
              className="item row"
              aria-current={row === chosen}
              onClick={() => setChosenId(row.id)}
            >
              <bdi className="grow">{row.text ?? row.name}</bdi>
              {row.generated && <span className="badge">generated</span>}
            </button>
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
            <Meaning meaning={concept.id} glossary={glossary} />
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
