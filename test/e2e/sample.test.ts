import type { Page } from 'playwright-core'
import { describe, expect, it } from 'vitest'
import { button, learn, sceneLines, showTab } from './browser.ts'
import { shareWorkbench } from './sitting.ts'

// The tests run in order, as one sitting at the sample project.
let page: Page

shareWorkbench((opened) => (page = opened.page))

const PATIENTLY = { timeout: 30_000 }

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
  it('carries out an example in the scene that it brings', async () => {
    await learn(page, 'joint')
    await showTab(page, 'Drive')
    await page.getByRole('list', { name: 'Example commands' }).getByRole('button').first().click()
    await button(page, 'Go').click()
    await page.getByText('Done.', { exact: true }).waitFor()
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
