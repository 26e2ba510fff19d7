import { randomBytes, timingSafeEqual, hash } from 'node:crypto'
import { once } from 'node:events'
import { createServer, type IncomingMessage } from 'node:http'
import type { AddressInfo } from 'node:net'
import sirv from 'sirv'
import { WebSocketServer } from 'ws'
import { InputError } from '../core/errors.ts'
import { LIMITS } from '../core/limits.ts'
import type { Connect } from './api/link.ts'

const LOOPBACK = '127.0.0.1'
/** Any port, so that an SSH tunnel works. Any other name could be rebound to this machine by a web site. */
const LOOPBACK_HOST = /^(127\.0\.0\.1|localhost)(:\d+)?$/

const HEADERS = new Map([
  // The page carries the rest of its policy, since Electron loads it with no headers. This part works only here.
  ['Content-Security-Policy', "frame-ancestors 'none'"],
  ['Cross-Origin-Opener-Policy', 'same-origin'],
  ['Cross-Origin-Resource-Policy', 'same-origin'],
  ['Referrer-Policy', 'no-referrer'],
  ['X-Content-Type-Options', 'nosniff'],
])

export interface Server {
  /** Holds the token. */
  url: string
  close(): void
}

/**
 * Serves the page, and the API on a WebSocket. The token is the first part of every path:
 * a cookie would also be sent to every other server on this machine.
 */
export async function startServer(connect: Connect, pageFolder: string, port: number): Promise<Server> {
  const token = randomBytes(24).toString('base64url')
  const digest = (text: string): Buffer => hash('sha256', text, 'buffer')

  /** The path after the token, if the request may be answered. */
  function admit({ headers: { host = '', origin }, url = '' }: IncomingMessage): string | undefined {
    const [, given = '', rest] = /^\/([^/?]*)(.*)$/.exec(url) ?? []
    const isLocal = LOOPBACK_HOST.test(host) && (origin === undefined || origin === `http://${host}`)
    return isLocal && timingSafeEqual(digest(given), digest(token)) ? rest : undefined
  }

  // `dev` looks files up on each request, so a rebuild does not break a running server.
  const servePage = sirv(pageFolder, { dev: true, etag: true })
  const server = createServer((request, response) => {
    response.setHeaders(HEADERS)
    const path = admit(request)
    if (path === undefined)
      response
        .writeHead(403, { 'Content-Type': 'text/plain' })
        .end('Open the whole address that "groundwork serve" printed.\n')
    else if (!path.startsWith('/')) response.writeHead(302, { Location: `/${token}/` }).end()
    else servePage(Object.assign(request, { url: path }), response)
  })

  const sockets = new WebSocketServer({
    server,
    maxPayload: LIMITS.callBytes,
    verifyClient: ({ req, origin }, decide) => decide(origin !== undefined && admit(req) === '/api', 403),
  })
  sockets.on('connection', (socket) => {
    const link = connect((text) => socket.send(text))
    socket.on('message', (data) => link.receive(String(data)))
    socket.on('close', link.close)
    socket.on('error', () => socket.terminate())
  })

  server.listen(port, LOOPBACK)
  await once(sockets, 'listening').catch((error) => {
    throw new InputError(`Port ${port} cannot be used (${error.code}). Choose another with --port, or leave it out.`)
  })
  return {
    url: `http://${LOOPBACK}:${(server.address() as AddressInfo).port}/${token}/`,
    close() {
      for (const socket of sockets.clients) socket.terminate()
      server.close().closeAllConnections()
    },
  }
}
