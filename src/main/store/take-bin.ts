// Emptying the bin of takes. Only recordings are deleted: what was written of them goes to the bin of labels.
import { rmSync, statSync } from 'node:fs'
import { dirname } from 'node:path'
import { takePath, takesFolder } from '../capture/take/files.ts'
import { syncFolder } from '../disk.ts'
import { takeBack } from './clips.ts'
import type { Store } from './database.ts'
import { edit } from './history.ts'
import { keepTakeNumbers } from './takes.ts'

export interface BinnedTake {
  id: string
  name: string
  /** Of its recording. */
  bytes: number
  sentences: number
  /** A demonstration in the project still shows it, so it cannot be deleted. */
  isInUse: boolean
}

/** Nobody labels under this name, so nobody's Undo meets the step. */
const STEP = { author: 'Record’s bin', summary: 'empty the bin of takes' }

const BINNED = `
  SELECT id, name, set_aside AS setAside, EXISTS (SELECT 1 FROM clips WHERE take = takes.id) AS isInUse
  FROM takes WHERE set_aside IS NOT NULL`

type Row = { id: string; name: string; setAside: string; isInUse: number }

const fileOf = (store: Store, id: string): string => takePath(dirname(store.name), id)

const rowsIn = (setAside: string, table: string): { id: string }[] =>
  new Map<string, { id: string }[]>(JSON.parse(setAside)).get(table) ?? []

function describe(store: Store, { id, name, setAside, isInUse }: Row): BinnedTake {
  const bytes = statSync(fileOf(store, id), { throwIfNoEntry: false })?.size ?? 0
  return { id, name, bytes, sentences: rowsIn(setAside, 'sentences').length, isInUse: Boolean(isInUse) }
}

export function listBinnedTakes(store: Store): BinnedTake[] {
  return (store.prepare(`${BINNED} ORDER BY position`).all() as Row[]).map((row) => describe(store, row))
}

/** Nothing, unless under the lock it is still in the bin and unused. */
function deleteTake(store: Store, id: string): BinnedTake | undefined {
  return edit(store, STEP, (editor) => {
    const row = store.prepare(`${BINNED} AND id = ?`).get(id) as Row | undefined
    if (!row || row.isInUse) return undefined
    const take = describe(store, row)
    takeBack(store, row.setAside)
    for (const demonstration of rowsIn(row.setAside, 'demonstrations')) editor.sendToBin(demonstration.id)
    keepTakeNumbers(store)
    store.prepare('DELETE FROM takes WHERE id = ?').run(id)
    // Before the commit: a file that outlived its row would come back as a new take. It also makes room on a full disk.
    rmSync(fileOf(store, id), { force: true })
    if (take.bytes > 0) syncFolder(takesFolder(dirname(store.name)))
    return take
  })
}

/** Of the takes that the user confirmed, gives those that were deleted. After a kill, the rest are still in the bin. */
export function emptyTakeBin(store: Store, { ids }: { ids: string[] }): BinnedTake[] {
  return ids.flatMap((id) => deleteTake(store, id) ?? [])
}
