import { existsSync } from 'node:fs'
import { readdir, stat } from 'node:fs/promises'
import { homedir } from 'node:os'
import { dirname, join, sep } from 'node:path'
import { z } from 'zod'
import { InputError } from '../../core/errors.ts'
import { atPath } from '../../formats/faults.ts'
import { stationOf } from '../robot/station.ts'
import { isProject } from '../store/folder.ts'
import { call, nothing, pathSchema, type Area } from './call.ts'

export interface Places {
  home: string
  /** Where new projects go by default. */
  projects: string
  /** What joins a folder to a name on the backend's machine. */
  separator: string
  /** Whether `choose` works. If not, the page draws its own chooser from `list`. */
  nativeDialogs: boolean
}

export interface FolderEntry {
  name: string
  path: string
  kind: 'project' | 'folder' | 'file'
}

export interface Folder {
  path: string
  parent: string | null
  /** Folders first, then by name; hidden ones are left out. */
  entries: FolderEntry[]
}

export interface Choice {
  kind: 'file' | 'folder' | 'save'
  title: string
  /** For `save`. */
  suggestedName?: string
}

/** Paths are on the backend's machine. */
export interface FilesApi {
  places(): Promise<Places>
  /** By default the projects folder. A leading `~` is the home folder. */
  list(input: { path?: string }): Promise<Folder>
  /** A native dialog; null if dismissed. */
  choose(input: Choice): Promise<string | null>
}

const choiceSchema = z.object({
  kind: z.enum(['file', 'folder', 'save']),
  title: z.string().max(200),
  suggestedName: z.string().max(200).optional(),
})

export const filesApi: Area<FilesApi> = (backend) => {
  const { projectsFolder, choose } = backend
  return {
    places: call(nothing, () => ({
      home: homedir(),
      projects: projectsFolder,
      separator: sep,
      nativeDialogs: !!choose,
    })),
    list: call(z.object({ path: pathSchema.optional() }), ({ path = projectsFolder }) =>
      atPath(path, async () => {
        // The projects folder is made with the first project.
        const names = path === projectsFolder && !existsSync(path) ? [] : await readdir(path)
        const entries = await Promise.all(
          names.filter((name) => !name.startsWith('.')).map((name) => entry(path, name)),
        )
        const { compare } = new Intl.Collator(undefined, { numeric: true })
        entries.sort((a, b) => Number(a.kind === 'file') - Number(b.kind === 'file') || compare(a.name, b.name))
        return { path, parent: dirname(path) === path ? null : dirname(path), entries }
      }),
    ),
    choose: call(choiceSchema, async (choice) => {
      if (!choose) throw new InputError('A browser has no native dialogs. Type the path instead.')
      // The system's dialog takes Escape, and blocks the Stop button.
      await stationOf(backend).stage.stop()
      return choose(choice)
    }),
  }
}

async function entry(folder: string, name: string): Promise<FolderEntry> {
  const path = join(folder, name)
  // A broken link is listed as a file.
  const stats = await stat(path).catch(() => undefined)
  return { name, path, kind: !stats?.isDirectory() ? 'file' : isProject(path) ? 'project' : 'folder' }
}
