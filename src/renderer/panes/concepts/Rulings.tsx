import { GraduationCap, X } from 'lucide-react'
import type { ReactNode } from 'react'
import type { WordRuling } from '../../../core/learners/learner.ts'
import { wordKey } from '../../../core/text/tokenize.ts'
import type { ModelSummary } from '../../../main/api/models.ts'
import { api, useIsRunning } from '../../backend/client.ts'
import { attempt } from '../../backend/messages.ts'
import { learn } from '../../backend/models.ts'
import { Button } from '../../components/Button.tsx'
import { FUNCTION_MEANING, type Glossary } from '../../meaning/glossary.ts'
import { Meaning } from '../../meaning/Meaning.tsx'
import { VERDICTS } from './Lexicon.tsx'
import { hasRuling, type RulingsDraft } from './useRulings.ts'

const CCG_EXAMPLE = 'N : (lambda $0:e (mug:<e,t> $0))'

interface FieldProps {
  glossary: Glossary
  value: string
  onChange: (meaning: string) => void
}

/** A ccg model can be given any category; the other methods choose among their concepts. */
function MeaningField({ glossary, value, onChange }: FieldProps): ReactNode {
  const { method, report } = glossary
  const field = {
    id: 'ruling-meaning',
    'aria-label': 'Meaning',
    value,
    onChange: (event: { target: { value: string } }) => onChange(event.target.value),
  }
  if (method === 'ccg') return <textarea {...field} rows={3} spellCheck={false} placeholder={CCG_EXAMPLE} />
  const meanings = [...report.concepts.map(({ id }) => id), FUNCTION_MEANING]
  const groups = Map.groupBy(meanings, (meaning) => glossary.concept(meaning)?.space ?? 'other')
  return (
    <select {...field}>
      <option value="">Choose a meaning</option>
      {[...groups].map(([space, members]) => (
        <optgroup key={space} label={space}>
          {members.map((meaning) => (
            <option key={meaning} value={meaning}>
              {glossary.name(meaning)}
            </option>
          ))}
        </optgroup>
      ))}
    </select>
  )
}

interface Props {
  model: ModelSummary
  glossary: Glossary
  draft: RulingsDraft
}

export function Rulings({ model, glossary, draft }: Props): ReactNode {
  const isLearning = useIsRunning('learn')
  const { rulings, typed } = draft
  const { word, meaning } = typed
  const isLearned = (ruling: WordRuling): boolean => hasRuling(model.rulings, ruling)
  const isChanged = rulings.length !== model.rulings.length || !rulings.every(isLearned)
  const isMalformed = model.method === 'ccg' && !meaning.includes(':') && meaning.trim() !== FUNCTION_MEANING
  const add = (verdict: WordRuling['verdict']): void => {
    draft.add({ word: wordKey(word.trim()), meaning: meaning.trim(), verdict })
    draft.type({ word: '', meaning: '' })
  }
  const learnAgain = async (): Promise<void> => {
    const { id, method, seed, sources } = model
    learn({ method, seed, sources, rulings, files: await api.models.seedFiles({ id }) })
  }
  return (
    <section className="aside panel" aria-label="Rulings">
      <header className="stack">
        <h2>Rulings</h2>
        <p className="muted small">Pin or forbid a meaning, then learn again.</p>
        <input
          aria-label="Word"
          placeholder="Word"
          dir="auto"
          value={word}
          onChange={({ target }) => draft.type({ word: target.value, meaning })}
        />
        <MeaningField
          glossary={glossary}
          value={meaning}
          onChange={(chosen) => draft.type({ word, meaning: chosen })}
        />
        {isMalformed && (
          <p className="muted small">
            Write a category, a colon and a logical form; or “{FUNCTION_MEANING}” for a word to skip.
          </p>
        )}
        <div className="row">
          {VERDICTS.map(({ verdict, icon, verb }) => (
            <Button
              key={verdict}
              icon={icon}
              disabled={!word.trim() || !meaning || isMalformed}
              onClick={() => add(verdict)}
            >
              {verb}
            </Button>
          ))}
        </div>
      </header>
      <ul className="padded stack scroll grow">
        {rulings.map((ruling, index) => (
          <li key={index} className="row">
            <p className="grow">
              <strong>{ruling.word}</strong> {ruling.verdict === 'pin' ? 'means' : 'never means'}{' '}
              <Meaning meaning={ruling.meaning} glossary={glossary} />
            </p>
            {!isLearned(ruling) && <span className="badge">new</span>}
            <Button
              look="quiet"
              icon={X}
              label={`Remove the ruling on “${ruling.word}”`}
              onClick={() => draft.remove(ruling)}
            />
          </li>
        ))}
        {rulings.length === 0 && <li className="muted">None yet.</li>}
      </ul>
      <footer className="stack">
        <Button
          look="primary"
          icon={GraduationCap}
          shortcut="L"
          disabled={!isChanged || isLearning}
          onClick={() => attempt(learnAgain)}
        >
          Learn again
        </Button>
        <p className="muted small">The new model keeps the rulings. This one stays as it is.</p>
      </footer>
    </section>
  )
}
