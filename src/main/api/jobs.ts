import type { Job } from '../jobs/board.ts'
import { byId, call, nothing, type Area } from './call.ts'

export type { Job }

/** A call that starts a job answers when the job ends. Meanwhile `jobs` events give its progress. */
export interface JobsApi {
  list(): Promise<Job[]>
  cancel(input: { id: string }): Promise<void>
}

export const jobsApi: Area<JobsApi> = ({ board }) => ({
  list: call(nothing, () => board.list()),
  cancel: call(byId, ({ id }) => board.cancel(id)),
})
