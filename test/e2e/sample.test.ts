import type { Browser, Page } from 'playwright-core'
import { afterAll, afterEach, beforeAll, describe, expect, it } from 'vitest'
import {
  button,
  command,
  launchChromium,
  learn,
  openWorkbench,
  sceneLines,
  showTab,
  type Workbench,
} from './browser.ts'

// The tests run in order, as one sitting at the sample project.
let browser: Browser
let workbench: Workbench
let page: Page

beforeAll(async () => {
  browser = await launchChromium()
  workbench = await openWorkbench(browser)
  page = workbench.page
})
afterEach(() => expect(workbench.faults.splice(0)).toEqual([]))
afterAll(async () => {
  await workbench?.close()
  await browser?.close()
})

const PATIENTLY = { timeout: 30_000 }

const verdict = (text: string | RegExp) => page.locator('.reading .notice').filter({ hasText: text })
const words = () => page.getByRole('list', { name: 'Words' }).getByRole('listitem').allInnerTexts()
const lineOf = async (object: string) => (await sceneLines(page)).find((line) => line.startsWith(object))
const yOf = (line: string) => Number(/y ([\d.]+) cm/.exec(line)?.[1])

describe('before there is a model', () => {
  it('opens the sample, whose sentences are labelled as generated', async () => {
    await button(page, /^Open the sample/).click()
    const sentences = page.getByRole('list', { name: 'Sentences' }).getByRole('listitem')
    await sentences.first().waitFor()
    for (const text of await sentences.allInnerTexts()) expect(text).toMatch(/generated$/)
  })

  it('says what to do first in the other panes', async () => {
    for (const key of ['2', '3']) {
      await page.keyboard.press(key)
      await page.getByRole('heading', { name: 'There is no model yet' }).waitFor()
    }
  })

  it('cancels learning, and keeps no model', async () => {
    await showTab(page, 'Demonstrations')
    await button(page, 'Learn').click()
    await button(page, 'Cancel').click()
    await page.getByText('Cancelled. Nothing changed.').waitFor()
    expect(await page.getByRole('region', { name: 'Models' }).innerText()).toContain('None yet')
  })
})

describe('Drive', () => {
  let start: string[]
  beforeAll(async () => {
    await learn(page, 'joint')
    await showTab(page, 'Drive')
    await button(page, 'Go').waitFor()
    start = await sceneLines(page)
  })

  it('explains a command that fits nothing, and does not move', async () => {
    expect(start.join()).not.toContain('cyan')
    await command(page, 'pick up the cyan ball')
    expect(await verdict('I cannot do that').innerText()).toContain('cyan ball')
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
    expect(await sceneLines(page)).toEqual(start)
  })

  it('takes neither stray typing nor Escape for a yes', async () => {
    await page.getByRole('application').focus()
    await page.keyboard.type('a cab s')
    await page.keyboard.press('Escape')
    await verdict('Not done').waitFor()
    expect(await sceneLines(page)).toEqual(start)
  })

  it('moves the right block, and shows how it read the command', async () => {
    const [leftmost] = start.filter((line) => line.startsWith('blue cube')).sort((a, b) => yOf(b) - yOf(a))
    await command(page, 'put the red pyramid on the blue block nearest the left edge')
    await verdict(/^Done/).waitFor()
    const moved = (await sceneLines(page)).filter((line) => !start.includes(line))
    expect(moved).toEqual([expect.stringMatching(/^red prism/)])
    expect(moved[0]).toContain(`on the ${leftmost.split(' on ')[0]},`)
    expect(await words()).toEqual(expect.arrayContaining(['red\nred', 'pyramid\nprism']))
    const tree = await page.getByRole('list', { name: 'RCL tree' }).innerText()
    expect(tree).toMatch(/^event[^]*red[^]*destination[^]*blue/)
    expect(tree).not.toMatch(/colour-\d/)
  })

  it('asks when readings compete, and carries out the one chosen', async () => {
    await command(page, 'put the green pyramid on the blue block')
    await verdict('Is this what you mean?').waitFor()
    const second = await page.locator('.option').nth(1).innerText()
    await expect
      .poll(() => page.locator('.scene-mark').allTextContents(), PATIENTLY)
      .toEqual(expect.arrayContaining(['→ A', '→ B']))
    await page.keyboard.press('Alt+b')
    await verdict(/^Done/).waitFor()
    expect(await lineOf('green prism')).toContain(/on the blue cube \(\w+\)/.exec(second)?.[0])
  })

  it('stops the arm on Escape', async () => {
    const before = await lineOf('yellow ball')
    // Pressed from inside the page, since the motion would be over before a busy machine could relay the key.
    await page.evaluate(() => {
      const watcher = new MutationObserver(() => {
        if (!document.body.textContent?.includes('Simulated arm: approach')) return
        watcher.disconnect()
        document.activeElement?.dispatchEvent(new KeyboardEvent('keydown', { key: 'Escape', bubbles: true }))
      })
      watcher.observe(document.body, { subtree: true, childList: true, characterData: true })
    })
    await command(page, 'put the yellow ball on the green block')
    await verdict('Stopped').waitFor()
    expect(before).toContain('on the table')
    expect(await lineOf('yellow ball')).not.toContain('on the green cube')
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
    expect(await drawsIn()).toBe(0)
  })
})

describe('Concepts', () => {
  it('shows each colour with its words, its figures and its examples', async () => {
    await showTab(page, 'Concepts')
    await page
      .getByRole('img', { name: /^BIC against/ })
      .getByText(/least at \d/)
      .waitFor()
    const cyan = page.getByRole('list', { name: 'Concepts' }).getByRole('button', { name: /turquoise/ })
    expect(await cyan.innerText()).toMatch(/\ncyan\n/)
    await cyan.click()
    await page
      .getByRole('list', { name: 'Examples' })
      .getByText(/cyan|turquoise/)
      .first()
      .waitFor()
    expect((await sceneLines(page)).join()).toContain('cyan')
  })

  it('pins a word, learns again, and keeps the ruling with the new model only', async () => {
    await showTab(page, 'Words')
    await page.getByLabel('Word', { exact: true }).fill('Turquoise')
    await page.getByLabel('Meaning', { exact: true }).selectOption({ label: 'green' })
    await button(page, 'Pin').click()
    await button(page, 'Learn again').click()
    await page.getByText(/^Learned “joint 2”/).waitFor()
    await page.getByRole('searchbox').fill('turquoise')
    const first = page.getByRole('table', { name: 'Lexicon' }).locator('tbody tr').first()
    await expect.poll(() => first.innerText(), PATIENTLY).toMatch(/^turquoise\s+green/)

    await page.reload()
    await showTab(page, 'Concepts')
    await showTab(page, 'Words')
    expect(await page.getByRole('region', { name: 'Rulings' }).innerText()).toMatch(/turquoise means\s+green/)
    await page.getByLabel('Model in use').selectOption({ label: 'joint 1' })
    await page.getByRole('region', { name: 'Rulings' }).getByText('None yet.').waitFor()
  })
})
