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

export interface RecentProject {
  path: string
  name: string
  /** ISO 8601. */
  openedAt: string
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
