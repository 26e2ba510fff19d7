import { spawn, type ChildProcess } from 'node:child_process'
import { once } from 'node:events'
import { mkdtemp, rm } from 'node:fs/promises'
import { createServer, type AddressInfo } from 'node:net'
import { networkInterfaces, tmpdir } from 'node:os'
import { join } from 'node:path'
import { createInterface } from 'node:readline'

/** Debian's ROS packages are for Debian's Python, not for the first one on PATH. */
const PYTHON = '/usr/bin/python3'

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1')
  await once(server, 'listening')
  const { port } = server.address() as AddressInfo
  await once(server.close(), 'close')
  return port
}

/** Ends a process that was started here, with its children, and waits for it. */
export async function kill(child: ChildProcess) {
  if (child.exitCode !== null || child.signalCode !== null) return
  const exited = once(child, 'exit')
  process.kill(-child.pid!, 'SIGKILL')
  await exited
}

/** Debian's roscore on a free port. Some of its listeners take every interface, so there must be none but loopback. */
export async function startRoscore() {
  if (Object.values(networkInterfaces()).some((addresses) => addresses?.some(({ internal }) => !internal)))
    throw new Error('Run these tests with "npm run test:ros", which gives them a network of their own.')
  const home = await mkdtemp(join(tmpdir(), 'groundwork-ros-'))
  const port = await freePort()
  const uri = `http://127.0.0.1:${port}`
  const env = { PATH: '/usr/bin:/bin', HOME: home, ROS_IP: '127.0.0.1', ROS_MASTER_URI: uri, PYTHONUNBUFFERED: '1' }
  const children: ChildProcess[] = []

  /** Answers once the program prints a line that holds `ready`. */
  async function run(args: string[], ready: string, more = {}) {
    const child = spawn(PYTHON, args, { env: { ...env, ...more }, detached: true, stdio: ['pipe', 'pipe', 'inherit'] })
    children.push(child)
    const lines = createInterface(child.stdout)
    const printed: string[] = []
    lines.on('line', (line) => printed.push(line))
    await new Promise((resolve, reject) => {
      lines.on('line', (line) => line.includes(ready) && resolve(line))
      child.on('exit', (code) => reject(new Error(`${args[0]} ended with ${code} before it was ready`)))
    })
    return Object.assign(child, { lines, printed })
  }

  const core = await run(['/usr/bin/roscore', '-p', String(port)], 'started core service')
  const masterPid = Number(/process\[master\].*\[(\d+)\]/.exec(core.printed.join('\n'))![1])

  /** roscore gives its children sessions of their own, and ends them when it is interrupted. */
  async function stopCore() {
    if (core.exitCode !== null || core.signalCode !== null) return
    const exited = once(core, 'exit')
    core.kill('SIGINT')
    await exited
  }

  return {
    uri,
    /** A folder that lasts until `stop`. */
    home,
    /** Starts a Python script against this master, and answers when it prints "ready". `printed` gathers its `lines`. */
    python: (script: string, args: string[] = [], moreEnv = {}) => run([script, ...args], 'ready', moreEnv),
    /** As a crash would: no node is told. */
    killMaster: () => process.kill(masterPid, 'SIGKILL'),
    async stop() {
      await Promise.all(children.filter((child) => child !== core).map(kill))
      await stopCore()
      await rm(home, { recursive: true, force: true })
    },
  }
}

export type Roscore = Awaited<ReturnType<typeof startRoscore>>
