import { execFileSync } from 'node:child_process'
import { chromium, type Browser, type Page } from 'playwright-core'
import { startServe } from './serve.ts'

export function launchChromium(): Promise<Browser> {
  const executablePath = execFileSync('which', ['chromium'], { encoding: 'utf8' }).trim()
  return chromium.launch({ executablePath, args: ['--use-angle=swiftshader', '--enable-unsafe-swiftshader'] })
}

/** The built page against a backend of its own. `faults` gathers whatever the page throws or logs as an error. */
export async function openWorkbench(browser: Browser) {
  const server = await startServe()
  const page = await browser.newPage({ viewport: { width: 1366, height: 800 } })
  const faults: string[] = []
  // Long enough to learn the sample on a busy machine.
  page.setDefaultTimeout(110_000)
  page.on('pageerror', (error) => faults.push(error.message))
  page.on('console', (message) => message.type() === 'error' && faults.push(message.text()))
  await page.goto(server.url)
  return {
    page,
    server,
    faults,
    async close() {
      await page.close()
      await server.stop()
    },
  }
}

export type Workbench = Awaited<ReturnType<typeof openWorkbench>>

export const button = (page: Page, name: string | RegExp) => page.getByRole('button', { name, exact: true })

export const showTab = (page: Page, name: string) => page.getByRole('tab', { name, exact: true }).click()

/** The scene's text equivalent, a line for each object. */
export const sceneLines = (page: Page) =>
  page.getByRole('list', { name: 'Objects in the scene' }).getByRole('listitem').allTextContents()

export async function createProject(page: Page, name: string) {
  await button(page, /^New project/).click()
  await page.getByLabel('Name').fill(name)
  await button(page, 'Create').click()
  await page.getByText('No demonstrations yet').waitFor()
}

export async function importCorpus(page: Page, path: string) {
  await button(page, 'Import').click()
  await page.getByLabel('Corpus', { exact: true }).fill(path)
  await page.keyboard.press('Enter')
}

export async function learn(page: Page, method: string) {
  await showTab(page, 'Demonstrations')
  await page.getByLabel('Method').selectOption(method)
  await button(page, 'Learn').click()
  const message = page.locator('.messages .notice')
  const text = await message.innerText()
  if (!text.startsWith('Learned')) throw new Error(text)
  await button(page, 'Dismiss').click()
  return text
}

export async function command(page: Page, text: string) {
  await page.getByLabel('Command', { exact: true }).fill(text)
  await button(page, 'Go').click()
}
