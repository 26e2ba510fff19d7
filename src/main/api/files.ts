export interface Places {
  home: string
  /** Where new projects go by default. */
  projects: string
  /** What joins a folder to a name on the backend's machine. */
  separator: string
  /** Whether `choose` works. If not, the page draws its own chooser from `list`. */
  nativeDialogs: boolean
}

export interface FolderEntry {
  name: string
  path: string
  kind: 'project' | 'folder' | 'file'
}

export interface Folder {
  path: string
  parent: string | null
  /** Folders first, then by name; hidden ones are left out. */
  entries: FolderEntry[]
}

export interface Choice {
  kind: 'file' | 'folder' | 'save'
  title: string
  /** For `save`. */
  suggestedName?: string
}

/** Paths are on the backend's machine. */
export interface FilesApi {
  places(): Promise<Places>
  /** By default the projects folder. A leading `~` is the home folder. */
  list(input: { path?: string }): Promise<Folder>
  /** A native dialog; null if dismissed. */
  choose(input: Choice): Promise<string | null>
}
