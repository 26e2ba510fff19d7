import { createStore } from '../../hooks/store.ts'

/** The take that Record shows, and the time at which it opens. Null for the camera. */
export const shownTakeStore = createStore<{ id: string; time?: number } | null>(null)
