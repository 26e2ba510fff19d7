import { execFile, spawn } from 'node:child_process'
import { once } from 'node:events'
import { cpSync, existsSync, mkdirSync, mkdtempSync, realpathSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { delimiter, dirname, join } from 'node:path'
import { createInterface } from 'node:readline'
import { promisify } from 'node:util'
import { afterAll } from 'vitest'

export const ROOT = join(import.meta.dirname, '../..')

/** The Node that started npm, which may be too old for Groundwork. */
export const USUAL_NODE = process.env.npm_node_execpath ?? process.execPath

/** A folder that lasts as long as the test file. Its path has a space, as many users' have. */
export function makeHome() {
  const home = realpathSync(mkdtempSync(join(tmpdir(), 'groundwork user-')))
  afterAll(() => rmSync(home, { recursive: true, force: true }))
  return home
}

/** Someone with this Node, no Python, and nothing of this checkout in their environment. */
export function userOf(home: string, node = USUAL_NODE) {
  const isInherited = ([name]) => !/^(npm_(?!config_)|npm_config_\w*prefix|NODE_ENV|VITEST)/.test(name)
  const path = process.env.PATH.split(delimiter).filter((folder) => !folder.includes('node_modules'))
  const shared = {
    ...Object.fromEntries(Object.entries(process.env).filter(isInherited)),
    PATH: [dirname(node), ...path].join(delimiter),
    XDG_CACHE_HOME: join(home, 'cache'),
    NODE_GYP_FORCE_PYTHON: join(home, 'no-python'),
    NO_UPDATE_NOTIFIER: '1',
    npm_config_prefer_offline: 'true',
    // npx must never fetch another package of this name.
    npm_config_yes: 'false',
  }
  return {
    /** A new folder, and a way to run commands in it. */
    in(name: string) {
      const cwd = join(home, name)
      const env = { ...shared, GROUNDWORK_HOME: join(home, 'projects', name) }
      mkdirSync(cwd, { recursive: true })
      return {
        at: (...names: string[]) => join(cwd, ...names),
        /** Gives standard output, or throws with both outputs. */
        run: (program: string, ...args: string[]) =>
          promisify(execFile)(program, args, { cwd, env, maxBuffer: 2 ** 26 }).then(
            ({ stdout }) => stdout,
            (error) => Promise.reject(new Error(`${error.message}\n${error.stdout}`)),
          ),
        /** Starts a command that prints the workbench's address, and ends it after `visit`. */
        async serve(visit: (url: string) => Promise<void>, program: string, ...args: string[]) {
          const child = spawn(program, args, { cwd, env, stdio: ['ignore', 'pipe', 'inherit'] })
          const closed = once(child, 'close')
          try {
            const { value: url } = await createInterface(child.stdout)[Symbol.asyncIterator]().next()
            await visit(url)
          } finally {
            child.kill()
            child.stdout.resume()
            await closed
          }
        },
      }
    },
  }
}

export type Folder = ReturnType<ReturnType<typeof userOf>['in']>

/** Makes `folder` a fresh clone of the working tree, with the changes not yet committed. */
export async function cloneInto(folder: Folder) {
  const listed = await folder.run('git', '-C', ROOT, 'ls-files', '-z', '--cached', '--others', '--exclude-standard')
  for (const file of listed.split('\0'))
    if (file && existsSync(join(ROOT, file))) cpSync(join(ROOT, file), folder.at(file))
  await folder.run('git', 'init')
  await folder.run('git', 'add', '--all')
  await folder.run('git', '-c', 'user.name=Test', '-c', 'user.email=test@example.com', 'commit', '--message', 'All')
}
