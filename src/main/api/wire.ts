import type { Events } from './index.ts'

export type Answer = { result?: unknown; error?: { name: string; message: string } }

/** The two ends of the link. Electron's message port and the WebSocket of `serve` carry the same JSON text. */
export interface BackendEnd {
  call(area: string, name: string, input: unknown): Promise<Answer>
}

export interface PageEnd {
  push(event: keyof Events, state: unknown): void
}
