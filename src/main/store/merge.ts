import { InputError } from '../../core/errors.ts'
import type { Example, Sentence } from '../../core/example.ts'
import type { MergeReport } from '../../core/labelling/reports.ts'
import { quote } from '../../formats/text.ts'
import { binned } from './bin.ts'
import type { Store } from './database.ts'
import { featureGuard } from './features.ts'
import { fingerprint } from './fingerprint.ts'
import { edit, type Editor } from './history.ts'
import { namer } from './import.ts'
import { revisionsOf, TAKE_COLUMNS, type Parcel } from './parcel.ts'
import { gistOf } from './sentence-import.ts'

type Theirs = Parcel['demonstrations'][number]

/** `set_aside` lists pairs of a table and its rows, the demonstrations first. */
const DISCARDED = `SELECT value ->> 'id', name FROM takes, json_each(set_aside, '$[0][1]') WHERE set_aside IS NOT NULL`

class Merge {
  readonly report: MergeReport = { demonstrations: 0, added: 0, changed: 0, deleted: 0, conflicts: [] }
  readonly #editor: Editor
  readonly #sessions: Map<string, Parcel['sessions'][number]>
  /** The name of the discarded take that each demonstration was put aside with. */
  readonly #discarded: Map<string, string>
  readonly #checkFeatures: ReturnType<typeof featureGuard>
  readonly #source: string
  readonly #names: Record<'demonstration' | 'sentence', (name: string) => string>

  constructor(store: Store, editor: Editor, parcel: Parcel, source: string) {
    this.#editor = editor
    this.#sessions = new Map(parcel.sessions.map((session) => [session.id, session]))
    this.#discarded = new Map(store.prepare(DISCARDED).raw().all() as [string, string][])
    this.#checkFeatures = featureGuard(store)
    this.#source = source
    this.#names = { demonstration: namer(store, 'demonstrations', source), sentence: namer(store, 'sentences', source) }
  }

  addSession(id: string): void {
    const session = this.#sessions.get(id)
    this.#editor.items.sql('INSERT OR IGNORE INTO sessions VALUES (:id, :kind, :name, :created_at)').run(session)
  }

  mergeDemonstration(theirs: Theirs): void {
    if (this.#ownerOf(theirs.id)) throw this.#muddle(theirs.id)
    const known = this.#nameOf(theirs.id)
    // One that was put away here stays so, unless a sentence comes for it.
    if (!known && !binned(this.#editor, theirs.id) && !this.#discarded.has(theirs.id)) this.#ensure(theirs)
    for (const sentence of theirs.sentences) this.#mergeSentence(theirs, sentence)
  }

  // Most of a hand-over is usually known already, so these two read no body.

  #nameOf(demonstration: string): string | undefined {
    return this.#editor.items.sql('SELECT name FROM demonstrations WHERE id = ?').pluck().get(demonstration) as string
  }

  #ownerOf(sentence: string): string | undefined {
    return this.#editor.items.sql('SELECT demonstration FROM sentences WHERE id = ?').pluck().get(sentence) as string
  }

  #muddle(id: string): InputError {
    return new InputError(`${this.#source}: its id ${id} names something else in this project. Ask for it again.`)
  }

  /** Gives its name here. */
  #ensure({ id, session, sourceName, body, clip }: Theirs): string {
    const known = this.#nameOf(id)
    if (known) return known
    const take = this.#discarded.get(id)
    if (take)
      throw new InputError(`${this.#source} has sentences for the discarded take ${quote(take)}. Restore it first.`)
    this.addSession(session)
    const fresh = { session, sourceName, clip, body: { ...body, id: this.#names.demonstration(body.id) } }
    const item = binned(this.#editor, id) ?? fresh
    this.#checkFeatures(item.body as Example, this.#source)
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
    const owner = this.#ownerOf(id)
    if (owner ? owner !== demonstration.id : this.#nameOf(id)) throw this.#muddle(id)
    const [ourRevisions, theirRevisions] = [new Set(revisionsOf(items, id)), new Set(revisions)]
    const isSeen = revisions.every((revision) => ourRevisions.has(revision))
    if (isSeen && (owner || ourRevisions.size > 0 || this.#discarded.has(demonstration.id))) return
    this.#editor.addRevisions(id, revisions)
    const ours = owner ? items.sentence(id) : undefined
    if (!ours && !body) return
    const isOursOlder = [...ourRevisions].every((revision) => theirRevisions.has(revision))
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

  addTake(take: Parcel['takes'][number]): void {
    const { items } = this.#editor
    if (items.sql('SELECT 1 FROM takes WHERE id = ?').get(take.id)) return
    this.addSession(take.session)
    const values = TAKE_COLUMNS.map((column) => `:${column}`)
    items.sql(`INSERT INTO takes ("${TAKE_COLUMNS.join('", "')}", is_processed) VALUES (${values}, 1)`).run(take)
  }
}

interface MergeOptions {
  author: string
  /** What messages and the history call the parcel. */
  source: string
  onFraction: (fraction: number) => void
  beforeCommit: () => void
}

/** A side whose revisions include all of the other's is the newer. If neither's do, both versions are kept. */
export function mergeParcel(
  store: Store,
  parcel: Parcel,
  { author, source, onFraction, beforeCommit }: MergeOptions,
): MergeReport {
  return edit(store, { author, summary: `merge ${source}`, isMerge: true }, (editor) => {
    const merge = new Merge(store, editor, parcel, source)
    for (const take of parcel.takes) merge.addTake(take)
    for (const [at, demonstration] of parcel.demonstrations.entries()) {
      onFraction(at / parcel.demonstrations.length)
      merge.mergeDemonstration(demonstration)
    }
    beforeCommit()
    return merge.report
  })
}
