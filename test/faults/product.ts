// The built product, as a user runs it: its commands, and its server through the page's own API.
import { createBirpc } from 'birpc'
import { spawn } from 'node:child_process'
import { EventEmitter, once } from 'node:events'
import { createInterface } from 'node:readline'
import { setTimeout } from 'node:timers/promises'
import { onTestFinished } from 'vitest'
import { WebSocket } from 'ws'
import type { Api } from '../../src/main/api/index.ts'
import { GROUNDWORK } from '../e2e/serve.ts'
import { scratch } from '../scratch.ts'

export interface Launch {
  /** A program that runs the rest of the line, such as `nsenter`. */
  through?: string[]
  /** Node's options and script. */
  entry?: string[]
  env?: Record<string, string>
}

export function start(args: string[], { through = [], entry = [GROUNDWORK], env }: Launch = {}) {
  const [program, ...rest] = [...through, process.execPath, ...entry, ...args]
  const child = spawn(program, rest, { env: { ...process.env, ...env }, stdio: ['ignore', 'pipe', 'pipe'] })
  onTestFinished(() => void child.kill('SIGKILL'))
  const output = { stdout: '', stderr: '' }
  for (const name of ['stdout', 'stderr'] as const) child[name].on('data', (data) => (output[name] += data))
  const ended = once(child, 'close').then(([code, signal]) => ({ code, signal, ...output }))
  return { child, ended, output, kill: () => (child.kill('SIGKILL'), ended) }
}

export const run = (args: string[], launch?: Launch) => start(args, launch).ended

export async function succeed(args: string[], launch?: Launch) {
  const result = await run(args, launch)
  if (result.code !== 0) throw new Error(`groundwork ${args.join(' ')} ended with ${result.code}: ${result.stderr}`)
  return result
}

const byName = (make: (name: string) => unknown) => new Proxy({}, { get: (_, name) => make(name as string) })

/** `groundwork serve`, with `project` open if there is one. A call that the server never answers fails as `Lost`. */
export async function serve(project?: string, launch: Launch = {}) {
  const env = { GROUNDWORK_HOME: scratch().folder, ...launch.env }
  const server = start(['serve', ...(project ? ['--project', project] : [])], { ...launch, env })
  const [url]: string[] = await Promise.race([
    once(createInterface(server.child.stdout), 'line'),
    server.ended.then(({ stderr }) => Promise.reject(new Error(stderr))),
  ])
  const socket = new WebSocket(`${url.replace('http', 'ws')}api`, { origin: new URL(url).origin })
  await once(socket, 'open')
  const events = new EventEmitter()
  const backend = createBirpc<{ call(...parts: unknown[]): { result?: unknown; error?: Error } }, object>(
    { push: (event, state) => events.emit(event, state) },
    {
      post: (text) => socket.send(text),
      on: (receive) => socket.on('message', receive),
      serialize: JSON.stringify,
      deserialize: JSON.parse,
      timeout: -1,
    },
  )
  const lost = Object.assign(new Error('The server has gone.'), { name: 'Lost' })
  socket.on('error', () => {}).on('close', () => backend.$close(lost))
  const api = byName((area) =>
    byName((name) => async (input) => {
      if (backend.$closed) throw lost
      const { result, error } = await backend.call(area, name, input)
      if (error) throw Object.assign(new Error(error.message), { name: error.name })
      return result
    }),
  ) as Api
  return { ...server, api, events }
}

export async function until<T>(find: () => T | Promise<T>, everyMs = 20): Promise<NonNullable<T>> {
  for (;;) {
    const found = await find()
    if (found) return found
    await setTimeout(everyMs)
  }
}

/** Starts a take in the simulator, and gives its id once some frames are on the disk. */
export async function startTake({ capture }: Api) {
  if (!(await capture.state()).camera) await capture.connect({ kind: 'simulator', seed: 1 })
  await capture.toggle()
  return until(async () => {
    const { take, camera } = await capture.state()
    return take && camera!.flow.frames >= 3 ? take.id : undefined
  })
}
