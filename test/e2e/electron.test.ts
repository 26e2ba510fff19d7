import { mkdtempSync, readFileSync, rmSync } from 'node:fs'
import { createRequire, registerHooks } from 'node:module'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { runInNewContext } from 'node:vm'
import { afterAll, expect, it, vi } from 'vitest'
import { connect } from '../../src/renderer/connect.ts'

// Node itself loads the built bundle, with a stub in place of Electron, whose binary cannot run everywhere.
const require = createRequire(import.meta.url)
const stub = new URL('electron-stub.ts', import.meta.url).href
const hooks = registerHooks({
  resolve: (specifier, context, next) => next(specifier === 'electron' ? stub : specifier, context),
})
const home = mkdtempSync(join(tmpdir(), 'groundwork-home-'))
vi.stubEnv('GROUNDWORK_HOME', home)
require('../../out/main/index.js')
const { app, seen, mainPort } = require('./electron-stub.ts')
const shell = await vi.waitUntil(() => seen.windows[0])

afterAll(async () => {
  app.emit('will-quit', { preventDefault() {} })
  await seen.exited.promise
  hooks.deregister()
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
