import { once } from 'node:events'
import { mkdirSync } from 'node:fs'
import { get } from 'node:http'
import { expect, it, onTestFinished } from 'vitest'
import { WebSocket } from 'ws'
import { scratch } from '../../test/scratch.ts'
import { startServer } from './server.ts'

const echo = (send) => ({ receive: send, close() {} })

async function serve() {
  const { at, file } = scratch()
  mkdirSync(at('page'))
  file('page/index.html', 'the page')
  file('private.txt', 'private')
  const server = await startServer(echo, at('page'), 0)
  onTestFinished(server.close)
  const { origin, port, pathname: base } = new URL(server.url)
  return {
    origin,
    port,
    base,
    async request(path, headers = {}) {
      const [response] = await once(get({ host: '127.0.0.1', port, path, headers }), 'response')
      return { status: response.statusCode, headers: response.headers, body: (await response.toArray()).join('') }
    },
    async socket(path, headers) {
      const socket = new WebSocket(`ws://127.0.0.1:${port}${path}`, { headers })
      await once(socket, 'open')
      return socket
    },
  }
}

it('serves the page on loopback, under a new token each time, and never in a frame', async () => {
  const { origin, base, request } = await serve()
  expect(origin).toMatch(/^http:\/\/127\.0\.0\.1:\d+$/)
  expect(base).not.toBe((await serve()).base)
  const { status, body, headers } = await request(base)
  expect([status, body]).toEqual([200, 'the page'])
  expect(headers['content-security-policy']).toBe("frame-ancestors 'none'")
  expect(headers['referrer-policy']).toBe('no-referrer')
  expect((await request(base.slice(0, -1))).headers.location).toBe(base)
  expect((await request(base, { host: 'localhost:9000' })).status).toBe(200)
})

it('refuses a request without the token, or with a foreign Host or Origin', async () => {
  const { base, request } = await serve()
  for (const [path, headers] of [
    ['/', {}],
    ['/index.html', {}],
    [`${base.slice(0, -2)}/`, {}],
    [base, { host: 'site.example' }],
    [base, { host: 'localhost.site.example' }],
    [base, { origin: 'http://site.example' }],
  ]) {
    const { status, body } = await request(path, headers)
    expect(status).toBe(403)
    expect(body).not.toContain(base.slice(1, -1))
  }
})

it('serves nothing from outside the page', async () => {
  const { base, request } = await serve()
  for (const path of ['../private.txt', '%2e%2e/private.txt', '..%2fprivate.txt', '%', '%00'])
    expect((await request(base + path)).status).toBe(404)
})

it('opens a socket only to its own page', async () => {
  const { origin, base, socket } = await serve()
  for (const [path, headers] of [
    ['/api', { origin }],
    [`${base}api`, {}],
    [`${base}api`, { origin: 'http://127.0.0.1:1' }],
    [`${base}api`, { origin: 'http://site.example', host: 'site.example' }],
  ])
    await expect(socket(path, headers)).rejects.toThrow(/403/)
  const open = await socket(`${base}api`, { origin })
  open.send('hello')
  expect(String((await once(open, 'message'))[0])).toBe('hello')
})

it('drops a socket that sends too much, and goes on', async () => {
  const { origin, base, socket, request } = await serve()
  const open = await socket(`${base}api`, { origin })
  open.on('error', () => {}).send('x'.repeat(5 << 20))
  await new Promise((closed) => open.on('close', closed))
  expect((await request(base)).status).toBe(200)
})

it('says what to do when the port is taken', async () => {
  const { port } = await serve()
  await expect(startServer(echo, scratch().folder, Number(port))).rejects.toThrow(/EADDRINUSE.*--port/)
})
