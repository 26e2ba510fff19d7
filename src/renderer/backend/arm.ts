import { ATTEND_MS } from '../../core/robot/pace.ts'
import { createStore } from '../hooks/store.ts'
import { api, lostStore } from './client.ts'
import { reportFailure } from './messages.ts'

/** Counts the times that Stop was pressed, so that a motion not yet begun is called off too. */
export const stopsStore = createStore(0)

export function stopArm(): void {
  api.drive.stop().catch(reportFailure)
  stopsStore.set(stopsStore.get() + 1)
}

/** An open list of choices takes Escape for itself, as does another window. */
const canHearEscape = (): boolean =>
  !document.hidden && document.hasFocus() && !(document.activeElement instanceof HTMLSelectElement)

/** Keeps a real arm going, for just as long as Escape would stop it. Gives a function that ends this. */
export function attend(preview: string): () => void {
  const heartbeat = setInterval(() => canHearEscape() && api.drive.attend({ preview }).catch(() => {}), ATTEND_MS)
  return () => clearInterval(heartbeat)
}

let wasEscapeHeard = false

// While capturing, so that no field or dialog can swallow it. Of an Escape that closes a list, only the release comes.
for (const type of ['keydown', 'keyup'] as const) {
  const onKey = ({ key }: KeyboardEvent): void => {
    if (key !== 'Escape') return
    if (type === 'keydown' || !wasEscapeHeard) stopArm()
    wasEscapeHeard = type === 'keydown'
  }
  addEventListener(type, onKey, true)
}

// A question that was asked before the link dropped must not be answered after it.
lostStore.subscribe(() => stopsStore.set(stopsStore.get() + 1))
