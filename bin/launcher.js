// Plain JavaScript: this runs on whatever Node the user has.
import { spawn, spawnSync } from 'node:child_process'
import { existsSync, realpathSync } from 'node:fs'
import { constants, homedir } from 'node:os'
import { delimiter, dirname, join } from 'node:path'
import { fileURLToPath } from 'node:url'

export const ROOT = join(dirname(fileURLToPath(import.meta.url)), '..')

function userCache() {
  if (process.platform === 'win32') return process.env.LOCALAPPDATA || join(homedir(), 'AppData/Local')
  return process.env.XDG_CACHE_HOME || join(homedir(), process.platform === 'darwin' ? 'Library/Caches' : '.cache')
}

// An installed package's folder may be read-only, and npm replaces it at will.
const IS_CHECKOUT = existsSync(join(ROOT, 'src'))
const OWN_FOLDER = IS_CHECKOUT ? join(ROOT, '.node') : join(userCache(), 'groundwork/node-24')
const OWN_NODE = join(OWN_FOLDER, process.platform === 'win32' ? 'node.exe' : 'bin/node')

/** better-sqlite3 crashes the process on an older Node. */
export function isNewEnough() {
  const [major, minor] = process.versions.node.split('.').map(Number)
  return major > 22 || (major === 22 && minor >= 15)
}

/** This Node if it will do, or else Node 24 from conda-forge, fetched once. */
export function findNode() {
  if (isNewEnough()) return process.execPath
  if (existsSync(OWN_NODE) && realpathSync(OWN_NODE) !== process.execPath) return OWN_NODE
  console.error(`Groundwork needs Node 22.15 or later, and this is ${process.versions.node}.`)
  const source = ['--override-channels', '--channel', 'conda-forge', 'nodejs=24']
  const create = ['create', '--yes', '--quiet', '--prefix', OWN_FOLDER, ...source]
  // Standard output is kept for results.
  if (spawnSync('micromamba', create, { stdio: ['ignore', 2, 2] }).status === 0) {
    console.error(`Installed Node 24 from conda-forge in ${OWN_FOLDER}.`)
    return OWN_NODE
  }
  console.error('Install Node 24 from https://nodejs.org, or install micromamba and Groundwork will fetch it.')
  process.exit(1)
}

/** npm passes a signal only to its shell. Where that is dash, it dies alone, and would leave a server running. */
export function endWithParent() {
  const parent = process.ppid
  setInterval(() => process.ppid !== parent && process.kill(process.pid), 500).unref()
}

/**
 * Runs a program in place of this one: with `node` first on its PATH, and the same signals and exit code.
 * @param {string} node
 * @param {string} program
 * @param {string[]} args
 * @param {import('node:child_process').SpawnOptions} [options]
 */
export function handOver(node, program, args, options) {
  const env = { ...process.env }
  const path = Object.keys(env).find((name) => name.toUpperCase() === 'PATH') ?? 'PATH'
  env[path] = [dirname(node), env[path]].join(delimiter)
  const child = spawn(program, args, { stdio: 'inherit', env, ...options })
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, (received) => child.kill(received))
  child.on('error', (error) => {
    console.error(`Could not run ${program}: ${error.message}. Run "npm install" first.`)
    process.exit(1)
  })
  child.on('exit', (code, signal) => process.exit(code ?? 128 + constants.signals[signal ?? 'SIGKILL']))
}
