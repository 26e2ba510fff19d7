import Database from 'better-sqlite3'
import { existsSync } from 'node:fs'
import { mkdir } from 'node:fs/promises'
import { join } from 'node:path'
import { explainFault, hasCode } from '../../formats/faults.ts'
import { markedTakes } from '../capture/take/arrivals.ts'
import { strayTakes, takePath, takesFolder } from '../capture/take/files.ts'
import { copyWritable } from '../disk.ts'
import { writeFolder } from '../output.ts'
import type { OnProgress } from '../progress.ts'
import { withStore } from '../store/database.ts'
import { isProject, PROJECT_FILE } from '../store/folder.ts'

function takesListedIn(file: string): string[] {
  const copy = new Database(file, { readonly: true })
  try {
    return copy.prepare('SELECT id FROM takes').pluck().all() as string[]
  } finally {
    copy.close()
  }
}

/** Copies the project as it is at one moment, whoever is writing to it. A take that is being recorded is left out. */
export function backUp({ project, path }: { project: string; path: string }, onProgress: OnProgress): Promise<void> {
  return writeFolder(path, async (draft) => {
    onProgress(0, 'Copying the labels and models')
    // Finished takes that are not listed yet go too, but not those of a merge that the copy may lack.
    const [finished, arriving] = [strayTakes(project, () => false), new Set(markedTakes(project))]
    const copy = join(draft, PROJECT_FILE)
    await withStore(project, (store) => {
      try {
        store.prepare('VACUUM INTO ?').run(copy)
      } catch (error) {
        // Damage is the project's fault, and any other the destination's.
        throw hasCode(error, 'SQLITE_CORRUPT') ? error : explainFault(error, path)
      }
    })
    const takes = [...new Set([...takesListedIn(copy), ...finished.filter((id) => !arriving.has(id))])]
    if (takes.length > 0) await mkdir(takesFolder(draft))
    for (const [at, id] of takes.entries()) {
      onProgress(at / takes.length, 'Copying the recordings')
      const file = takePath(project, id)
      // A recording that is missing must not keep the rest from being saved.
      await copyWritable(file, takePath(draft, id)).catch((error) => {
        if (existsSync(file) || !isProject(project)) throw error
      })
    }
  })
}
