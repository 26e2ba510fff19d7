import { createBirpc } from 'birpc'
import type { Api, Events } from '../main/api/index.ts'
import type { BackendEnd, PageEnd } from '../main/api/wire.ts'

export interface ClientEvents extends Events {
  /** The backend has gone. Calls now fail with this message; reloading the page connects again. */
  lost: string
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

const LOST = 'The connection to Groundwork was lost. Start it again, and open the address that it prints.'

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
  const opened = new Promise((resolve, reject) => {
    socket.addEventListener('open', resolve)
    socket.addEventListener('close', () => reject(new Error(LOST)))
  })
  return { incoming: socket, send: (text) => opened.then(() => socket.send(text)) }
}

/** Usable at once: early calls wait for the link. */
export function connect(): Client {
  const { incoming, send } = 'groundworkShell' in window ? overMessagePort() : overWebSocket()
  const events = new EventTarget()
  const emit = (event: keyof ClientEvents, detail: unknown): boolean =>
    events.dispatchEvent(new CustomEvent(event, { detail }))
  const backend = createBirpc<BackendEnd, PageEnd>(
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
    backend.$close(new Error(LOST))
    emit('lost', LOST)
  })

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
