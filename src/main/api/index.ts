import type { Area } from './call.ts'
import { captureApi, type CaptureState } from './capture.ts'
import { demonstrationsApi } from './demonstrations.ts'
import { driveApi, type DriveState } from './drive.ts'
import { experimentsApi } from './experiments.ts'
import { filesApi } from './files.ts'
import { jobsApi, type Job } from './jobs.ts'
import { labelsApi } from './labels.ts'
import { modelsApi } from './models.ts'
import { projectsApi, type Project } from './projects.ts'
import { sharingApi } from './sharing.ts'
import { robotApi, type RobotStatus } from './robot.ts'
import { takesApi } from './takes.ts'

export const AREAS = {
  projects: projectsApi,
  files: filesApi,
  demonstrations: demonstrationsApi,
  capture: captureApi,
  takes: takesApi,
  labels: labelsApi,
  sharing: sharingApi,
  models: modelsApi,
  experiments: experimentsApi,
  drive: driveApi,
  robot: robotApi,
  jobs: jobsApi,
}

/**
 * All that the page can ask. A call takes at most one object and gives plain JSON data.
 * It fails with an error whose message is fit to show, and whose name is `Cancelled` if the user cancelled its job.
 */
export type Api = { [Name in keyof typeof AREAS]: (typeof AREAS)[Name] extends Area<infer Calls> ? Calls : never }

/** What the backend pushes. Each event carries the whole new state. */
export interface Events {
  /** Another project was opened, or this one's demonstrations, models or selected model changed. */
  project: Project | null
  /** The jobs now running. */
  jobs: Job[]
  /** The scene or the arm changed: many times a second while it moves. */
  drive: DriveState
  /** A real robot was connected or left, or what keeps it from moving changed. */
  robot: RobotStatus | null
  /** The camera and the open take: several times a second while a camera is connected. */
  capture: CaptureState
}
