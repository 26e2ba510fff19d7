// Sentences and demonstrations as whole values, which is how edits, the bin and a merge handle them.
import type { Statement } from 'better-sqlite3'
import { InputError } from '../../core/errors.ts'
import type { Example, Sentence } from '../../core/example.ts'
import { wordKey } from '../../core/text/tokenize.ts'
import type { Store } from './database.ts'

interface Placed {
  sourceName: string
  /** Where it stood, so that it can go back there. */
  position?: number
}

export interface SentenceItem extends Placed {
  demonstration: string
  body: Sentence
}

export interface DemonstrationItem extends Placed {
  session: string
  /** With no sentences. */
  body: Example
  clip?: { take: string; start: number; end: number; isOutdated: 0 | 1 } | null
}

export type Item = SentenceItem | DemonstrationItem

export const isSentence = (item: Item): item is SentenceItem => 'demonstration' in item

export class Items {
  readonly #store: Store
  readonly #statements = new Map<string, Statement>()

  constructor(store: Store) {
    this.#store = store
  }

  /** Prepared once, since an import runs each for every row. */
  sql(source: string): Statement {
    if (!this.#statements.has(source)) this.#statements.set(source, this.#store.prepare(source))
    return this.#statements.get(source)!
  }

  sentence(id: string): SentenceItem | undefined {
    return parsed(
      this.sql('SELECT demonstration, source_name AS sourceName, position, body FROM sentences WHERE id = ?').get(id),
    )
  }

  demonstration(id: string): DemonstrationItem | undefined {
    const item = parsed<DemonstrationItem>(
      this.sql('SELECT session, source_name AS sourceName, position, body FROM demonstrations WHERE id = ?').get(id),
    )
    const clip = this.sql('SELECT take, start, end, is_outdated AS isOutdated FROM clips WHERE demonstration = ?')
    return item && { ...item, clip: clip.get(id) as DemonstrationItem['clip'] }
  }

  get(id: string): Item | undefined {
    return this.sentence(id) ?? this.demonstration(id)
  }

  sentenceIds(demonstration: string): string[] {
    const ids = this.sql('SELECT id FROM sentences WHERE demonstration = ? ORDER BY position')
    return ids.pluck().all(demonstration) as string[]
  }

  remove(id: string): void {
    if (this.sentenceIds(id).length > 0) throw new InputError('That demonstration has gained sentences since.')
    this.sql('DELETE FROM sentences WHERE id = ?').run(id)
    this.sql('DELETE FROM demonstrations WHERE id = ?').run(id)
  }

  put(id: string, item: Item): void {
    if (isSentence(item)) this.#putSentence(id, item)
    else this.#putDemonstration(id, item)
  }

  #freePosition(table: string, position?: number): number | null {
    return position && !this.sql(`SELECT 1 FROM ${table} WHERE position = ?`).get(position) ? position : null
  }

  #putSentence(id: string, { demonstration, sourceName, position, body }: SentenceItem): void {
    if (!this.sql('SELECT 1 FROM demonstrations WHERE id = ?').get(demonstration))
      throw new InputError('Its demonstration is no longer in this project. Restore that, or its take, first.')
    const clash = this.sql('SELECT 1 FROM sentences WHERE name = ? AND demonstration = ? AND id != ?')
    const name = clash.get(body.id, demonstration, id) ? `${body.id}-${id}` : body.id
    this.sql(
      `INSERT INTO sentences (position, id, demonstration, source_name, name, search_text, generated, body)
       VALUES (?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (id) DO UPDATE
       SET search_text = excluded.search_text, generated = excluded.generated, body = excluded.body`,
    ).run(
      this.#freePosition('sentences', position),
      id,
      demonstration,
      sourceName,
      name,
      wordKey(body.text),
      Number(body.generated === true),
      JSON.stringify({ ...body, id: name }),
    )
  }

  /** Only its sentences are ever edited, so this adds it. Its fingerprint is set once they are in. */
  #putDemonstration(id: string, { session, sourceName, position, body, clip }: DemonstrationItem): void {
    const name = this.sql('SELECT 1 FROM demonstrations WHERE name = ?').get(body.id) ? `${body.id}-${id}` : body.id
    this.sql(
      `INSERT INTO demonstrations (position, id, session, source_name, name, fingerprint, search_text, objects, body)
       VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)`,
    ).run(
      this.#freePosition('demonstrations', position),
      id,
      session,
      sourceName,
      name,
      `new ${id}`,
      wordKey(name),
      body.scene?.objects.length ?? 0,
      JSON.stringify({ ...body, id: name, sentences: [] }),
    )
    if (!clip) return
    this.sql(
      `INSERT INTO clips (demonstration, take, start, end, is_outdated)
       SELECT :id, id, :start, :end, :isOutdated FROM takes WHERE id = :take`,
    ).run({ ...clip, id })
  }
}

function parsed<Parsed extends Item>(row: unknown): Parsed | undefined {
  return row ? { ...(row as Parsed), body: JSON.parse((row as { body: string }).body) } : undefined
}
