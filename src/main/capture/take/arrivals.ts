// A merge puts its recordings in place before it commits, and marks each until it has. Without the mark, one left by a
// merge that never committed would be taken for a new recording.
import { existsSync, renameSync, rmSync, writeFileSync } from 'node:fs'
import { dirname } from 'node:path'
import { makeFolder, syncFolder } from '../../disk.ts'
import { write, type Store } from '../../store/database.ts'
import { requirePlain } from '../../store/folder.ts'
import { takePath, takesFolder, takesWith } from './files.ts'

const MARK = '.merging'

export const markedTakes = (project: string): string[] => takesWith(project, `.mcap${MARK}`)

/** Call in the merge's transaction. `files` are by the take's id; one that the project has is left as it is. */
export function placeArrivals(project: string, files: Map<string, string>): void {
  const missing = [...files].filter(([id]) => !existsSync(takePath(project, id)))
  if (missing.length === 0) return
  const folder = takesFolder(project)
  makeFolder(folder)
  for (const [id] of missing) writeFileSync(requirePlain(takePath(project, id) + MARK), '')
  syncFolder(folder)
  for (const [id, file] of missing) renameSync(file, takePath(project, id))
  syncFolder(folder)
}

/** Keeps the recordings of merges that committed, and removes those of the others. */
export function settleArrivals(store: Store): void {
  const project = dirname(store.name)
  if (markedTakes(project).length === 0) return
  const isKnown = store.prepare('SELECT 1 FROM takes WHERE id = ?')
  // Under the lock, no merge is under way.
  write(store, () => {
    for (const id of markedTakes(project)) {
      if (!isKnown.get(id)) rmSync(takePath(project, id), { force: true })
      rmSync(takePath(project, id) + MARK)
    }
    syncFolder(takesFolder(project))
  })
}
