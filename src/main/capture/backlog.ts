import type { Backend } from '../backend.ts'

/** Brings the open project's takes up to date behind the user's back: shelves new files, and processes one take at a time. */
export class Backlog {
  readonly #backend: Backend
  /** Not tried again unless the user asks, or opens the project again. */
  readonly #tried = new Set<string>()
  #project: string | null = null
  #processing = Promise.resolve()

  constructor(backend: Backend) {
    this.#backend = backend
    backend.events.on('leave', () => {
      this.#project = null
      this.#tried.clear()
    })
    backend.events.on('push', (event, state) => {
      const { path } = (event === 'project' && (state as { path: string } | null)) || {}
      if (!path || path === this.#project) return
      this.#project = path
      // A fault here is met again, and reported, when the takes are listed.
      this.catchUp(path).catch(() => {})
    })
  }

  /** Answers when every finished file is listed. Processing goes on afterwards. */
  async catchUp(project: string): Promise<void> {
    const { queries, jobs } = this.#backend.workers
    const { hasStrays, unprocessed } = await queries.run('takesInWaiting', { project })
    const added = hasStrays ? await jobs.run('shelveTakes', { project }) : []
    if (project !== this.#project) return
    if (added.length > 0) await this.#backend.announce(Promise.resolve())
    if (added.length > 0 || unprocessed.some((id) => !this.#tried.has(id)))
      this.#processing = this.#processing.then(() => this.#processAll(project)).catch(() => {})
  }

  async #processAll(project: string): Promise<void> {
    const backend = this.#backend
    while (project === this.#project) {
      const { unprocessed } = await backend.workers.queries.run('takesInWaiting', { project })
      const id = unprocessed.find((waiting) => !this.#tried.has(waiting))
      if (!id || project !== this.#project) return
      this.#tried.add(id)
      // A take that cannot be processed keeps the reason, and the list shows it.
      const job = backend.runJob('process', 'processTake', { project, id })
      await backend.announce(
        job.catch((error: Error) => error.name === 'InputError' || error.name === 'Cancelled' || console.error(error)),
      )
    }
  }
}

const backlogs = new WeakMap<Backend, Backlog>()

/** The one that the camera and the list of takes share. */
export function backlogOf(backend: Backend): Backlog {
  if (!backlogs.has(backend)) backlogs.set(backend, new Backlog(backend))
  return backlogs.get(backend)!
}
