import { InputError } from '../../core/errors.ts'
import type { Sentence } from '../../core/example.ts'
import type { MergeReport } from '../../core/labelling/reports.ts'
import { quote } from '../../formats/text.ts'
import { binned } from './bin.ts'
import type { Store } from './database.ts'
import { fingerprint } from './fingerprint.ts'
import { edit, type Editor } from './history.ts'
import { namer } from './import.ts'
import { isSentence } from './items.ts'
import { revisionsOf, TAKE_COLUMNS, type Parcel } from './parcel.ts'
import { gistOf } from './sentence-import.ts'

type Theirs = Parcel['demonstrations'][number]

class Merge {
  readonly report: MergeReport = { demonstrations: 0, added: 0, changed: 0, deleted: 0, conflicts: [] }
  readonly #store: Store
  readonly #editor: Editor
  readonly #parcel: Parcel
  readonly #source: string
  readonly #names: Record<'demonstration' | 'sentence', (name: string) => string>

  constructor(store: Store, editor: Editor, parcel: Parcel, source: string) {
    this.#store = store
    this.#editor = editor
    this.#parcel = parcel
    this.#source = source
    this.#names = { demonstration: namer(store, 'demonstrations', source), sentence: namer(store, 'sentences', source) }
  }

  addSession(id: string): void {
    const session = this.#parcel.sessions.find((each) => each.id === id)!
    this.#editor.items.sql('INSERT OR IGNORE INTO sessions VALUES (:id, :kind, :name, :created_at)').run(session)
  }

  mergeDemonstration(theirs: Theirs): void {
    const { items } = this.#editor
    const known = items.get(theirs.id)
    if (known && isSentence(known)) throw this.#muddle(theirs.id)
    // One that was put away here stays so, unless a sentence comes for it.
    if (!known && !binned(this.#editor, theirs.id) && !this.#discardedTake(theirs.id)) this.#ensure(theirs)
    for (const sentence of theirs.sentences) this.#mergeSentence(theirs, sentence)
  }

  #muddle(id: string): InputError {
    return new InputError(`${this.#source}: its id ${id} names something else in this project. Ask for it again.`)
  }

  #discardedTake(demonstration: string): unknown {
    const take = this.#editor.items.sql('SELECT name FROM takes WHERE set_aside IS NOT NULL AND instr(set_aside, ?)')
    return take.pluck().get(`"${demonstration}"`)
  }

  /** Gives its name here. */
  #ensure({ id, session, sourceName, body, clip }: Theirs): string {
    const known = this.#editor.items.demonstration(id)
    if (known) return known.body.id
    const take = this.#discardedTake(id)
    if (take)
      throw new InputError(`${this.#source} has sentences for the discarded take ${quote(take)}. Restore it first.`)
    this.addSession(session)
    const fresh = { session, sourceName, clip, body: { ...body, id: this.#names.demonstration(body.id) } }
    const item = binned(this.#editor, id) ?? fresh
    this.#editor.set(id, item)
    this.report.demonstrations++
    return item.body.id
  }

  #add(demonstration: Theirs, id: string, body: Sentence): void {
    this.#ensure(demonstration)
    this.#editor.set(id, { demonstration: demonstration.id, sourceName: body.id, body })
  }

  #mergeSentence(demonstration: Theirs, { id, revisions, body }: Theirs['sentences'][number]): void {
    const { items } = this.#editor
    const ours = items.sentence(id)
    if (ours ? ours.demonstration !== demonstration.id : items.demonstration(id)) throw this.#muddle(id)
    const ourRevisions = revisionsOf(items, id)
    const isSeen = revisions.every((revision) => ourRevisions.includes(revision))
    if (isSeen && (ours || ourRevisions.length > 0 || this.#discardedTake(demonstration.id))) return
    this.#editor.addRevisions(id, revisions)
    if (!ours && !body) return
    const isOursOlder = ourRevisions.every((revision) => revisions.includes(revision))
    if (!isOursOlder && ours && body && gistOf(ours.body) === gistOf(body)) return

    if (!ours) this.#add(demonstration, id, { ...body!, id: this.#names.sentence(body!.id) })
    else if (isOursOlder) this.#editor.set(id, body ? { ...ours, body: { ...body, id: ours.body.id } } : null)
    else if (body) {
      const copy = fingerprint([id, revisions.toSorted()])
      if (items.sentence(copy)) return
      this.#add(demonstration, copy, { ...body, id: copy, conflictsWith: ours.body.id })
    }
    if (isOursOlder) this.report[!ours ? 'added' : body ? 'changed' : 'deleted']++
    else {
      const texts = { ours: ours?.body.text ?? null, theirs: body?.text ?? null }
      this.report.conflicts.push({ demonstration: this.#ensure(demonstration), ...texts })
    }
  }

  /** Says whether the project lacked it. */
  addTake(take: Parcel['takes'][number]): boolean {
    if (this.#store.prepare('SELECT 1 FROM takes WHERE id = ?').get(take.id)) return false
    this.addSession(take.session)
    const values = TAKE_COLUMNS.map((column) => `:${column}`)
    this.#store
      .prepare(`INSERT INTO takes ("${TAKE_COLUMNS.join('", "')}", is_processed) VALUES (${values}, 1)`)
      .run(take)
    return true
  }
}

/**
 * A side whose revisions include all of the other's is the newer. If neither's do, both versions are kept.
 * `shelve` is given the takes that are new, as the last act before the merge is committed.
 */
export function mergeParcel(
  store: Store,
  parcel: Parcel,
  { author, source }: { author: string; source: string },
  shelve: (takes: string[]) => void,
): MergeReport {
  return edit(store, { author, summary: `merge ${source}`, isMerge: true }, (editor) => {
    const merge = new Merge(store, editor, parcel, source)
    const takes = parcel.takes.filter((take) => merge.addTake(take))
    for (const demonstration of parcel.demonstrations) merge.mergeDemonstration(demonstration)
    shelve(takes.map(({ id }) => id))
    return merge.report
  })
}
