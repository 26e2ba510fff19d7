import { createStore } from '../hooks/store.ts'
import { api } from './client.ts'
import { reportFailure } from './messages.ts'

/** Counts the times that Stop was pressed, so that a motion not yet begun is called off too. */
export const stopsStore = createStore(0)

export function stopArm(): void {
  api.drive.stop().catch(reportFailure)
  stopsStore.set(stopsStore.get() + 1)
}
