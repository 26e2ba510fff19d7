import { InputError } from '../../core/errors.ts'
import type { Store } from './database.ts'
import { edit, type Editor } from './history.ts'
import { isSentence, type Item } from './items.ts'

export interface Binned {
  id: string
  /** Null for a demonstration. */
  text: string | null
  /** Of the demonstration. */
  name: string | null
  deletedBy: string
  deletedAt: string
}

const LISTED = 2000

/** The newest first. Sentences that went with their demonstration are not listed apart. */
export function listBin(store: Store): Binned[] {
  return store
    .prepare(
      `SELECT bin.item AS id, iif(bin.item = bin.demonstration, NULL, bin.record ->> '$.body.text') AS text,
         coalesce(name, owner.record ->> '$.body.id') AS name, bin.deleted_by AS deletedBy, bin.deleted_at AS deletedAt
       FROM bin LEFT JOIN demonstrations ON demonstrations.id = bin.demonstration
         LEFT JOIN bin AS owner ON owner.item = bin.demonstration
       WHERE (bin.item = bin.demonstration OR owner.step IS NOT bin.step)
         AND (bin.item != bin.demonstration OR name IS NULL) AND bin.item NOT IN (SELECT id FROM sentences)
       ORDER BY bin.position DESC LIMIT ${LISTED}`,
    )
    .all() as Binned[]
}

export function binned({ items }: Editor, id: string): Item | undefined {
  const record = items.sql('SELECT record FROM bin WHERE item = ?').pluck().get(id) as string | undefined
  return record === undefined ? undefined : JSON.parse(record)
}

/** A sentence, or a demonstration with its sentences. */
export function sendToBin(store: Store, { id, author }: { id: string; author: string }): void {
  const isDemonstration = store.prepare('SELECT 1 FROM demonstrations WHERE id = ?').get(id)
  edit(store, { author, summary: `delete a ${isDemonstration ? 'demonstration' : 'sentence'}` }, (editor) =>
    editor.sendToBin(id),
  )
}

/** A demonstration comes back with the sentences that went with it, and a sentence with its demonstration. */
export function restoreFromBin(store: Store, { id, author }: { id: string; author: string }): void {
  const companions = store
    .prepare(
      `SELECT item FROM bin WHERE demonstration = :id AND item != :id
       AND step = (SELECT step FROM bin WHERE item = :id) ORDER BY position`,
    )
    .pluck()
  edit(store, { author, summary: 'restore from the bin' }, (editor) => {
    const item = binned(editor, id)
    if (!item) throw new InputError('That is no longer in the bin.')
    for (const each of isSentence(item) ? [item.demonstration, id] : [id, ...(companions.all({ id }) as string[])]) {
      const found = binned(editor, each)
      if (found && !editor.items.get(each)) editor.set(each, found)
    }
  })
}
