import { useQuery } from '@tanstack/react-query'
import { Pencil, Tags, Trash2 } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import type { Sentence } from '../../../core/example.ts'
import { disagreements } from '../../../core/labelling/annotation.ts'
import type { Labelled } from '../../../main/api/labels.ts'
import { api } from '../../backend/client.ts'
import { attempt } from '../../backend/messages.ts'
import { Button } from '../../components/Button.tsx'
import { Dialog } from '../../components/Dialog.tsx'
import { counted, dateAndTime } from '../../components/format.ts'
import { Notice } from '../../components/Notice.tsx'
import { useKey } from '../../hooks/useKey.ts'
import { useAuthor, useWanted } from './preferences.ts'

function credits({ writtenBy, writtenAt, generated, words, tree, logicalForm, annotatedBy }: Sentence): string {
  const time = writtenAt && (Number.isNaN(Date.parse(writtenAt)) ? writtenAt : dateAndTime(writtenAt))
  const annotated = (words || tree || logicalForm) && (annotatedBy ? `annotated by ${annotatedBy}` : 'annotated')
  return [generated ? 'generated' : writtenBy, time, annotated].filter(Boolean).join(' · ')
}

/** The place of the last sentence that is not someone else's version of another. */
function newestFor(author: string, sentences: Sentence[]): number {
  return sentences.findLastIndex(
    ({ conflictsWith, annotatedBy }, at) => at === 0 || !conflictsWith || annotatedBy === author,
  )
}

function Reword({ id, sentence, onClose }: { id: string; sentence: Sentence; onClose: () => void }): ReactNode {
  const author = useAuthor()
  return (
    <Dialog
      title="Reword the sentence"
      onClose={onClose}
      onSubmit={(form) =>
        attempt(() => api.labels.reword({ author, id, text: String(form.get('text')) }).then(onClose))
      }
      actions={
        <Button type="submit" look="primary">
          Save
        </Button>
      }
    >
      <input data-first name="text" dir="auto" required aria-label="New wording" defaultValue={sentence.text} />
      {(sentence.words || sentence.tree) && <p className="muted">Other words will need new tags and a new tree.</p>}
    </Dialog>
  )
}

function Conflict({ labelled: { example, sentenceIds }, at }: { labelled: Labelled; at: number }): ReactNode {
  const author = useAuthor()
  const other = example.sentences.findIndex(({ id }) => id === example.sentences[at].conflictsWith)
  if (other < 0) return null
  const [mine, theirs] = [sentenceIds[at], sentenceIds[other]]
  const settle = (name: string, keep: string[], drop: string[]): ReactNode => (
    <Button onClick={() => attempt(() => api.labels.settle({ author, keep, drop }))}>{name}</Button>
  )
  return (
    <Notice tone="doubt">
      <p className="small">
        Another version of “<bdi>{example.sentences[other].text}</bdi>”.{' '}
        {disagreements(example.sentences[at], example.sentences[other]).join(' ')}
      </p>
      <div className="row wrap">
        {settle('Keep this', [mine], [theirs])}
        {settle('Keep that', [theirs], [mine])}
        {settle('Both', [mine, theirs], [])}
      </div>
    </Notice>
  )
}

export function Sentences({
  labelled,
  onAnnotate,
}: {
  labelled: Labelled
  onAnnotate: (id: string) => void
}): ReactNode {
  const { id, example, sentenceIds } = labelled
  const [author, wanted] = [useAuthor(), useWanted()]
  const [picked, pick] = useState('')
  const [isRewording, setRewording] = useState(false)
  const chosen = sentenceIds.includes(picked) ? sentenceIds.indexOf(picked) : newestFor(author, example.sentences)
  const { data: misfits } = useQuery({ queryKey: ['misfits', id], queryFn: () => api.labels.misfits({ id }) })
  useKey('Alt+J', () => pick(sentenceIds[(chosen + 1) % sentenceIds.length]))
  const toBin = (item: string): void =>
    attempt(() => api.labels.delete({ author, id: item }).then(() => 'Sent to the bin.'))
  const lacking = wanted - sentenceIds.length
  return (
    <>
      <header className="row">
        <h3 className="grow">
          {counted(sentenceIds.length, 'sentence')}
          {lacking > 0 && `, ${lacking} more wanted`}
        </h3>
        <Button
          look="quiet"
          icon={Trash2}
          label="Delete the demonstration"
          shortcut="Alt+G"
          onClick={() => toBin(id)}
        />
      </header>
      <ul className="labels scroll grow" aria-label="Sentences" tabIndex={0}>
        {example.sentences.map((sentence, at) => {
          const misfit = misfits?.find((each) => each.sentence.id === sentence.id)
          return (
            <li
              key={sentenceIds[at]}
              className="item stack"
              aria-current={at === chosen}
              onClick={() => pick(sentenceIds[at])}
            >
              <div>
                <p dir="auto">{sentence.text}</p>
                <p className="muted small">{credits(sentence)}</p>
              </div>
              {misfit && <p className="misfit small">May not fit. {misfit.reason}</p>}
              <Conflict labelled={labelled} at={at} />
            </li>
          )
        })}
        {sentenceIds.length === 0 && <li className="padded muted">Nobody has described this one.</li>}
      </ul>
      {chosen >= 0 && (
        <footer className="row wrap">
          <Button icon={Pencil} shortcut="Alt+W" onClick={() => setRewording(true)}>
            Reword
          </Button>
          <Button icon={Tags} shortcut="Alt+A" onClick={() => onAnnotate(sentenceIds[chosen])}>
            Annotate
          </Button>
          <Button icon={Trash2} shortcut="Alt+D" onClick={() => toBin(sentenceIds[chosen])}>
            Delete
          </Button>
          <span className="muted small">
            <kbd>Alt+J</kbd> chooses another
          </span>
          {isRewording && (
            <Reword id={sentenceIds[chosen]} sentence={example.sentences[chosen]} onClose={() => setRewording(false)} />
          )}
        </footer>
      )}
    </>
  )
}
