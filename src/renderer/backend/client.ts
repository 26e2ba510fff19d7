import { QueryCache, QueryClient } from '@tanstack/react-query'
import type { CaptureState } from '../../main/api/capture.ts'
import type { DriveState } from '../../main/api/drive.ts'
import type { Job } from '../../main/api/jobs.ts'
import type { Project } from '../../main/api/projects.ts'
import type { RobotStatus } from '../../main/api/robot.ts'
import { connect } from '../connect.ts'
import { createStore, useStore } from '../hooks/store.ts'
import { messageStore, reportFailure } from './messages.ts'

const client = connect()

export const api = client.api

/** Answers stay good until the backend says that the project changed. `meta.quiet` keeps a failure to its caller. */
export const queries = new QueryClient({
  defaultOptions: {
    queries: { staleTime: Infinity, retry: false, networkMode: 'always' },
    mutations: { networkMode: 'always' },
  },
  queryCache: new QueryCache({ onError: (error, { meta }) => meta?.quiet || reportFailure(error) }),
})

/** Undefined until the backend has answered. */
export const projectStore = createStore<Project | null | undefined>(undefined)
export const jobsStore = createStore<Job[]>([])
export const driveStore = createStore<DriveState | null>(null)
export const robotStore = createStore<RobotStatus | null>(null)
export const captureStore = createStore<CaptureState>({ camera: null, take: null, problem: null })
export const lostStore = createStore<string | null>(null)

function showProject(project: Project | null): void {
  if (project?.path === projectStore.get()?.path) void queries.invalidateQueries()
  else {
    queries.clear()
    driveStore.set(null)
  }
  projectStore.set(project)
}

function catchUp(): void {
  api.projects.current().then(showProject, reportFailure)
  api.capture.state().then(captureStore.set, reportFailure)
  api.robot.status().then(robotStore.set, reportFailure)
  api.jobs.list().then(jobsStore.set, reportFailure)
}

client.on('project', showProject)
client.on('jobs', jobsStore.set)
client.on('drive', driveStore.set)
client.on('robot', robotStore.set)
client.on('capture', captureStore.set)
client.on('lost', lostStore.set)
client.on('regained', () => {
  lostStore.set(null)
  messageStore.set({ tone: 'good', text: 'Connected again. Repeat whatever you did while the connection was lost.' })
  catchUp()
})
catchUp()

/** Runs `listener` when another project is opened or the open one is closed, from this page or from outside it. */
export function onProjectSwitch(listener: () => void): void {
  let path = projectStore.get()?.path
  projectStore.subscribe(() => {
    const left = path
    path = projectStore.get()?.path
    if (path !== left) listener()
  })
}

/** For panes, which are shown only while a project is open. */
export function useProject(): Project {
  return useStore(projectStore) as Project
}

export function useIsRunning(kind: Job['kind']): boolean {
  return useStore(jobsStore).some((job) => job.kind === kind)
}
