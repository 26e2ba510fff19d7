import { spawnSync } from 'node:child_process'
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import type { Browser, Page, WebSocketRoute } from 'playwright-core'
import { afterAll, beforeAll, describe, expect, it } from 'vitest'
import { METHODS } from '../../src/core/learners/methods.ts'
import { sampleExamples, showcaseScene } from '../../src/core/simulator/sample.ts'
import { printModelFile } from '../../src/formats/model-file.ts'
import { button, command, sceneLines, showTab, type Workbench } from './browser.ts'
import { GROUNDWORK } from './serve.ts'
import { shareWorkbench } from './sitting.ts'

// A presenter who has a model file and nothing else.
const folder = mkdtempSync(join(tmpdir(), 'groundwork-'))
const MODEL = join(folder, 'open day.json')
const PATIENTLY = { timeout: 30_000 }

beforeAll(async () => {
  const model = (await METHODS.joint.learner()).learn(sampleExamples(1), { seed: 1 })
  writeFileSync(MODEL, printModelFile({ method: 'joint', seed: 1, model }))
}, 300_000)
afterAll(() => rmSync(folder, { recursive: true }))

describe('in a terminal', () => {
  const drive = (lines: string[], ...options: string[]) =>
    spawnSync(process.execPath, [GROUNDWORK, 'drive', MODEL, ...options], {
      input: lines.join('\n'),
      encoding: 'utf8',
      env: { ...process.env, GROUNDWORK_HOME: folder },
    })

  it('acts, asks, refuses, undoes and learns', () => {
    const ball = showcaseScene().objects.find(({ features }) => features.shape === 'ball').id
    const { status, stdout, stderr } = drive([
      'put the red pyramid on the blue block nearest the left edge',
      ':scene',
      ':undo',
      'put the green pyramid on the blue block',
      'b',
      'qwerty uiop',
      'pick up the zorp block',
      'n',
      `:no ${ball}`,
    ])
    expect(status, stderr).toBe(0)
    expect(stdout).toMatch(
      /^Done\. Put the red prism[^]*^red prism \S+ on the blue cube[^]*^red prism \S+ on the green/m,
    )
    expect(stdout).toMatch(/^ {2}B {2}(Put the green prism .*)$[^]*^Done\. \1$/m)
    expect(stdout).toContain('I did not understand. I do not know the words “qwerty” or “uiop”.')
    expect(stdout).toMatch(/I do not know the word “zorp”[^]*^Not done\.\nLearned “open day \+1”/m)
  })

  it('takes no piped yes for a real arm', () => {
    expect(drive(['a'], '--ros2')).toMatchObject({ status: 1, stderr: expect.stringContaining('needs a person') })
  })
})

// These run in order, as one sitting.
describe('in the page', () => {
  let browser: Browser
  let workbench: Workbench
  let page: Page
  let start: string[]

  const verdict = (text: string | RegExp) => page.locator('.reading .notice').filter({ hasText: text })
  const words = () => page.getByRole('list', { name: 'Words', exact: true }).getByRole('listitem').allInnerTexts()
  const lineOf = async (object: string) => (await sceneLines(page)).find((line) => line.startsWith(object))
  const yOf = (line: string) => Number(/y ([\d.]+) cm/.exec(line)?.[1])
  const blueCubesFromLeft = () => start.filter((line) => line.startsWith('blue cube')).sort((a, b) => yOf(b) - yOf(a))
  const restingOn = (line: string) => `on the ${line.split(' on ')[0]},`

  async function openModel(path: string, on = page) {
    await button(on, /^Open a model/).click()
    await on.getByLabel('Path').fill(path)
    await on.keyboard.press('Enter')
  }

  shareWorkbench((opened, launched) => {
    workbench = opened
    page = opened.page
    browser = launched
  })

  it('refuses a file that is no model, and makes no project of it', async () => {
    await openModel(import.meta.filename)
    expect(await page.getByRole('alert').innerText()).toContain('not a Groundwork model')
    expect(await page.getByRole('region', { name: 'Recent projects' }).count()).toBe(0)
  })

  it('opens the model in Drive, and shows the words that it knows', async () => {
    await openModel(MODEL)
    expect(await page.getByRole('list', { name: 'Words for colours' }).innerText()).toMatch(
      /^(?=[^]*red)(?=[^]*turquoise)/,
    )
    start = await sceneLines(page)
  })

  it.each([
    ['pick up the cyan ball', /^I cannot do that.*cyan ball/],
    ['pick up the white block', /^I cannot do that.*on top of it/],
    ['qwerty uiop', /^I did not understand.*“qwerty” or “uiop”/],
  ])('says why it does not %s', async (text, reason) => {
    await command(page, text)
    await verdict(reason).waitFor()
    expect(await sceneLines(page)).toEqual(start)
  })

  it('points out unknown and misspelt words, and waits', async () => {
    await command(page, 'put the zorp red pyramd on the blue block nearest the left edge')
    await verdict('I do not know the word “zorp”').waitFor()
    expect(await words()).toEqual(
      expect.arrayContaining([
        expect.stringMatching(/^zorp\s+unknown word/),
        expect.stringMatching(/^pyramd\s+read as “pyramid”/),
      ]),
    )
  })

  it('takes no stray typing for a yes, and hears an Escape that closes a list', async () => {
    await page.getByRole('application').focus()
    await page.keyboard.type('a cab s')
    await page.getByLabel('Model in use').click()
    await page.locator('select:open').waitFor()
    await page.keyboard.press('Escape')
    await verdict('Not done').waitFor()
    expect(await sceneLines(page)).toEqual(start)
  })

  it('moves the right block, shows how it read the command, and undoes it', async () => {
    await command(page, 'put the red pyramid on the blue block nearest the left edge')
    await verdict(/^Done. Put the red prism on the left blue cube/).waitFor()
    const moved = (await sceneLines(page)).filter((line) => !start.includes(line))
    expect(moved).toEqual([expect.stringMatching(/^red prism/)])
    expect(moved[0]).toContain(restingOn(blueCubesFromLeft()[0]))
    expect(await words()).toEqual(expect.arrayContaining(['red\nred', 'pyramid\nprism']))
    const tree = await page.getByRole('list', { name: 'RCL tree' }).innerText()
    expect(tree).toMatch(/^event[^]*red[^]*destination[^]*blue/)
    expect(tree).not.toMatch(/colour-\d/)

    await button(page, 'Undo').click()
    await verdict('Undone').waitFor()
    expect(await sceneLines(page)).toEqual(start)
  })

  it('asks when readings compete, and carries out the one chosen', async () => {
    await command(page, 'put the green pyramid on the blue block')
    await verdict('More than one move fits').waitFor()
    await expect
      .poll(() => page.locator('.scene-mark').allTextContents(), PATIENTLY)
      .toEqual(expect.arrayContaining(['→ A', '→ B', '→ C']))
    const option = button(page, /on the right blue cube/)
    await page.keyboard.press(await option.getAttribute('aria-keyshortcuts'))
    await verdict(/^Done/).waitFor()
    expect(await lineOf('green prism')).toContain(restingOn(blueCubesFromLeft()[2]))
  })

  it('stops the arm on Escape', async () => {
    // Pressed from inside the page, since the motion would be over before a busy machine could relay the key.
    await page.evaluate(() => {
      const watcher = new MutationObserver(() => {
        if (!document.body.textContent?.includes('Simulated arm: approach')) return
        watcher.disconnect()
        document.activeElement?.dispatchEvent(new KeyboardEvent('keydown', { key: 'Escape', bubbles: true }))
      })
      watcher.observe(document.body, { subtree: true, childList: true, characterData: true })
    })
    await command(page, 'put the yellow ball on the yellow block')
    await verdict('Stopped').waitFor()
    expect(await lineOf('yellow ball')).not.toContain('on the yellow cube')
    await button(page, 'Undo').click()
    await verdict('Undone').waitFor()
  })

  it('recalls earlier commands with the arrow keys', async () => {
    const field = page.getByLabel('Command', { exact: true })
    await field.fill('half typed')
    await field.press('ArrowUp')
    await field.press('ArrowUp')
    expect(await field.inputValue()).toBe('put the green pyramid on the blue block')
    await field.press('ArrowDown')
    await field.press('ArrowDown')
    expect(await field.inputValue()).toBe('half typed')
  })

  it('learns a word before an audience, by keys as macOS sends them, and uses it in another sentence', async () => {
    const option = (key: string, code: string) => page.dispatchEvent('body', 'keydown', { key, code, altKey: true })
    await option('√', 'KeyV')
    await page.locator('.audience').getByRole('button', { name: 'Stop' }).waitFor()
    await command(page, 'pick up the amarillo ball')
    await page.getByText('unknown word').waitFor()
    await option('¬', 'KeyL')
    await button(page, /^yellow ball/).click()
    await button(page, 'Learn this').click()
    await verdict(/^Done. Pick up the yellow ball/).waitFor()
    await command(page, 'put the amarillo ball on the leftmost blue block')
    await verdict(/^Done. Put the yellow ball on the left blue cube/).waitFor()
    await button(page, 'Leave').click()
    expect(await page.getByLabel('Model in use').locator(':checked').innerText()).toBe('open day +1')
  })

  it('draws the scene when the view turns, and never while idle', async () => {
    const drawsIn = (key?: string) =>
      page.evaluate(async (pressed) => {
        const { prototype } = WebGL2RenderingContext
        const { drawElements } = prototype
        let draws = 0
        prototype.drawElements = function (...args) {
          draws++
          drawElements.apply(this, args)
        }
        if (pressed) dispatchEvent(new KeyboardEvent('keydown', { key: pressed }))
        for (let frame = 0; frame < 5; frame++) await new Promise(requestAnimationFrame)
        prototype.drawElements = drawElements
        return draws
      }, key)
    expect(await drawsIn('r')).toBeGreaterThan(0)
    await expect.poll(drawsIn, PATIENTLY).toBe(0)
  })

  it('says when its connection drops, withdraws its question, and goes on when it is back', async () => {
    let [link, isDown]: [WebSocketRoute?, boolean?] = []
    await page.routeWebSocket(/api$/, (socket) => (isDown ? socket.close() : (link = socket).connectToServer()))
    await page.reload()
    await showTab(page, 'Drive')
    await command(page, 'pick up the zorp red pyramid')
    await verdict('Is this what you mean?').waitFor()
    isDown = true
    await link.close()
    await page.getByRole('alert').getByText('connection to Groundwork was lost').waitFor()
    await verdict('Not done').waitFor()
    isDown = false
    await page.getByText('Connected again').waitFor()
    await command(page, 'pick up the red pyramid')
    await verdict(/^Done/).waitFor()
  })

  it('follows a project that is closed and opened from outside, which has kept the lesson', async () => {
    const other = await browser.newPage()
    await other.goto(workbench.server.url)
    await showTab(page, 'Demonstrations')
    await button(page, 'Export').click()
    await page.getByLabel('Path').waitFor()
    await button(other, 'Close project').click()
    await page.getByRole('heading', { name: 'Groundwork' }).waitFor()
    await page.getByRole('dialog').waitFor({ state: 'detached' })
    await openModel(MODEL, other)
    const models = page.getByLabel('Model in use')
    expect(await models.locator(':checked').innerText()).toBe('open day')
    expect(await models.locator('option').allInnerTexts()).toEqual(['open day +1', 'open day'])
    await other.close()
  })
})
