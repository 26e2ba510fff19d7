import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, globSync } from 'node:fs'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { _electron, chromium } from 'playwright-core'
import { expect, it, onTestFinished, vi } from 'vitest'
import { button } from '../e2e/browser.ts'
import { learnAndRead } from '../install/first-steps.ts'
import { scratch } from '../scratch.ts'

const ROOT = join(import.meta.dirname, '../..')
const PACKED = [
  'dist/linux*-unpacked/groundwork',
  'dist/win*-unpacked/Groundwork.exe',
  'dist/mac*/Groundwork.app/Contents/MacOS/Groundwork',
]
const [packed] = globSync(PACKED, { cwd: ROOT })

function newUser() {
  const { at } = scratch()
  return { at, args: [`--user-data-dir=${at('data')}`], env: { ...process.env, GROUNDWORK_HOME: at('projects') } }
}

it('runs from the checkout, with its menus and no Node in the page', async () => {
  const { at, args, env } = newUser()
  const app = await _electron.launch({ args: [ROOT, ...args], env, chromiumSandbox: true })
  onTestFinished(() => app.close())
  const page = await app.firstWindow()
  await learnAndRead(page)
  expect(await page.evaluate('[typeof require, typeof process]')).toEqual(['undefined', 'undefined'])
  expect(existsSync(at('projects/Sample/project.sqlite'))).toBe(true)

  await app.evaluate(({ Menu }) => {
    const items = Menu.getApplicationMenu().items.flatMap(({ submenu }) => submenu.items)
    items.find(({ label }) => label === 'Close Project').click()
  })
  await button(page, /^Open the sample/).waitFor()
})

// Playwright's own launcher needs --inspect, which the fuses forbid.
it.runIf(packed)('runs as `npm run installers` packed it', async () => {
  const { args, env } = newUser()
  const app = spawn(join(ROOT, packed), ['--remote-debugging-port=0', ...args], { env })
  const exited = once(app, 'exit')
  onTestFinished(async () => void (app.kill(), await exited))
  const lines: string[] = []
  createInterface(app.stderr).on('line', (line) => lines.push(line))
  const [address] = await vi.waitUntil(() => /ws:\S+/.exec(lines.join('\n')), 60_000)

  await using browser = await chromium.connectOverCDP(address)
  await learnAndRead(await vi.waitUntil(() => browser.contexts()[0].pages()[0], 60_000))
})
