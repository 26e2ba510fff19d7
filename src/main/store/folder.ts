// A project's folder. Nothing here loads SQLite, so a command that is given plain files never pays for it.
import { accessSync, constants, existsSync, lstatSync } from 'node:fs'
import { join } from 'node:path'
import { InputError } from '../../core/errors.ts'

export const PROJECT_FILE = 'project.sqlite'
export const TAKES_FOLDER = 'recordings'
/** Ends the name of a file that lies beside a project while it is made: one that is empty without it was cut short. */
export const BEING_MADE = '-new'

export function isProject(folder: string): boolean {
  return existsSync(join(folder, PROJECT_FILE))
}

export function canWrite(project: string): boolean {
  try {
    for (const path of [project, join(project, PROJECT_FILE)]) accessSync(path, constants.W_OK)
    return true
  } catch {
    return false
  }
}

export const readOnlyProject = (project: string): InputError =>
  new InputError(`${project}: this project is read-only. To change it, copy it to a place where you may write.`)

export const projectGone = (project: string): InputError =>
  new InputError(`${project}: this project was moved or deleted while it was open. Open it where it now is.`)

/** A `shared file` may have hard links, as snapshot backups make them. Write to one only after seeing what it is. */
type Kind = 'file' | 'shared file' | 'folder'

/** False for a link, a pipe or a device: through those, a project could reach outside its folder. */
export function isPlain(path: string, kind: Kind = 'file'): boolean {
  const stats = lstatSync(path, { throwIfNoEntry: false })
  if (!stats) return true
  return kind === 'folder' ? stats.isDirectory() : stats.isFile() && (kind === 'shared file' || stats.nlink <= 1)
}

/** Gives the path back. */
export function requirePlain(path: string, kind: Kind = 'file'): string {
  if (isPlain(path, kind)) return path
  const noun = kind === 'folder' ? kind : 'file'
  throw new InputError(
    `${path}: this is a link or is not a ${noun}, and a project uses nothing outside its own folder. Replace it with a copy of the ${noun}.`,
  )
}
