import type { DemonstrationsApi } from './demonstrations.ts'
import type { DriveApi, DriveState } from './drive.ts'
import type { FilesApi } from './files.ts'
import type { Job, JobsApi } from './jobs.ts'
import type { ModelsApi } from './models.ts'
import type { Project, ProjectsApi } from './projects.ts'

/**
 * All that the page can ask. A call takes at most one object and gives plain JSON data.
 * It fails with an error whose message is fit to show, and whose name is `Cancelled` if the user cancelled its job.
 */
export interface Api {
  projects: ProjectsApi
  files: FilesApi
  demonstrations: DemonstrationsApi
  models: ModelsApi
  drive: DriveApi
  jobs: JobsApi
}

/** What the backend pushes. Each event carries the whole new state. */
export interface Events {
  /** Another project was opened, or this one's demonstrations, models or selected model changed. */
  project: Project | null
  /** The jobs now running. */
  jobs: Job[]
  /** The scene or the arm changed: many times a second while it moves. */
  drive: DriveState
}
