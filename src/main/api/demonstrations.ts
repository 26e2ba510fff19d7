import type { Example } from '../../core/example.ts'

export interface DemonstrationRow {
  /** The project's own id for it. */
  id: string
  /** Its id in its source, which is the one to show. */
  name: string
  /** The recording session or corpus that it came from. */
  source: string
  /** Its first sentence, or the first that matches the search. */
  text: string | null
  sentences: number
  objects: number
  /** Whether the simulator wrote that sentence. */
  generated: boolean
}

export interface DemonstrationPage {
  /** How many match, over all pages. */
  total: number
  rows: DemonstrationRow[]
}

export interface ImportCounts {
  /** Demonstrations that were new, and their sentences. */
  added: number
  sentences: number
  /** Demonstrations that the project already had. */
  unchanged: number
}

export interface DemonstrationsApi {
  /** In project order. `limit` is at most 500. Every word of `search` must occur in one sentence, or in the name. */
  list(input: { offset: number; limit: number; search?: string }): Promise<DemonstrationPage>
  get(input: { id: string }): Promise<Example>
  /** A job; all or nothing. `extend` is a seed: it makes the paper's extended corpus from Train Robots. */
  import(input: { paths: string[]; extend?: number }): Promise<ImportCounts>
  /** A job. Refuses to replace a file unless `overwrite` is set. */
  export(input: { path: string; overwrite?: boolean }): Promise<{ demonstrations: number }>
}
