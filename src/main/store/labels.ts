// What a labeller does to sentences.
import { randomUUID } from 'node:crypto'
import { InputError } from '../../core/errors.ts'
import { ANNOTATIONS, type AnnotationKind, type Example, type Sentence } from '../../core/example.ts'
import { annotationFaults, reworded } from '../../core/labelling/annotation.ts'
import type { TableFrame } from '../../core/vision/table-frame.ts'
import type { Span } from '../../core/vision/tracking/take.ts'
import { overlap } from '../../core/vision/tracking/track.ts'
import type { Store } from './database.ts'
import { getExample } from './demonstrations.ts'
import { fingerprint } from './fingerprint.ts'
import { edit, type Editor } from './history.ts'
import { Items, type SentenceItem } from './items.ts'

export interface By {
  author: string
}

/** A demonstration with the project's ids for it and for each of its sentences. */
export interface Labelled {
  id: string
  example: Example
  sentenceIds: string[]
  /** Where a camera saw it. `action` is the part in which something is done. */
  footage?: Span & { take: string; table: TableFrame; action: Span }
}

/** Seconds of stillness kept on each side of the action. */
const LEAD = 0.4

function footageOf(store: Store, demonstration: string): Labelled['footage'] {
  const row = store
    .prepare(
      `SELECT take, clips.start, clips.end, processed ->> 'table' AS pose, processed ->> 'actions' AS actions
       FROM clips JOIN takes ON takes.id = take WHERE demonstration = ?`,
    )
    .get(demonstration) as (Span & { take: string; pose: string | null; actions: string }) | undefined
  if (!row?.pose) return undefined
  const { pose, actions, ...clip } = row
  const done = ((JSON.parse(actions) ?? []) as Span[]).filter((action) => overlap(action, clip))
  const start = Math.max(clip.start, (done[0] ?? clip).start - LEAD)
  const end = done[0] ? Math.min(clip.end, Math.max(...done.map((action) => action.end)) + LEAD) : clip.end
  return { ...clip, table: JSON.parse(pose), action: { start, end } }
}

export function getLabelled(store: Store, { id }: { id: string }): Labelled | null {
  const items = new Items(store)
  return store.transaction(() => {
    if (!items.demonstration(id)) return null
    const example = getExample(store, id)
    return { id, example, sentenceIds: items.sentenceIds(id), footage: footageOf(store, example.snapshot ?? id) }
  })()
}

function addTo(editor: Editor, demonstration: string, text: string, author: string): void {
  const id = randomUUID()
  const body = { id, text, writtenBy: author, writtenAt: new Date().toISOString() }
  editor.set(id, { demonstration, sourceName: id, body })
}

export function addSentences(store: Store, input: By & { sentences: { demonstration: string; text: string }[] }): void {
  const { author, sentences } = input
  const summary = sentences.length === 1 ? `add “${sentences[0].text}”` : `add ${sentences.length} sentences`
  edit(store, { author, summary }, (editor) => {
    for (const { demonstration, text } of sentences) addTo(editor, demonstration, text, author)
  })
}

/** Each set of objects in a scene is one example, on every machine. Gives its id. */
export function addPointing(store: Store, input: By & { snapshot: string; targets: string[]; text: string }): string {
  const { author, snapshot, text } = input
  return edit(store, { author, summary: `add “${text}”` }, (editor) => {
    const source = editor.items.demonstration(snapshot)
    const { id: name, group, scene, heldOut, snapshot: first = snapshot } = source?.body ?? ({} as Example)
    const targets = scene?.objects.map(({ id }) => id).filter((id) => input.targets.includes(id)) ?? []
    if (!source || targets.length < new Set(input.targets).size)
      throw new InputError('Those objects are no longer in this scene. Circle them again.')
    const isOwn = String(source.body.targets?.toSorted()) === String(targets.toSorted())
    const id = isOwn ? snapshot : fingerprint([first, scene, targets])
    if (!editor.items.demonstration(id)) {
      const stem = editor.items.demonstration(first)?.body.id ?? name
      const body = {
        id: `${stem}/${targets.join('+')}`,
        group: group ?? stem,
        scene,
        targets,
        heldOut,
        snapshot: first,
      }
      editor.set(id, { session: source.session, sourceName: body.id, body: { ...body, sentences: [] } })
    }
    addTo(editor, id, text, author)
    return id
  })
}

function sentenceIn({ items }: Editor, id: string): SentenceItem {
  const item = items.sentence(id)
  if (!item) throw new InputError('That sentence is no longer in this project. Look for it in the bin.')
  return item
}

function revise(editor: Editor, id: string, change: (sentence: Sentence) => Sentence): void {
  const item = sentenceIn(editor, id)
  const body = change(item.body)
  if (fingerprint(body) !== fingerprint(item.body)) editor.set(id, { ...item, body })
}

/** As `revise`, but someone else's annotation is first copied to a second version, to be compared and settled. */
function reviseAs(editor: Editor, author: string, id: string, change: (sentence: Sentence) => Sentence): void {
  const item = sentenceIn(editor, id)
  const [before, after] = [item.body, change(item.body)]
  const held = ANNOTATIONS.filter((kind) => before[kind])
  const isReplaced = held.some((kind) => fingerprint(before[kind]) !== fingerprint(after[kind] ?? null))
  // Once it bears the new name, the next edit could replace it unnoticed.
  const isSignedOver = held.length > 0 && before.annotatedBy && before.annotatedBy !== after.annotatedBy
  if (before.annotatedBy !== author && (isReplaced || isSignedOver)) {
    const copy = randomUUID()
    const body = { ...before, id: copy, conflictsWith: before.id }
    editor.set(copy, { demonstration: item.demonstration, sourceName: copy, body })
  }
  revise(editor, id, () => after)
}

export function rewordSentence(store: Store, { id, text, author }: By & { id: string; text: string }): void {
  edit(store, { author, summary: `reword to “${text}”` }, (editor) =>
    reviseAs(editor, author, id, (sentence) =>
      sentence.text === text
        ? sentence
        : { ...reworded(sentence, text), rewordedBy: author === sentence.writtenBy ? undefined : author },
    ),
  )
}

/** Sets the annotations that it is given, and removes those given as null. */
export interface Annotating extends By {
  id: string
  annotation: { [Kind in AnnotationKind]?: Sentence[Kind] | null }
  /** They are the model's, unchanged. */
  isSuggested: boolean
}

export function annotateSentence(store: Store, { id, author, annotation, isSuggested }: Annotating): void {
  const given = ANNOTATIONS.filter((kind) => annotation[kind] !== undefined)
  edit(store, { author, summary: 'annotate a sentence' }, (editor) =>
    reviseAs(editor, author, id, (sentence) => {
      const next = { ...sentence, ...Object.fromEntries(given.map((kind) => [kind, annotation[kind] || undefined])) }
      const faults = annotationFaults(next)
      const fault = given.map((kind) => faults[kind]).find(Boolean)
      if (fault) throw new InputError(fault)
      if (fingerprint(next) === fingerprint(sentence)) return sentence
      const held = ANNOTATIONS.filter((kind) => next[kind])
      const suggested = held.filter((kind) => (given.includes(kind) ? isSuggested : next.suggested?.includes(kind)))
      return { ...next, annotatedBy: held[0] && author, suggested: suggested[0] && suggested }
    }),
  )
}

/** Ends a conflict between two versions. One that is not kept goes to the bin. */
export function settleConflict(store: Store, { keep, drop, author }: By & { keep: string[]; drop: string[] }): void {
  edit(store, { author, summary: 'settle a conflict' }, (editor) => {
    const names = [...keep, ...drop].map((id) => sentenceIn(editor, id).body.id)
    for (const id of drop) editor.set(id, null)
    for (const id of keep) {
      revise(editor, id, (sentence) =>
        names.includes(sentence.conflictsWith ?? '') ? { ...sentence, conflictsWith: undefined } : sentence,
      )
    }
  })
}
