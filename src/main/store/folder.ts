import { existsSync } from 'node:fs'
import { join } from 'node:path'

export const PROJECT_FILE = 'project.sqlite'

/** Loads no SQLite, so a command that is given plain files never pays for it. */
export function isProject(folder: string): boolean {
  return existsSync(join(folder, PROJECT_FILE))
}
