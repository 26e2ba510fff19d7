// npm runs this after `npm install` in a checkout, before `npm pack`, and when it installs from a git address.
import { execSync } from 'node:child_process'
import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { ROOT } from './launcher.js'

// It also does when `npx groundwork` first links a checkout, which must not rebuild under a running command.
if (process.env.npm_command === 'exec') process.exit(0)

// npm passes --global on to the install that prepares a git address, and then reports a dead link as a success.
if (process.env._PACOTE_NO_PREPARE_ && process.env.npm_config_global === 'true') {
  console.error('npm cannot install Groundwork globally from git. Run "npm pack" in a clone, and install the tarball.')
  process.exit(1)
}

// npm drops this field whenever it writes the lock. Without it, an npm too old for `allowScripts` wants Python and
// a compiler for better-sqlite3, although its binaries are prebuilt.
const lockFile = join(ROOT, 'package-lock.json')
const lock = JSON.parse(readFileSync(lockFile, 'utf8'))
const sqlite = lock.packages['node_modules/better-sqlite3']
if (sqlite.gypfile !== false) {
  sqlite.gypfile = false
  writeFileSync(lockFile, `${JSON.stringify(lock, null, 2)}\n`)
}

// The options of the npm that runs this are inherited, and standard output is kept for its results.
/** @param {string} args */
const npm = (args) => execSync(`npm --global=false --dry-run=false ${args}`, { cwd: ROOT, stdio: ['ignore', 2, 2] })
if (!existsSync(join(ROOT, 'node_modules/electron-vite'))) npm('ci --include=dev --include=optional --ignore-scripts')
npm('run --silent build -- --logLevel warn')
npm('run --silent build:library')
