import { execFileSync } from 'node:child_process'
import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs'
import { createRequire } from 'node:module'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { runInNewContext } from 'node:vm'
import { afterAll, expect, it, vi } from 'vitest'
import { connect } from '../../src/renderer/connect.ts'

// Node itself loads the built bundle, with a stub in place of Electron, whose binary cannot run everywhere.
const require = createRequire(import.meta.url)
const { app, answers, seen, mainPort } = require('./electron-stub.ts')
const home = mkdtempSync(join(tmpdir(), 'groundwork-home-'))
vi.stubEnv('GROUNDWORK_HOME', home)
require('../../out/main/index.js')
const shell = await vi.waitUntil(() => seen.windows[0])

const until = (condition) => vi.waitUntil(condition, { timeout: 60_000 })
const item = (label, items = seen.menu) =>
  items.map((each) => (each.label === label ? each : item(label, each.submenu ?? []))).find(Boolean)

afterAll(async () => {
  app.emit('will-quit', { preventDefault() {} })
  await seen.exited.promise
  rmSync(home, { recursive: true })
})

/** Runs the built preload, and the page's own client, in a window whose messages reach the shell. */
function openPage(senderFrame) {
  const listeners = []
  const ports = []
  const window = {
    addEventListener: (_, listener) => listeners.push(listener),
    postMessage: (data, _, ports) => listeners.forEach((listener) => listener({ source: window, data, ports })),
  }
  const electron = {
    contextBridge: { exposeInMainWorld: (name, value) => (window[name] = value) },
    ipcRenderer: {
      postMessage(channel, _, [port]) {
        ports.push(port)
        shell.webContents.ipc.emit(channel, { senderFrame, ports: [mainPort(port)] })
      },
    },
  }
  runInNewContext(readFileSync(shell.options.webPreferences.preload, 'utf8'), {
    window,
    require: (name) => ({ electron })[name],
  })
  vi.stubGlobal('window', window)
  return { ...connect(), port: ports[0] }
}

it('isolates and sandboxes the page, under a strict policy', () => {
  expect(seen.sandboxed).toBe(true)
  expect(existsSync(shell.options.icon)).toBe(true)
  expect(shell.options.webPreferences).toEqual({
    preload: expect.stringMatching(/index\.cjs$/),
    contextIsolation: true,
    sandbox: true,
    nodeIntegration: false,
  })
  const policy = /http-equiv="Content-Security-Policy"\s+content="([^"]*)"/.exec(readFileSync(shell.file, 'utf8'))[1]
  expect(policy).toMatch(/^default-src 'self';/)
  expect(policy).not.toMatch(/unsafe-eval|script-src/)
})

it('allows no navigation, no new window and no device', () => {
  const [preventDefault, decide] = [vi.fn(), vi.fn()]
  shell.webContents.emit('will-navigate', { url: 'https://site.example/', preventDefault })
  expect(preventDefault).toHaveBeenCalled()
  expect(shell.onOpen({ url: 'https://site.example/' })).toEqual({ action: 'deny' })
  seen.permit(null, 'media', decide)
  expect(decide).toHaveBeenCalledWith(false)
})

it('answers through the port, from a worker with SQLite, and reports a lost link', async () => {
  const { api, on, port } = openPage(shell.webContents.mainFrame)
  const pushed = new Promise((resolve) => on('project', resolve))
  expect(await api.projects.create({ name: 'P' })).toMatchObject({ path: join(home, 'P'), demonstrations: 0 })
  expect(await pushed).toMatchObject({ name: 'P' })
  expect(await api.files.choose({ kind: 'folder', title: 'Open' })).toBe('/chosen/openDirectory')
  expect(await api.files.choose({ kind: 'save', title: 'Save' })).toBeNull()

  const lost = new Promise((resolve) => on('lost', resolve))
  port.close()
  const message = await lost
  await expect(api.jobs.list()).rejects.toThrow(message)
})

it('takes no port from another frame', () => {
  const { port } = openPage({})
  expect(port.listenerCount('message')).toBe(0)
  port.close()
})

it('closes, lists and reopens projects from the File menu, and the page follows', async () => {
  const { api, on, port } = openPage(shell.webContents.mainFrame)
  let shown
  on('project', (project) => (shown = project?.name ?? null))
  await api.projects.create({ name: 'R&D' })
  await until(() => item('Open Recent').submenu.length === 2)
  expect(item('Open Recent').submenu.map(({ label }) => label)).toEqual([join(home, 'R&&D'), join(home, 'P')])

  item('Close Project').click()
  await until(() => shown === null && !item('Close Project').enabled)
  item(join(home, 'P')).click()
  await until(() => shown === 'P' && item('Close Project').enabled)
  answers.folder = join(home, 'R&D')
  item('Open Project…').click()
  await until(() => shown === 'R&D')

  answers.folder = home
  await item('Open Project…').click()
  expect(seen.messages.at(-1)).toMatchObject({ type: 'error', detail: expect.stringContaining(home) })
  expect(await api.projects.current()).toMatchObject({ name: 'R&D' })
  port.close()
})

it('tells its version', async () => {
  await item('About Groundwork').click()
  expect(seen.messages.at(-1).message).toBe('Groundwork 1.2.3')
})

it.each([
  ['second-instance', 'P', (project) => [{}, [], home, { project }]],
  ['open-file', 'R&D', (path) => [{ preventDefault() {} }, path]],
])('comes forward with the project of a %s event', async (event, name, argsFor) => {
  Object.assign(shell, { minimized: true, focused: false })
  app.emit(event, ...argsFor(join(home, name)))
  await until(() => item('Open Recent').submenu[0].label === join(home, name.replace('&', '&&')))
  expect(shell).toMatchObject({ minimized: false, focused: true })
})

it('hands its project to the first instance, and opens no window', () => {
  const script = `
    const { answers, seen } = require('./electron-stub.ts')
    answers.isFirst = false
    require('../../out/main/index.js')
    process.on('exit', () => console.log(JSON.stringify(seen)))`
  const args = ['--eval', script, '--', '.', '--unknown-flag', '--project', 'My project']
  const output = execFileSync(process.execPath, args, { cwd: import.meta.dirname, encoding: 'utf8' })
  const project = join(import.meta.dirname, 'My project')
  expect(JSON.parse(output)).toMatchObject({ lockData: { project }, quits: 1, windows: [] })
})
