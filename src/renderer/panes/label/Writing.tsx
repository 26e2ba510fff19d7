import { CircleDashed, Video } from 'lucide-react'
import { useEffect, useRef, useState, type KeyboardEvent, type ReactNode } from 'react'
import { isUnfinished, POINTING_PROMPT } from '../../../core/labelling/pointing.ts'
import type { Outcome } from '../../../core/learners/learner.ts'
import { LIMITS } from '../../../core/limits.ts'
import type { Labelled } from '../../../main/api/labels.ts'
import { api } from '../../backend/client.ts'
import { messageStore, reportFailure } from '../../backend/messages.ts'
import { Button } from '../../components/Button.tsx'
import { createStore, useStore } from '../../hooks/store.ts'
import { useKey } from '../../hooks/useKey.ts'
import { nameOf } from '../../../core/scene/describe.ts'
import { paneStore } from '../../shell/navigation.ts'
import { shownTakeStore } from '../record/shown-take.ts'
import { useAuthor } from './preferences.ts'
import { Showing } from './Showing.tsx'
import type { Queue } from './useQueue.ts'

const STEPS = new Map([
  ['ArrowDown', 1],
  ['ArrowUp', -1],
])

/** What was typed for each demonstration and is not saved. */
const draftsStore = createStore(new Map<string, string | undefined>())

interface Props {
  queue: Queue
  /** Lags behind `queue.id` while the next one loads. */
  labelled: Labelled
  selected?: Outcome[]
}

/** The demonstration, and the field in which to describe it. */
export function Writing({ queue, labelled, selected }: Props): ReactNode {
  const id = queue.id ?? labelled.id
  const { scene, moves, targets, id: name } = labelled.example
  const author = useAuthor()
  const field = useRef<HTMLInputElement>(null)
  const [circles, setCircles] = useState<{ of: string; ids: string[] }>()
  const isBareScene = Boolean(scene?.objects.length) && !moves?.length && !targets?.length
  const circled = circles?.of === id ? circles.ids : isBareScene && labelled.id === id ? [] : undefined
  const prompt = circled || targets?.length ? POINTING_PROMPT : ''
  const draft = useStore(draftsStore).get(id) ?? prompt
  const setDraft = (text?: string): void => draftsStore.set(new Map(draftsStore.get()).set(id, text))
  const focus = (): void => field.current?.focus()
  const isAnnotating = selected !== undefined
  useEffect(() => {
    if (!isAnnotating && !document.activeElement?.matches('input, select')) field.current?.focus()
  }, [isAnnotating])
  useKey('Alt+S', focus)

  function toggle(object: string): void {
    const ids = circled?.includes(object) ? circled.filter((each) => each !== object) : [...(circled ?? []), object]
    setCircles({ of: id, ids })
  }

  /** Moves on without waiting. If the save fails, the sentence comes back. */
  function save(goesOn: boolean): void {
    if (isUnfinished(draft)) return void (goesOn && !circled?.length && queue.step(1))
    if (circled?.length === 0)
      return messageStore.set({ tone: 'doubt', text: 'Circle the objects that you mean first.' })
    const saving = circled
      ? api.labels.point({ author, snapshot: id, targets: circled, text: draft })
      : api.labels.add({ author, sentences: [{ demonstration: id, text: draft }] })
    saving.then(
      () => circled && messageStore.set({ tone: 'good', text: `Saved “${draft}”.` }),
      (error) => {
        reportFailure(error)
        setDraft(draft)
        setCircles(circled && { of: id, ids: circled })
        queue.goTo(id)
      },
    )
    setDraft(undefined)
    if (circled && goesOn) setCircles({ of: id, ids: [] })
    else if (goesOn && !queue.step(1)) messageStore.set({ tone: 'plain', text: 'That was the last in the queue.' })
  }

  function openTake({ take, action }: NonNullable<Labelled['footage']>): void {
    shownTakeStore.set({ id: take, time: action.start })
    paneStore.set('Record')
  }

  function onKeyDown(event: KeyboardEvent): void {
    // While Chinese or Japanese is being composed, these keys choose characters.
    if (event.nativeEvent.isComposing || event.keyCode === 229) return
    const by = STEPS.get(event.key)
    if (!by && event.key !== 'Enter') return
    event.preventDefault()
    if (by) queue.step(by)
    else save(!event.shiftKey)
  }

  return (
    <section className="card panel grow" aria-label="Demonstration">
      <Showing
        labelled={labelled}
        selected={selected}
        circling={
          circled && {
            ids: circled,
            toggle(object) {
              toggle(object)
              focus()
            },
          }
        }
      />
      <footer className="writing stack">
        <div className="row">
          <h2 className="clipped grow">{name}</h2>
          {labelled.footage && (
            <Button
              look="quiet"
              icon={Video}
              shortcut="Alt+E"
              title="Correct what was seen, in Record"
              onClick={() => openTake(labelled.footage!)}
            >
              Its take
            </Button>
          )}
          {!isBareScene && Boolean(scene?.objects.length) && (
            <Button
              look="quiet"
              icon={CircleDashed}
              shortcut="Alt+C"
              aria-pressed={Boolean(circled)}
              onClick={() => setCircles(circled ? undefined : { of: id, ids: [] })}
            >
              Circle objects
            </Button>
          )}
        </div>
        <input
          ref={field}
          dir="auto"
          maxLength={LIMITS.sentenceCharacters}
          aria-label="Sentence"
          aria-keyshortcuts="Alt+S"
          placeholder="Tell the robot to do this"
          value={draft}
          onChange={({ target }) => setDraft(target.value)}
          onKeyDown={onKeyDown}
        />
        {circled && (
          <div className="objects row wrap scroll small" role="group" aria-label="Objects to circle">
            {scene?.objects.map((object) => (
              <label key={object.id} className="row">
                <input type="checkbox" checked={circled.includes(object.id)} onChange={() => toggle(object.id)} />
                {nameOf(object)}
              </label>
            ))}
          </div>
        )}
        <p className="muted small clipped">
          {circled && 'Click objects to circle them · '}
          <kbd>Enter</kbd> saves{!circled && ' and moves on'} · <kbd>Shift+Enter</kbd> stays · <kbd>↑</kbd> <kbd>↓</kbd>{' '}
          move · <kbd>Alt+S</kbd> types here
        </p>
      </footer>
    </section>
  )
}
