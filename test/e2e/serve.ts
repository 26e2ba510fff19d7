import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdtemp, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { createInterface } from 'node:readline'

/** The `groundwork` command. It runs the bundle in out/, which `npm test` builds first. */
export const GROUNDWORK = join(import.meta.dirname, '../../bin/groundwork.js')

/** Starts `groundwork serve` on a free port, in a home folder of its own. `url` holds the token. */
export async function startServe(...args: string[]) {
  const home = await mkdtemp(join(tmpdir(), 'groundwork-home-'))
  const child = spawn(process.execPath, [GROUNDWORK, 'serve', '--port', '0', ...args], {
    env: { ...process.env, HOME: home, USERPROFILE: home, GROUNDWORK_HOME: '' },
    stdio: ['ignore', 'pipe', 'inherit'],
  })
  const exited = once(child, 'exit')
  const [url]: string[] = await Promise.race([
    once(createInterface(child.stdout), 'line'),
    exited.then(([code]) => Promise.reject(new Error(`groundwork serve ended with ${code}`))),
  ])
  return {
    url,
    home,
    /** The default projects folder. */
    projects: join(home, 'Groundwork'),
    /** Ends it with no chance to tidy up, and keeps its home. */
    crash: () => child.kill('SIGKILL') && exited,
    /** Ends the server and removes its home. Safe to call twice. */
    async stop() {
      child.kill()
      await exited
      await rm(home, { recursive: true, force: true })
    },
  }
}
