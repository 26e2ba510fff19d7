import { GraduationCap, X } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import type { WordRuling } from '../../../core/learners/learner.ts'
import { wordKey } from '../../../core/text/tokenize.ts'
import type { ModelSummary } from '../../../main/api/models.ts'
import { useIsRunning } from '../../backend/client.ts'
import { learn } from '../../backend/models.ts'
import { Button } from '../../components/Button.tsx'
import { FUNCTION_MEANING, type Glossary } from '../../meaning/glossary.ts'
import { Meaning } from '../../meaning/Meaning.tsx'
import { isSameRuling, withRuling } from './entries.ts'
import { VERDICTS } from './Lexicon.tsx'

interface FieldProps {
  glossary: Glossary
  value: string
  onChange: (meaning: string) => void
}

/** A ccg model can be given any category; the other methods choose among the meanings that they have. */
function MeaningField({ glossary, value, onChange }: FieldProps): ReactNode {
  const { method, report, byMeaning } = glossary
  const field = {
    'aria-label': 'Meaning',
    value,
    onChange: (event: { target: { value: string } }) => onChange(event.target.value),
  }
  if (method === 'ccg') return <textarea {...field} rows={3} spellCheck={false} placeholder="SYNTAX : logical form" />
  const meanings = new Set([...report.concepts.map(({ id }) => id), ...byMeaning.keys()])
  if (report.concepts.length > 0) meanings.add(FUNCTION_MEANING)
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
  rulings: WordRuling[]
  onChange: (rulings: WordRuling[]) => void
}

export function Rulings({ model, glossary, rulings, onChange }: Props): ReactNode {
  const isLearning = useIsRunning('learn')
  const [word, setWord] = useState('')
  const [meaning, setMeaning] = useState('')
  const isLearned = (ruling: WordRuling): boolean => model.rulings.some((kept) => isSameRuling(kept, ruling))
  const isChanged = rulings.length !== model.rulings.length || !rulings.every(isLearned)
  const add = (verdict: WordRuling['verdict']): void => {
    onChange(withRuling(rulings, { word: wordKey(word.trim()), meaning: meaning.trim(), verdict }))
    setWord('')
  }
  return (
    <section className="aside panel" aria-label="Rulings">
      <header className="stack">
        <h2>Rulings</h2>
        <p className="muted small">Pin or forbid a meaning, here or in the table. Then learn again.</p>
        <input
          aria-label="Word"
          placeholder="Word"
          dir="auto"
          value={word}
          onChange={({ target }) => setWord(target.value)}
        />
        <MeaningField glossary={glossary} value={meaning} onChange={setMeaning} />
        <div className="row">
          {(['pin', 'forbid'] as const).map((verdict) => (
            <Button
              key={verdict}
              icon={VERDICTS[verdict].icon}
              disabled={!word.trim() || !meaning.trim()}
              onClick={() => add(verdict)}
            >
              {VERDICTS[verdict].verb}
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
              onClick={() => onChange(rulings.toSpliced(index, 1))}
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
          onClick={() => learn({ method: model.method, seed: model.seed, rulings })}
        >
          Learn again
        </Button>
        <p className="muted small">The new model keeps the rulings. This one stays as it is.</p>
      </footer>
    </section>
  )
}
