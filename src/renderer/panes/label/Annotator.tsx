import { skipToken, useQuery } from '@tanstack/react-query'
import { Check } from 'lucide-react'
import { useEffect, useState, type ReactNode } from 'react'
import {
  TAGS,
  type AnnotationKind,
  type Example,
  type Sentence,
  type Tag,
  type TaggedWord,
} from '../../../core/example.ts'
import { untagged } from '../../../core/labelling/annotation.ts'
import type { Outcome } from '../../../core/learners/learner.ts'
import { sameOutcome } from '../../../core/learners/supervised/outcomes.ts'
import { api } from '../../backend/client.ts'
import { Button } from '../../components/Button.tsx'
import { describeOutcome } from '../../../core/scene/describe.ts'
import { useAnnotation } from './useAnnotation.ts'

const FORMULAS = {
  tree: { name: 'RCL tree', example: '(event: (action: take (token: 1)) (entity: …))', models: 'joint or supervised' },
  logicalForm: { name: 'Logical form', example: '(lambda $0:e (mug:<e,t> $0))', models: 'ccg, from pointing examples' },
}
type Formula = keyof typeof FORMULAS

function WordTags(props: { text: string; words: TaggedWord[]; onChange: (words: TaggedWord[]) => void }): ReactNode {
  const { text, words, onChange } = props
  return (
    <div dir="auto">
      {/* It gives the words their direction. */}
      <p>{text}</p>
      <ol className="word-tags row wrap">
        {words.map((word, at) => (
          <li key={at}>
            <p>
              <bdi>{word.text}</bdi> <span className="muted small">{at + 1}</span>
            </p>
            <select
              autoFocus={at === 0}
              aria-label={`Tag of word ${at + 1}, ${word.text}`}
              value={word.tag}
              onChange={({ target }) => onChange(words.with(at, { ...word, tag: target.value as Tag }))}
            >
              {TAGS.map((tag) => (
                <option key={tag}>{tag}</option>
              ))}
            </select>
          </li>
        ))}
      </ol>
    </div>
  )
}

function describeSelection(selected: Outcome[] | null, example: Example, kind: Formula): string {
  if (!selected) return `Well formed. To see what it selects, use a model learned by ${FORMULAS[kind].models}.`
  if (selected.length === 0) return 'Well formed, but the model finds nothing in the scene that it fits.'
  const isShown = selected.some((outcome) => sameOutcome(outcome, example, example.scene!))
  const what =
    selected.length > 1 ? `It allows ${selected.length} outcomes` : describeOutcome(example.scene!, selected[0])
  return `${what}. What was shown is ${isShown ? (selected.length > 1 ? 'among them' : 'the same') : 'something else'}.`
}

interface Props {
  id: string
  sentence: Sentence
  example: Example
  onSelect: (selected?: Outcome[]) => void
  onClose: () => void
}

export function Annotator({ id, sentence, example, onSelect, onClose }: Props): ReactNode {
  const { scene } = example
  const { shown, faults, suggested, change, accept } = useAnnotation(id, sentence, scene)
  const [focused, setFocused] = useState<Formula>()
  const kind = focused ?? (shown.logicalForm ? 'logicalForm' : 'tree')
  const annotation = shown[kind]
  const { data: selected } = useQuery({
    queryKey: ['selected', id, kind, annotation],
    queryFn: scene && annotation && !faults[kind] ? () => api.labels.selected({ kind, annotation, scene }) : skipToken,
    gcTime: 0,
  })
  useEffect(() => {
    onSelect(selected ?? [])
    return () => onSelect(undefined)
  }, [selected, onSelect])

  const heading = (of: AnnotationKind, name: string): ReactNode => (
    <div className="annotation-heading row">
      <h3 className="grow">{name}</h3>
      {sentence.suggested?.includes(of) && <span className="badge">accepted suggestion</span>}
      {suggested.includes(of) && (
        <>
          <span className="badge">suggested, not saved</span>
          <Button look="quiet" icon={Check} label={`Accept the ${name}`} onClick={() => accept([of])} />
        </>
      )}
    </div>
  )
  return (
    <>
      <div className="annotator padded stack scroll grow">
        {heading('words', 'word tags')}
        <WordTags
          text={sentence.text}
          words={shown.words && !faults.words ? shown.words : untagged(sentence.text)}
          onChange={(words) => change({ words })}
        />
        {(Object.keys(FORMULAS) as Formula[]).map((of) => (
          <div key={of} className="stack">
            {heading(of, FORMULAS[of].name)}
            <textarea
              rows={of === 'tree' ? 5 : 3}
              spellCheck={false}
              aria-label={FORMULAS[of].name}
              aria-invalid={Boolean(faults[of])}
              placeholder={FORMULAS[of].example}
              value={shown[of] ?? ''}
              onFocus={() => setFocused(of)}
              onChange={({ target }) => change({ [of]: target.value.trim() && target.value })}
            />
            <p className={`small ${faults[of] ? 'fault' : 'muted'}`} role="status">
              {faults[of]
                ? `Not saved. ${faults[of]}`
                : of === kind && selected !== undefined && describeSelection(selected, example, of)}
            </p>
          </div>
        ))}
      </div>
      <footer className="row">
        <Button icon={Check} shortcut="Alt+V" disabled={suggested.length === 0} onClick={() => accept(suggested)}>
          Accept the suggestions
        </Button>
        <Button look="primary" shortcut="Alt+A" onClick={onClose}>
          Done
        </Button>
      </footer>
    </>
  )
}
