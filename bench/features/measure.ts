// Times the built product from outside: as a command, through the API of a real server, and in Chromium.
import { createBirpc } from 'birpc'
import { fork, type ChildProcess } from 'node:child_process'
import { once } from 'node:events'
import { createInterface } from 'node:readline'
import { text } from 'node:stream/consumers'
import { setTimeout } from 'node:timers/promises'
import type { Browser, Page } from 'playwright-core'
import { WebSocket } from 'ws'
import type { Api } from '../../src/main/api/index.ts'
import type { BackendEnd, PageEnd } from '../../src/main/api/wire.ts'
import { launchChromium } from '../../test/e2e/browser.ts'
import { GROUNDWORK } from '../../test/e2e/serve.ts'
import { needProgram } from './needs.ts'

interface Usage {
  processorSeconds: number
  peakMegabytes: number
}

export interface Cost extends Usage {
  wallSeconds: number
  /** The longest that a quick call waited meanwhile. */
  stallMs?: number
}

/** Its `work` is timed, and is given what the untimed `prepare` made. */
export interface Visit<Client, Prepared = never> {
  project: string
  prepare?: (client: Client) => Promise<Prepared>
  work: (client: Client, prepared: Prepared) => Promise<unknown>
}

const QUICK_CALL_EVERY_MS = 100

function start(args: string[], stdout: 'pipe' | 'ignore'): ChildProcess {
  const execArgv = ['--import', import.meta.resolve('./probe.js')]
  return fork(GROUNDWORK, args, { execArgv, stdio: ['pipe', stdout, 'pipe', 'ipc'] })
}

const nextUsage = async (child: ChildProcess): Promise<Usage> => (await once(child, 'message'))[0]

const secondsSince = (began: number): number => (performance.now() - began) / 1000

export async function timeCommand(args: string[], typed = ''): Promise<Cost> {
  const began = performance.now()
  const child = start(args, 'ignore')
  const usage = nextUsage(child)
  child.stdin!.end(typed)
  const [[code], messages] = await Promise.all([once(child, 'close'), text(child.stderr!)])
  if (code !== 0) throw new Error(`groundwork ${args.join(' ')}\n${messages}`)
  return { wallSeconds: secondsSince(began), ...(await usage) }
}

async function connect(url: string): Promise<Api> {
  const socket = new WebSocket(new URL('api', url.replace(/^http/, 'ws')), { origin: new URL(url).origin })
  await once(socket, 'open')
  const backend = createBirpc<BackendEnd, PageEnd>(
    { push() {} },
    {
      post: (message) => socket.send(message),
      on: (receive) => socket.on('message', receive),
      serialize: JSON.stringify,
      deserialize: JSON.parse,
      timeout: -1,
    },
  )
  socket.on('close', () => backend.$close(new Error('The server has gone.')))
  const byName = (make: (name: string) => unknown): object =>
    new Proxy({}, { get: (_, name) => (name === 'then' ? undefined : make(String(name))) })
  return byName((area) =>
    byName((name) => async (input: unknown) => {
      const { result, error } = await backend.call(area, name, input)
      if (error) throw new Error(`${area}.${name}: ${error.message}`)
      return result
    }),
  ) as Api
}

interface Server {
  url: string
  api: Api
  /** Since it started. */
  usage(): Promise<Usage>
}

/** Each use has a server of its own, so that the peak of memory is its own too. */
export async function withServer<Result>(project: string, use: (server: Server) => Promise<Result>): Promise<Result> {
  const child = start(['serve', '--project', project], 'pipe')
  const messages = text(child.stderr!)
  try {
    const { value: url } = await createInterface(child.stdout!)[Symbol.asyncIterator]().next()
    if (!url) throw new Error(await messages)
    return await use({ url, api: await connect(url), usage: () => (child.send('usage'), nextUsage(child)) })
  } finally {
    child.kill()
    await messages
  }
}

/** Until the server has opened the project and answered a call. */
export function timeServing(project: string): Promise<Cost> {
  const began = performance.now()
  return withServer(project, async ({ api, usage }) => {
    await api.projects.current()
    return { wallSeconds: secondsSince(began), ...(await usage()) }
  })
}

/** Reads one row from the project again and again while the work runs, as a page would. */
async function timeBeside({ api, usage }: Server, work: () => Promise<unknown>): Promise<Cost> {
  const quickCall = (): Promise<unknown> => api.demonstrations.list({ offset: 0, limit: 1 })
  await quickCall()
  const before = await usage()
  const began = performance.now()
  let [wallSeconds, stallMs] = [0, 0]
  async function keepCalling(): Promise<void> {
    while (wallSeconds === 0) {
      const asked = performance.now()
      await quickCall()
      stallMs = Math.max(stallMs, performance.now() - asked)
      await setTimeout(QUICK_CALL_EVERY_MS)
    }
  }
  await Promise.all([keepCalling(), work().finally(() => (wallSeconds = secondsSince(began)))])
  const { processorSeconds, peakMegabytes } = await usage()
  return { wallSeconds, processorSeconds: processorSeconds - before.processorSeconds, peakMegabytes, stallMs }
}

export function timeCalls<Prepared>({ project, prepare, work }: Visit<Api, Prepared>): Promise<Cost> {
  return withServer(project, async (server) => {
    const prepared = await prepare?.(server.api)
    return timeBeside(server, () => work(server.api, prepared!))
  })
}

async function processorSecondsOf(browser: Browser): Promise<number> {
  const { processInfo } = await (await browser.newBrowserCDPSession()).send('SystemInfo.getProcessInfo')
  return processInfo.reduce((sum, { cpuTime }) => sum + cpuTime, 0)
}

/** Processor time includes Chromium's; memory is the server's alone. */
export async function timePage({ project, prepare, work }: Visit<Page, unknown>): Promise<Cost> {
  needProgram('chromium')
  const browser = await launchChromium()
  return withServer(project, async (server) => {
    // Without a graphics card, drawing the moving arm would take all of the processor.
    const page = await browser.newPage({ baseURL: server.url, reducedMotion: 'reduce' })
    page.setDefaultTimeout(120_000)
    await prepare?.(page)
    const before = await processorSecondsOf(browser)
    const cost = await timeBeside(server, async () => {
      await work(page, undefined)
      await page.evaluate(() => new Promise((painted) => requestAnimationFrame(() => requestAnimationFrame(painted))))
    })
    return { ...cost, processorSeconds: cost.processorSeconds + (await processorSecondsOf(browser)) - before }
  }).finally(() => browser.close())
}
