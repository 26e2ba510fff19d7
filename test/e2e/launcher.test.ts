import { spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { chmodSync, cpSync, existsSync, mkdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, it } from 'vitest'
import { scratch } from '../scratch.ts'

/** A copy of the launcher round a bundle of one line, started by a Node that reports `version`. */
function checkout(bundle: string, version = '20.20.2') {
  const { at, file } = scratch()
  cpSync(join(import.meta.dirname, '../../bin'), at('bin'), { recursive: true })
  for (const folder of ['out/main', 'tools']) mkdirSync(at(folder), { recursive: true })
  file('package.json', '{"type": "module"}')
  file('out/main/cli.js', bundle)
  file('version.cjs', `Object.defineProperty(process.versions, 'node', { value: '${version}' })`)
  const argv = (script, args) => ['--require', at('version.cjs'), at('bin', script), ...args]
  const options = { env: { PATH: at('tools'), XDG_CACHE_HOME: at('cache') }, encoding: 'utf8' } as const
  return {
    at,
    run: (script, ...args) => spawnSync(process.execPath, argv(script, args), options),
    start: (script, ...args) => spawn(process.execPath, argv(script, args), options),
    /** A micromamba that chatters, and installs a `node` that marks what it runs. */
    addMicromamba() {
      const node = file('node', `#!/bin/sh\nOWN_NODE=yes exec '${process.execPath}' "$@"`)
      const install = `/bin/mkdir -p "$5/bin"; /bin/cp '${node}' "$5/bin"`
      const micromamba = file('tools/micromamba', `#!/bin/sh\necho chatter; echo "$@" >> '${at('calls')}'; ${install}`)
      for (const script of [node, micromamba]) chmodSync(script, 0o755)
    },
  }
}

const REPORT = 'console.log(process.env.OWN_NODE, process.argv.slice(2).join("|")); process.exitCode = 7'

describe.skipIf(process.platform === 'win32')('the launcher', () => {
  it.each(['22.15.0', '24.0.0'])('uses Node %s as it is', (version) => {
    expect(checkout(REPORT, version).run('groundwork.js', 'a')).toMatchObject({
      stdout: 'undefined a\n',
      stderr: '',
      status: 7,
    })
  })

  it.each(['20.20.2', '22.14.0'])('says what to install on Node %s without micromamba', (version) => {
    const { stdout, stderr, status } = checkout(REPORT, version).run('groundwork.js')
    expect([stdout, status]).toEqual(['', 1])
    expect(stderr).toMatch(/needs Node 22\.15.*Install Node 24/s)
  })

  it('fetches Node once, keeps standard output clean, and passes arguments and the exit code', () => {
    const { at, run, addMicromamba } = checkout(REPORT)
    addMicromamba()
    expect(run('groundwork.js', 'a b', '$HOME')).toMatchObject({ stdout: 'yes a b|$HOME\n', status: 7 })
    expect(run('run.js', 'node', at('out/main/cli.js'), 'c')).toMatchObject({
      stdout: 'yes c\n',
      stderr: '',
      status: 7,
    })
    expect(readFileSync(at('calls'), 'utf8')).toMatch(/^create .*conda-forge nodejs=24\n$/)
  })

  it.each([
    ['an installed package', 'tools', 'cache/groundwork/node-24'],
    ['a checkout', 'src', '.node'],
  ])('keeps the Node for %s in its own place', (_, folder, place) => {
    const { at, run, addMicromamba } = checkout(REPORT)
    mkdirSync(at(folder), { recursive: true })
    addMicromamba()
    run('groundwork.js')
    expect(['cache/groundwork/node-24', '.node'].filter((each) => existsSync(at(each)))).toEqual([place])
  })

  it.each([
    ['process.on("SIGTERM", () => process.exit(9))', 9],
    ['', 143],
  ])('passes a signal on (%s)', async (handler, code) => {
    const { start, addMicromamba } = checkout(`${handler}; console.log('ready'); setTimeout(() => {}, 20_000)`)
    addMicromamba()
    const launcher = start('groundwork.js')
    await once(launcher.stdout, 'data')
    launcher.kill('SIGTERM')
    expect((await once(launcher, 'exit'))[0]).toBe(code)
  })

  it("ends an npm script's program when npm's shell is killed", async () => {
    const { at } = checkout(
      `process.on('SIGTERM', () => process.exit(console.log('ended'))); console.log('ready'); setTimeout(() => {}, 20_000)`,
    )
    const shell = spawn('/bin/sh', ['-c', '"$0" bin/run.js node out/main/cli.js; true', process.execPath], {
      cwd: at(),
    })
    await once(shell.stdout, 'data')
    shell.kill('SIGTERM')
    expect((await shell.stdout.toArray()).join('')).toBe('ended\n')
  })
})
