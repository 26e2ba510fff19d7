import type { Tone } from '../components/Notice.tsx'
import { createStore } from '../hooks/store.ts'

/** The result of what the user last asked for. */
export const messageStore = createStore<{ tone: Tone; text: string } | null>(null)

export function reportFailure(error: unknown): void {
  const { name, message } = error as Error
  messageStore.set(
    name === 'Cancelled' ? { tone: 'plain', text: 'Cancelled. Nothing changed.' } : { tone: 'bad', text: message },
  )
}

/** Does what the user asked, and tells them why it failed or, if it answers with text, what it did. */
export function attempt(action: () => Promise<unknown>): void {
  messageStore.set(null)
  action().then((text) => typeof text === 'string' && messageStore.set({ tone: 'good', text }), reportFailure)
}
