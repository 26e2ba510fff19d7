import { constants } from 'node:fs'
import { copyFile, mkdir } from 'node:fs/promises'
import { join } from 'node:path'
import { atPath } from '../../formats/faults.ts'
import { strayTakes, takePath, takesFolder } from '../capture/take/files.ts'
import { writeFolder } from '../output.ts'
import type { OnProgress } from '../progress.ts'
import { withStore } from '../store/database.ts'
import { PROJECT_FILE } from '../store/folder.ts'

/** Copies the project as it is at one moment, whoever is writing to it. A take that is being recorded is left out. */
export function backUp({ project, path }: { project: string; path: string }, onProgress: OnProgress): Promise<void> {
  return writeFolder(path, async (draft) => {
    onProgress(0, 'Copying the labels and models')
    await withStore(project, (store) =>
      atPath(path, () => store.prepare('VACUUM INTO ?').run(join(draft, PROJECT_FILE))),
    )
    const takes = strayTakes(project, () => false)
    if (takes.length > 0) await mkdir(takesFolder(draft))
    for (const [at, id] of takes.entries()) {
      onProgress(at / takes.length, 'Copying the recordings')
      await copyFile(takePath(project, id), takePath(draft, id), constants.COPYFILE_FICLONE)
    }
  })
}
