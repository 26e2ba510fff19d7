import { keepPreviousData, useQuery } from '@tanstack/react-query'
import { ListChecks, Merge, Trash2, Video } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import type { Outcome } from '../../../core/learners/learner.ts'
import { useProject } from '../../backend/client.ts'
import { Button } from '../../components/Button.tsx'
import { Empty } from '../../components/Empty.tsx'
import { useStore } from '../../hooks/store.ts'
import { paneStore } from '../../shell/navigation.ts'
import { Annotator } from './Annotator.tsx'
import { History } from './History.tsx'
import { InAndOut } from './InAndOut.tsx'
import './label.css'
import { labelledQuery } from './labelled-query.ts'
import { ModelHelp } from './ModelHelp.tsx'
import { nameStore, useDefaultAuthor } from './preferences.ts'
import { QueuePanel } from './QueuePanel.tsx'
import { Sentences } from './Sentences.tsx'
import { useMerge } from './useMerge.tsx'
import { useQueue, type Queue } from './useQueue.ts'
import { Writing } from './Writing.tsx'

interface Props {
  queue: Queue
  onMerge: () => void
}

function Nothing({ queue, onMerge }: Props): ReactNode {
  const isEmpty = useProject().demonstrations === 0
  if (isEmpty) {
    const advice =
      'Record some demonstrations, import a corpus in Demonstrations, or merge a colleague’s hand-over file.'
    return (
      <Empty icon={ListChecks} title="Nothing to label yet" advice={advice}>
        <Button icon={Video} look="primary" onClick={() => paneStore.set('Record')}>
          Record
        </Button>
        <Button icon={Merge} onClick={onMerge}>
          Merge a hand-over…
        </Button>
      </Empty>
    )
  }
  if (!queue.id) {
    return (
      <Empty icon={ListChecks} title="Nothing matches" advice="Try another filter or search.">
        <Button onClick={() => queue.narrow({ filter: 'all', search: '' })}>Show all</Button>
      </Empty>
    )
  }
  return (
    <Empty icon={Trash2} title="No longer in the project" advice="Undo, or restore it from the bin, to bring it back.">
      <Button autoFocus look="primary" onClick={queue.refresh}>
        Go on
      </Button>
    </Empty>
  )
}

function Work({ queue, onMerge }: Props): ReactNode {
  const { id } = queue
  const [annotated, annotate] = useState('')
  const [selected, select] = useState<Outcome[]>()
  const { data: labelled } = useQuery({ ...labelledQuery(id), placeholderData: id ? keepPreviousData : undefined })
  // So that the next one shows as soon as Enter is pressed.
  useQuery({ ...labelledQuery(queue.ids?.[queue.index + 1]), notifyOnChangeProps: [] })
  if (!labelled) {
    const isLoading = !queue.ids || (id && labelled === undefined)
    return <section className="card grow">{!isLoading && <Nothing queue={queue} onMerge={onMerge} />}</section>
  }
  const sentence = labelled.example.sentences[labelled.sentenceIds.indexOf(annotated)]
  return (
    <>
      <Writing queue={queue} labelled={labelled} selected={selected} />
      <section className={`card panel ${sentence ? 'annotating' : 'described'}`} aria-label="Labels">
        {sentence ? (
          <Annotator
            key={annotated}
            id={annotated}
            sentence={sentence}
            example={labelled.example}
            onSelect={select}
            onClose={() => annotate('')}
          />
        ) : (
          <Sentences labelled={labelled} onAnnotate={annotate} />
        )}
      </section>
    </>
  )
}

export default function LabelPane(): ReactNode {
  const queue = useQueue()
  const { merge, outcome } = useMerge(queue)
  return (
    <div className="labelling stack grow">
      <div className="row wrap">
        <label className="row muted">
          Labelling as
          <input
            className="labeller"
            dir="auto"
            maxLength={100}
            placeholder={useDefaultAuthor()}
            value={useStore(nameStore)}
            onChange={({ target }) => nameStore.set(target.value)}
          />
        </label>
        <History onShow={queue.goTo} />
        <span className="grow" />
        <ModelHelp queue={queue} />
        <InAndOut queue={queue} onMerge={merge} />
      </div>
      <div className="desk grow">
        <QueuePanel queue={queue} />
        <Work queue={queue} onMerge={merge} />
      </div>
      {outcome}
    </div>
  )
}
