import { onProjectSwitch } from '../backend/client.ts'
import { createStore } from '../hooks/store.ts'

const FIRST_PANE = 'Demonstrations'

/** The name of the pane that is shown. */
export const paneStore = createStore(FIRST_PANE)

onProjectSwitch(() => paneStore.set(FIRST_PANE))

/** Drive fills the screen, and covers the top bar. */
export const audienceStore = createStore(false)
