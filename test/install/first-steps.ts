import { join } from 'node:path'
import type { Page } from 'playwright-core'
import { expect } from 'vitest'
import { button, command, launchChromium, learn, showTab } from '../e2e/browser.ts'
import { parseLines } from '../scratch.ts'
import type { Folder } from './user.ts'

/** The sample needs the page, the link to the backend, a worker thread and SQLite. */
async function openSample(page: Page) {
  page.setDefaultTimeout(110_000)
  await button(page, /^Open the sample/).click()
  await page.getByRole('list', { name: 'Sentences' }).getByRole('listitem').first().waitFor()
}

export async function learnAndRead(page: Page) {
  await openSample(page)
  await learn(page, 'joint')
  await showTab(page, 'Drive')
  await command(page, 'pick up the red pyramid')
  await page.getByRole('list', { name: 'Words' }).getByText('pyramid').first().waitFor()
}

export async function visitWorkbench(url: string, steps = openSample) {
  await using browser = await launchChromium()
  const page = await browser.newPage()
  const faults = []
  page.on('pageerror', (error) => faults.push(error.message))
  page.on('response', (response) => response.ok() || faults.push(response.url()))
  await page.goto(url)
  await steps(page)
  expect(faults).toEqual([])
}

/** The commands of docs/install.md. */
export async function learnAndPredict(folder: Folder, ...program: [string, ...string[]]) {
  await folder.run(...program, 'sample', '--out', 'train.jsonl')
  await folder.run(...program, 'sample', '--out', 'tasks.jsonl', '--seed', '2')
  await folder.run(...program, 'learn', 'train.jsonl', '--out', 'learned.json')
  const predictions = parseLines(await folder.run(...program, 'predict', 'learned.json', 'tasks.jsonl'))
  expect(predictions.filter(({ moves }) => moves).length / predictions.length).toBeGreaterThan(0.9)
}

/** These load only on first use, so a missing package or binary would show late. */
export async function loadDependencies(folder: Folder, root: string) {
  const script = `
    const load = require('node:module').createRequire(process.argv[1])
    Object.keys(load('./package.json').dependencies).forEach((name) => (/fonts/.test(name) ? load.resolve(name) : load(name)))
    load('@foxglove/wasm-bz2').init().then(() => console.log('loaded'))`
  expect(await folder.run(process.execPath, '--eval', script, join(root, 'package.json'))).toBe('loaded\n')
}
