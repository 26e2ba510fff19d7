import { createBirpc } from 'birpc'
import { z } from 'zod'
import { InputError } from '../../core/errors.ts'
import type { Backend } from '../backend.ts'
import { invoke, type Call } from './call.ts'
import { AREAS, type Events } from './index.ts'
import type { Answer, BackendEnd, PageEnd } from './wire.ts'

/** One page's end of a transport. */
export interface Link {
  receive(text: string): void
  close(): void
}

export type Connect = (send: (text: string) => void) => Link

/** birpc's request. Nothing else is taken from a page. */
const requestSchema = z.object({
  t: z.literal('q'),
  i: z.string(),
  m: z.literal('call'),
  a: z.tuple([z.string(), z.string(), z.unknown()]),
})

/** Makes the API once, and gives the function that joins a page to it. */
export function hostApi(backend: Backend): Connect {
  const calls = new Map<string, Call<unknown, unknown>>()
  for (const [area, make] of Object.entries(AREAS))
    for (const [name, call] of Object.entries(make(backend))) calls.set(`${area}.${name}`, call)

  async function answer(area: string, name: string, input: unknown): Promise<Answer> {
    try {
      const call = calls.get(`${area}.${name}`)
      if (!call) throw new InputError(`There is no call ${area}.${name}. Reload the page.`)
      return { result: await invoke(call, input) }
    } catch (thrown) {
      const error = thrown as Error
      if (error.name === 'InputError' || error.name === 'Cancelled')
        return { error: { name: error.name, message: error.message } }
      console.error(error)
      return { error: { name: 'Error', message: `Groundwork met a fault of its own: ${error.message}` } }
    }
  }

  return (send) => {
    let receive: (text: string) => void
    const page = createBirpc<PageEnd, BackendEnd>(
      { call: answer },
      {
        post: send,
        on: (listener) => (receive = listener),
        serialize: JSON.stringify,
        deserialize: (text) => requestSchema.parse(JSON.parse(text)),
        // What is not a request has no id to answer to, and is dropped.
        onGeneralError: () => true,
      },
    )
    const push = (event: keyof Events, state: unknown): void => void page.$callEvent('push', event, state)
    backend.events.on('push', push)
    return { receive: (text) => receive(text), close: () => void backend.events.off('push', push) }
  }
}
