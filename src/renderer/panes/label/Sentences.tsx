import { useMutation, useQuery } from '@tanstack/react-query'
import { ArrowDownUp, Pencil, Tags, Trash2 } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import type { Sentence } from '../../../core/example.ts'
import { disagreements } from '../../../core/labelling/annotation.ts'
import { originalOf } from '../../../core/labelling/versions.ts'
import type { Labelled } from '../../../main/api/labels.ts'
import { api } from '../../backend/client.ts'
import { attempt } from '../../backend/messages.ts'
import { Button } from '../../components/Button.tsx'
import { Dialog } from '../../components/Dialog.tsx'
import { counted, dateAndTime } from '../../components/format.ts'
import { Notice } from '../../components/Notice.tsx'
import { useAuthor, useWanted } from './preferences.ts'

function credits(sentence: Sentence): string {
  const { writtenBy, writtenAt, rewordedBy, generated, words, tree, logicalForm, annotatedBy } = sentence
  const time = writtenAt && (Number.isNaN(Date.parse(writtenAt)) ? writtenAt : dateAndTime(writtenAt))
  const annotated = (words || tree || logicalForm) && (annotatedBy ? `annotated by ${annotatedBy}` : 'annotated')
  return [generated ? 'generated' : writtenBy, time, rewordedBy && `reworded by ${rewordedBy}`, annotated]
    .filter(Boolean)
    .join(' · ')
}

/** The place of the last sentence that is not someone else's version of another. */
function newestFor(author: string, sentences: Sentence[]): number {
  return sentences.findLastIndex(
    ({ conflictsWith, annotatedBy }, at) => at === 0 || !conflictsWith || annotatedBy === author,
  )
}

function Reword({ id, sentence, onClose }: { id: string; sentence: Sentence; onClose: () => void }): ReactNode {
  const author = useAuthor()
  const reword = useMutation({ mutationFn: (text: string) => api.labels.reword({ author, id, text }).then(onClose) })
  return (
    <Dialog
      title="Reword the sentence"
      onClose={onClose}
      onSubmit={(form) => reword.mutate(String(form.get('text')))}
      actions={
        <Button type="submit" look="primary">
          Save
        </Button>
      }
    >
      <input data-first name="text" dir="auto" required aria-label="New wording" defaultValue={sentence.text} />
      {(sentence.words || sentence.tree) && <p className="muted">Other words will need new tags and a new tree.</p>}
      {reword.error && <Notice tone="bad">{reword.error.message}</Notice>}
    </Dialog>
  )
}

interface ConflictProps {
  labelled: Labelled
  at: number
  /** Only one conflict at a time can have the keys. */
  hasKeys: boolean
}

function Conflict({ labelled: { example, sentenceIds }, at, hasKeys }: ConflictProps): ReactNode {
  const author = useAuthor()
  const version = example.sentences[at]
  const original = originalOf(version, example.sentences)!
  const [second, first] = [sentenceIds[at], sentenceIds[example.sentences.indexOf(original)]]
  const settle = (name: string, shortcut: string, keep: string[], drop: string[]): ReactNode => (
    <Button
      shortcut={hasKeys ? shortcut : undefined}
      onClick={() => attempt(() => api.labels.settle({ author, keep, drop }))}
    >
      {name}
    </Button>
  )
  return (
    <Notice tone="doubt">
      <p className="small">
        This is another version of “<bdi>{original.text}</bdi>”. {disagreements(version, original).join(' ')} Until you
        choose, nothing learns from this one.
      </p>
      {settle('Keep this', 'Alt+K', [second], [first])}
      {settle('Keep that', 'Alt+L', [first], [second])}
      {settle('Keep both', 'Alt+H', [second, first], [])}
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
  const toBin = (item: string): void =>
    attempt(() => api.labels.delete({ author, id: item }).then(() => 'Sent to the bin.'))
  const disputed = example.sentences.filter((sentence, _, all) => originalOf(sentence, all))
  const count = sentenceIds.length - disputed.length
  return (
    <>
      <header className="row">
        <h3 className="grow">
          {counted(count, 'sentence')}
          {count < wanted && `, ${wanted - count} more wanted`}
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
              {disputed.includes(sentence) && (
                <Conflict labelled={labelled} at={at} hasKeys={sentence === disputed[0]} />
              )}
            </li>
          )
        })}
        {sentenceIds.length === 0 && <li className="padded muted">Nobody has described this one.</li>}
      </ul>
      {chosen >= 0 && (
        <footer className="sentence-tools">
          <Button look="quiet" icon={Pencil} shortcut="Alt+W" onClick={() => setRewording(true)}>
            Reword
          </Button>
          <Button look="quiet" icon={Tags} shortcut="Alt+A" onClick={() => onAnnotate(sentenceIds[chosen])}>
            Annotate
          </Button>
          <Button look="quiet" icon={Trash2} shortcut="Alt+D" onClick={() => toBin(sentenceIds[chosen])}>
            Delete
          </Button>
          <Button
            look="quiet"
            icon={ArrowDownUp}
            shortcut="Alt+J"
            title="Choose another sentence"
            disabled={sentenceIds.length < 2}
            onClick={() => pick(sentenceIds[(chosen + 1) % sentenceIds.length])}
          >
            Another
          </Button>
          {isRewording && (
            <Reword id={sentenceIds[chosen]} sentence={example.sentences[chosen]} onClose={() => setRewording(false)} />
          )}
        </footer>
      )}
    </>
  )
}
