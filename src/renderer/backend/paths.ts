import type { Choice, Places } from '../../main/api/files.ts'
import { createStore } from '../hooks/store.ts'
import { api, onProjectSwitch } from './client.ts'

export interface ChosenPath {
  path: string
  /** The user agreed to replace the file that is there. */
  overwrite: boolean
}

export interface PathRequest extends Choice {
  places: Places
  answer: (chosen: ChosenPath | null) => void
}

/** What the page's own chooser is asking, if it is open. */
export const pathRequestStore = createStore<PathRequest | null>(null)

// The answer would be used on a project that the question was not about.
onProjectSwitch(() => pathRequestStore.get()?.answer(null))

/** Asks for a path on the backend's machine; null if the user dismisses the question. */
export async function choosePath(choice: Choice): Promise<ChosenPath | null> {
  const places = await api.files.places()
  if (places.nativeDialogs) {
    const path = await api.files.choose(choice)
    // The system's dialog has already asked about replacing.
    return path === null ? null : { path, overwrite: true }
  }
  const chosen = await new Promise<ChosenPath | null>((answer) => pathRequestStore.set({ ...choice, places, answer }))
  pathRequestStore.set(null)
  return chosen
}
