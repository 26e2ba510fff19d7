import { existsSync, readdirSync } from 'node:fs'
import { basename, join } from 'node:path'
import { z } from 'zod'
import { InputError } from '../../core/errors.ts'
import { atPath } from '../../formats/faults.ts'
import { readRecent, type RecentProject } from '../recent.ts'
import { BEING_MADE, isProject, PROJECT_FILE } from '../store/folder.ts'
import { call, nothing, pathSchema, type Area } from './call.ts'

export interface Project {
  path: string
  name: string
  demonstrations: number
  sentences: number
  /** Of `sentences`, how many the simulator wrote. */
  generatedSentences: number
  models: number
  /** The id of the model that Drive uses: the last one learned, imported or selected. */
  selectedModel: string | null
}

export interface ProjectsApi {
  current(): Promise<Project | null>
  /** Newest first; only those that still exist. */
  recent(): Promise<RecentProject[]>
  /** Opens the sample in the default projects folder, making it first if need be (a job). */
  sample(): Promise<Project>
  /** Makes and opens the folder `name` in `parent`, by default the projects folder. */
  create(input: { name: string; parent?: string }): Promise<Project>
  open(input: { path: string }): Promise<Project>
  close(): Promise<void>
}

export type { RecentProject }

const nameSchema = z
  .string()
  .trim()
  .max(100)
  .regex(
    /^[^.<>:"/\\|?*\p{Cc}][^<>:"/\\|?*\p{Cc}]*$/u,
    'give a name that starts with no dot and has none of < > : " / \\ | ? *',
  )

export const projectsApi: Area<ProjectsApi> = (backend) => ({
  current: call(nothing, () => backend.describeProject()),
  recent: call(nothing, () => readRecent(backend.projectsFolder)),
  sample: call(nothing, async () => {
    const project = join(backend.projectsFolder, 'Sample')
    await backend.runJob('sample', 'makeSample', { project })
    return backend.openProject(project)
  }),
  create: call(z.object({ name: nameSchema, parent: pathSchema.optional() }), async ({ name, parent }) => {
    const project = join(parent ?? backend.projectsFolder, name)
    if (isProject(project)) throw new InputError(`${project}: this project exists. Open it, or choose another name.`)
    if (
      await atPath(
        project,
        () => existsSync(project) && readdirSync(project).some((entry) => entry !== PROJECT_FILE + BEING_MADE),
      )
    )
      throw new InputError(`${project}: this folder holds other files. Choose another name.`)
    await backend.workers.jobs.run('createProject', { project })
    return backend.openProject(project)
  }),
  open: call(z.object({ path: pathSchema }), ({ path }) =>
    backend.openProject(basename(path) === PROJECT_FILE ? join(path, '..') : path),
  ),
  close: call(nothing, () => backend.closeProject()),
})
