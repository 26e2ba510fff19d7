import type { ModelReport, WordRuling } from '../../core/learners/learner.ts'
import type { MethodName } from '../../core/learners/methods.ts'

export interface ModelSummary {
  id: string
  name: string
  method: MethodName
  seed: number
  /** ISO 8601. */
  createdAt: string
  sentences: ModelReport['sentences']
  /** How long learning took; null for an imported model. */
  seconds: number | null
  rulings: WordRuling[]
}

export interface ModelsApi {
  methods(): Promise<{ name: MethodName; summary: string }[]>
  /** A job. Learns from the whole project, then stores and selects the model. */
  learn(input: { method: MethodName; seed?: number; rulings?: WordRuling[] }): Promise<ModelSummary>
  /** Newest first. */
  list(): Promise<ModelSummary[]>
  select(input: { id: string }): Promise<void>
  delete(input: { id: string }): Promise<void>
  report(input: { id: string }): Promise<ModelReport>
  /** Refuses to replace a file unless `overwrite` is set. */
  export(input: { id: string; path: string; overwrite?: boolean }): Promise<void>
  /** Stores and selects the model in a file. */
  import(input: { path: string }): Promise<ModelSummary>
}
