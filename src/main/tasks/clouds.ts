import { writeFile } from 'node:fs/promises'
import { InputError } from '../../core/errors.ts'
import type { Scene } from '../../core/scene/scene.ts'
import { detect } from '../../core/vision/detect.ts'
import { atPath } from '../../formats/faults.ts'
import { readPcd } from '../../formats/pcd.ts'

export interface CloudInput {
  file: string
  labelsFile?: string
}

/** One bad cloud must not cost the others their results, so its fault is an answer and is not thrown. */
export type CloudAnswer = { file: string; scene: Scene } | { problem: string }

export const cloudTasks = {
  async detectInFile({ file, labelsFile }: CloudInput): Promise<CloudAnswer> {
    let cloud, found
    try {
      cloud = await readPcd(file)
      found = detect(cloud)
    } catch (error) {
      if (!(error instanceof InputError)) throw error
      // The reader's messages name the file already.
      return { problem: cloud ? `${file}: ${error.message}` : error.message }
    }
    if (labelsFile) await atPath(labelsFile, () => writeFile(labelsFile, found.labels))
    return { file, scene: found.scene }
  },
}
