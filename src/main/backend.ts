import { EventEmitter } from 'node:events'
import { availableParallelism, homedir } from 'node:os'
import { basename, join, resolve } from 'node:path'
import { InputError } from '../core/errors.ts'
import type { Choice } from './api/files.ts'
import type { Events } from './api/index.ts'
import type { Project } from './api/projects.ts'
import { removeOldDrafts } from './disk.ts'
import { JobBoard, type Job } from './jobs/board.ts'
import { Pool } from './jobs/pool.ts'
import { WORKER_FILE } from './jobs/worker-file.ts'
import type { Tasks } from './jobs/worker.ts'
import { addRecent } from './recent.ts'
import { isProject, projectGone } from './store/folder.ts'

export interface BackendOptions {
  projectsFolder?: string
  /** The shell's native dialog, if it has one. */
  choose?: (choice: Choice) => Promise<string | null>
}

/** Enough threads that an import never queues behind learning, even on a machine with few cores. */
const JOB_THREADS = Math.max(8, availableParallelism())
const JOB_IDLE_MS = 10_000

/** What the areas of the API share. It only routes: every use of a store or a model is a task on a worker. */
export class Backend {
  readonly projectsFolder: string
  readonly choose: BackendOptions['choose']
  /** `leave` is sent when the open project is about to be left. */
  readonly events = new EventEmitter<{ push: [keyof Events, unknown]; leave: [] }>().setMaxListeners(0)
  readonly board = new JobBoard((jobs) => this.push('jobs', jobs))
  readonly workers = {
    /** Quick reads, in order. They never wait for a writer. */
    queries: new Pool<Tasks>(WORKER_FILE, 1, Infinity),
    /** Keeps the selected model loaded. */
    commands: new Pool<Tasks>(WORKER_FILE, 1, Infinity),
    /** Frames for the page, live and played back. */
    pictures: new Pool<Tasks>(WORKER_FILE, 1, JOB_IDLE_MS),
    /** A labeller's edits, in order. */
    edits: new Pool<Tasks>(WORKER_FILE, 1, Infinity),
    /** Whatever else writes or takes long. */
    jobs: new Pool<Tasks>(WORKER_FILE, JOB_THREADS, JOB_IDLE_MS),
  }
  #project: string | null = null
  #finishing: Promise<unknown> = Promise.resolve()

  constructor({ projectsFolder, choose }: BackendOptions = {}) {
    this.projectsFolder = resolve(projectsFolder ?? (process.env.GROUNDWORK_HOME || join(homedir(), 'Groundwork')))
    this.choose = choose
  }

  push<Name extends keyof Events>(event: Name, state: Events[Name]): void {
    this.events.emit('push', event, state)
  }

  /** A task's input, addressed to the project that is open now. */
  inProject<Input extends object>(input: Input): Input & { project: string } {
    if (!this.#project) throw new InputError('No project is open. Open one, or make a new one.')
    // Or an import would make a new, empty project in its place.
    if (!isProject(this.#project)) throw projectGone(this.#project)
    return { ...input, project: this.#project }
  }

  /** Runs a task where the user can watch and cancel it. */
  runJob<Name extends keyof Tasks>(
    kind: Job['kind'],
    task: Name,
    input: Parameters<Tasks[Name]>[0],
  ): Promise<Awaited<ReturnType<Tasks[Name]>>> {
    return this.board.track(kind, (options) => this.workers.jobs.run(task, input, options))
  }

  /** Tells every page once `change` has been made to the project. */
  async announce<T>(change: Promise<T>): Promise<T> {
    const result = await change
    // The change is saved. To report a fault now would have the user make it twice.
    await this.describeProject().then((project) => this.push('project', project), console.error)
    return result
  }

  /** Closes a project that has been moved or deleted. */
  async describeProject(): Promise<Project | null> {
    if (this.#project && !isProject(this.#project)) this.closeProject()
    const path = this.#project
    if (!path) return null
    const project = await this.#describe(path)
    return path === this.#project ? project : this.describeProject()
  }

  /** One that cannot be opened leaves the open one as it was. */
  async openProject(path: string): Promise<Project> {
    const project = await this.#describe(path)
    await Promise.all([addRecent(this.projectsFolder, path), removeOldDrafts(path)])
    this.#switchTo(project)
    return project
  }

  closeProject(): void {
    this.#switchTo(null)
  }

  /** For a listener to `leave`: shutting down waits for this. */
  finishFirst(work: Promise<unknown>): void {
    this.#finishing = Promise.allSettled([this.#finishing, work])
  }

  async shutDown(): Promise<void> {
    this.events.emit('leave')
    for (const { id } of this.board.list()) this.board.cancel(id)
    await this.#finishing
    await Promise.all(Object.values(this.workers).map((pool) => pool.close()))
  }

  #switchTo(project: Project | null): void {
    const path = project?.path ?? null
    if (path !== this.#project) this.events.emit('leave')
    this.#project = path
    this.push('project', project)
  }

  async #describe(path: string): Promise<Project> {
    return { path, name: basename(path), ...(await this.workers.queries.run('summarise', { project: path })) }
  }
}
