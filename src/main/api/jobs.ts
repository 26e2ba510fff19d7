export interface Job {
  id: string
  kind: 'sample' | 'import' | 'export' | 'learn'
  /** From 0 to 1. */
  fraction: number
  stage: string
}

/** A call that starts a job answers when the job ends. Meanwhile `jobs` events give its progress. */
export interface JobsApi {
  list(): Promise<Job[]>
  cancel(input: { id: string }): Promise<void>
}
