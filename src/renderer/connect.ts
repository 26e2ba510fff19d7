import { createBirpc, type BirpcReturn } from 'birpc'
import type { Api, Events } from '../main/api/index.ts'
import type { BackendEnd, PageEnd } from '../main/api/wire.ts'

export interface ClientEvents extends Events {
  /** The backend cannot be reached. Calls fail with this message until it is `regained`. */
  lost: string
  /** Events were missed meanwhile, so every state must be asked for again. */
  regained: null
}

export interface Client {
  api: Api
  /** Gives a function that ends the subscription. */
  on<Name extends keyof ClientEvents>(event: Name, listener: (state: ClientEvents[Name]) => void): () => void
}

interface Transport {
  incoming: EventTarget
  send(text: string): void | Promise<void>
}

const LOST =
  'The connection to Groundwork was lost. Trying again. If it was closed, start it and open the address that it prints.'
const RETRY_MS = 1000

/** The preload hands the other port to Electron's main process. */
function overMessagePort(): Transport {
  const { port1, port2 } = new MessageChannel()
  window.postMessage('groundwork:connect', '*', [port2])
  port1.start()
  return { incoming: port1, send: (text) => port1.postMessage(text) }
}

/** The page's own address holds the token, so a relative one does too. */
function overWebSocket(): Transport {
  const socket = new WebSocket(new URL('api', location.href.replace(/^http/, 'ws')))
  const opened = new Promise((resolve) => socket.addEventListener('open', resolve))
  return { incoming: socket, send: (text) => opened.then(() => socket.send(text)) }
}

/** Usable at once: early calls wait for the link. None waits for a lost one, where a late call might move the arm. */
export function connect(): Client {
  const events = new EventTarget()
  const emit = (event: keyof ClientEvents, detail: unknown): boolean =>
    events.dispatchEvent(new CustomEvent(event, { detail }))
  const isInShell = 'groundworkShell' in window
  let backend = join(isInShell ? overMessagePort() : overWebSocket())

  function join({ incoming, send }: Transport): BirpcReturn<BackendEnd, PageEnd> {
    const end = createBirpc<BackendEnd, PageEnd>(
      { push: emit },
      {
        post: send,
        on: (receive) => incoming.addEventListener('message', (message) => receive((message as MessageEvent).data)),
        serialize: JSON.stringify,
        deserialize: JSON.parse,
        timeout: -1,
      },
    )
    incoming.addEventListener('close', () => {
      end.$close(new Error(LOST))
      emit('lost', LOST)
      // The shell's port closes only when the whole program ends.
      if (!isInShell) setTimeout(rejoin, RETRY_MS)
    })
    return end
  }

  function rejoin(): void {
    const transport = overWebSocket()
    const end = join(transport)
    transport.incoming.addEventListener('open', () => {
      backend = end
      emit('regained', null)
    })
  }

  async function call(area: string, name: string, input: unknown): Promise<unknown> {
    if (backend.$closed) throw new Error(LOST)
    const { result, error } = await backend.call(area, name, input)
    if (error) throw Object.assign(new Error(error.message), { name: error.name })
    return result
  }

  return {
    api: byName((area) => byName((name) => (input: unknown) => call(area, name, input))) as Api,
    on(event, listener) {
      const relay = (fired: Event): void => listener((fired as CustomEvent).detail)
      events.addEventListener(event, relay)
      return () => events.removeEventListener(event, relay)
    },
  }
}

/** An object that makes each property on first use, and then keeps it, so that React sees stable functions. */
function byName(make: (name: string) => unknown): object {
  const made: Record<string | symbol, unknown> = {}
  return new Proxy(made, { get: (_, name) => (typeof name === 'string' ? (made[name] ??= make(name)) : undefined) })
}
