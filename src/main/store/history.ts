// Every change to the labels is made here, as one step that can be undone.
import { randomUUID } from 'node:crypto'
import { InputError } from '../../core/errors.ts'
import { write, type Store } from './database.ts'
import { getExample } from './demonstrations.ts'
import { fingerprint } from './fingerprint.ts'
import { isSentence, Items, type Item } from './items.ts'

export interface Step {
  author: string
  /** What was done, as in "Undid: …". */
  summary: string
  /** Its sentences keep the revisions that they came with, and get none of their own. */
  isMerge?: boolean
}

interface StoredStep extends Step {
  position: number
}

export class Editor {
  readonly items: Items
  /** The demonstrations that it has changed. */
  readonly touched = new Set<string>()
  readonly #store: Store
  readonly #step: StoredStep

  constructor(store: Store, step: StoredStep) {
    this.#store = store
    this.items = new Items(store)
    this.#step = step
  }

  /** Null sends it to the bin. */
  set(id: string, item: Item | null): void {
    const before = this.items.get(id) ?? null
    const wasBinned = this.apply(id, before, item)
    this.items
      .sql('INSERT INTO changes (step, item, was_binned, before, after) VALUES (?, ?, ?, ?, ?)')
      .run(this.#step.position, id, Number(wasBinned), JSON.stringify(before), JSON.stringify(item))
  }

  /** A sentence, or a demonstration with its sentences. */
  sendToBin(id: string): void {
    if (this.items.get(id)) for (const each of [...this.items.sentenceIds(id), id]) this.set(each, null)
  }

  /** Makes a change without recording it. Says whether that took the item out of the bin. */
  apply(id: string, before: Item | null, after: Item | null, { toBin = true } = {}): boolean {
    const { items } = this
    const item = (after ?? before)!
    const demonstration = isSentence(item) ? item.demonstration : id
    const wasBinned = items.sql('DELETE FROM bin WHERE item = ?').run(id).changes > 0
    if (after) items.put(id, after)
    else items.remove(id)
    if (!after && toBin) {
      items
        .sql('INSERT INTO bin (item, demonstration, step, deleted_by, deleted_at, record) VALUES (?, ?, ?, ?, ?, ?)')
        .run(id, demonstration, this.#step.position, this.#step.author, now(), JSON.stringify(item))
    }
    if (isSentence(item) && !this.#step.isMerge) this.addRevisions(id, [randomUUID()])
    this.touched.add(demonstration)
    return wasBinned
  }

  addRevisions(sentence: string, revisions: string[]): void {
    const add = this.items.sql('INSERT OR IGNORE INTO revisions VALUES (?, ?, ?)')
    for (const revision of revisions) add.run(sentence, revision, this.#step.position)
  }

  finish(): void {
    const update = this.items.sql('UPDATE demonstrations SET fingerprint = ? WHERE id = ?')
    const isLive = this.items.sql('SELECT 1 FROM demonstrations WHERE id = ?')
    for (const id of this.touched) if (isLive.get(id)) update.run(fingerprint(getExample(this.#store, id)), id)
  }
}

const now = (): string => new Date().toISOString()

/** All of `work` or none of it. A step that changes nothing is not kept. */
export function edit<Result>(store: Store, step: Step, work: (editor: Editor) => Result): Result {
  return write(store, () => {
    const { lastInsertRowid } = store
      .prepare('INSERT INTO steps (author, summary, is_merge, created_at) VALUES (?, ?, ?, ?)')
      .run(step.author, step.summary, Number(step.isMerge === true), now())
    const editor = new Editor(store, { ...step, position: Number(lastInsertRowid) })
    const result = work(editor)
    editor.finish()
    if (editor.touched.size === 0) store.prepare('DELETE FROM steps WHERE position = ?').run(lastInsertRowid)
    else store.prepare('DELETE FROM steps WHERE author = ? AND is_undone = 1').run(step.author)
    return result
  })
}

export type Direction = 'undo' | 'redo'

/** Each person undoes their own steps. */
export function nextStep(store: Store, author: string, direction: Direction): StoredStep | undefined {
  return store
    .prepare(
      `SELECT position, author, summary, is_merge AS isMerge FROM steps WHERE author = ? AND is_undone = ?
       ORDER BY position ${direction === 'undo' ? 'DESC' : ''} LIMIT 1`,
    )
    .get(author, Number(direction === 'redo')) as StoredStep | undefined
}

const contentOf = (item?: Item | null): string => fingerprint(item ? { ...item.body, id: undefined } : null)

function replay(store: Store, step: StoredStep, isUndo: boolean): string[] {
  // An undone merge is as if it had never been, so that the file can be merged again.
  const isForgotten = isUndo && Boolean(step.isMerge)
  const editor = new Editor(store, { ...step, isMerge: isForgotten })
  const changes = store
    .prepare(
      `SELECT item, was_binned, before, after FROM changes WHERE step = ? ORDER BY rowid ${isUndo ? 'DESC' : ''}`,
    )
    .raw()
    .all(step.position) as [string, number, string, string][]
  for (const [id, wasBinned, ...states] of changes) {
    const [from, to] = (isUndo ? states.reverse() : states).map((state): Item | null => JSON.parse(state))
    const current = editor.items.get(id) ?? null
    if (contentOf(current) !== contentOf(from)) throw new InputError('What it touched has been changed since.')
    editor.apply(id, current, to, { toBin: !isForgotten || wasBinned === 1 })
  }
  editor.finish()
  if (isForgotten) store.prepare('DELETE FROM revisions WHERE step = ?').run(step.position)
  store.prepare('UPDATE steps SET is_undone = ? WHERE position = ?').run(Number(isUndo), step.position)
  return [...editor.touched]
}

/** Gives the step's summary, and the first demonstration that it changed. */
export function retrace(
  store: Store,
  author: string,
  direction: Direction,
): { summary: string; demonstration: string } {
  let step: StoredStep | undefined
  try {
    return write(store, () => {
      step = nextStep(store, author, direction)
      if (!step) throw new InputError(`You have nothing to ${direction}.`)
      return { summary: step.summary, demonstration: replay(store, step, direction === 'undo')[0] }
    })
  } catch (error) {
    if (!step || !(error instanceof InputError)) throw error
    // Otherwise it would bar the way to every step beyond it.
    store.prepare('DELETE FROM steps WHERE position = ?').run(step.position)
    throw new InputError(`Cannot ${direction} “${step.summary}”. ${error.message} Try again for the next step.`)
  }
}
