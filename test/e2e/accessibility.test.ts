import { cp } from 'node:fs/promises'
import { join } from 'node:path'
import type { Page } from 'playwright-core'
import { beforeAll, describe, expect, it } from 'vitest'
import { accessibilityViolations } from './accessibility.ts'
import { button, command, createProject, showTab, type Workbench } from './browser.ts'
import { shareWorkbench } from './sitting.ts'

// The tests run in order, in the smallest window that the shell allows.
const SMALLEST = { width: 900, height: 600 }
const PANES = ['Demonstrations', 'Concepts', 'Drive', 'Experiments', 'Record', 'Label']
const FIXTURES = join(import.meta.dirname, '../fixtures/0.1.0')

let workbench: Workbench
let page: Page

shareWorkbench((opened) => {
  workbench = opened
  page = opened.page
  return page.setViewportSize(SMALLEST)
})

const pane = (name: string) => page.getByRole('main').getByRole('tabpanel', { name, exact: true }).first()

/** The controls that are cut off by an edge which cannot be scrolled past. */
const cutOffControls = () =>
  page.locator(':is(button, input, select):visible').evaluateAll((controls) =>
    controls
      .filter((control) => {
        const { right, bottom } = control.getBoundingClientRect()
        for (let box = control.parentElement; box; box = box.parentElement) {
          const { overflow, position } = getComputedStyle(box)
          if (/auto|scroll/.test(overflow)) return false
          const edge = box.getBoundingClientRect()
          if (overflow === 'hidden' && (right > edge.right + 1 || bottom > edge.bottom + 1)) return true
          if (position === 'fixed') break
        }
        return right > innerWidth || bottom > innerHeight
      })
      .map((control) => `cut off: ${control.ariaLabel ?? control.textContent}`),
  )

/** Answers once the page has had its data, and has drawn its figures. */
const settled = () =>
  page.waitForFunction(() => ![...document.querySelectorAll('[aria-busy=true]')].some((part) => part.checkVisibility()))

async function check(view: string) {
  await settled()
  const faults = [...(await accessibilityViolations(page)), ...(await cutOffControls()), ...workbench.faults.splice(0)]
  expect.soft(faults, view).toEqual([])
}

/** Opens it by keyboard. The focus must go into it, and come back. */
async function checkDialog(opener: string | RegExp) {
  const control = button(page, opener)
  await control.press('Enter')
  const dialog = page.locator('dialog')
  await dialog.locator(':focus').waitFor()
  await check(`dialog from ${opener}`)
  await page.keyboard.press('Escape')
  await dialog.waitFor({ state: 'detached' })
  const focused = await page.evaluate(() => document.activeElement?.outerHTML.slice(0, 80))
  expect.soft(await control.and(page.locator(':focus')).count(), `${opener} lost the focus to ${focused}`).toBe(1)
}

async function checkTabs(list: string) {
  const tabs = page.getByRole('tablist', { name: list }).getByRole('tab')
  await tabs.first().waitFor()
  for (const tab of await tabs.all()) {
    await tab.click()
    await check(`${list}: ${await tab.textContent()}`)
  }
}

async function checkPane(name: string) {
  await showTab(page, name)
  await pane(name).getByRole('button').first().waitFor()
  await check(name)
}

async function openFile(opener: string | RegExp, path: string) {
  await button(page, opener).click()
  await page.getByLabel('Path').fill(path)
  await page.keyboard.press('Enter')
}

describe('with nothing in it', () => {
  it('the first screen and its dialogs', async () => {
    await button(page, /^Open the sample/).waitFor()
    await check('first screen')
    await checkDialog(/^New project/)
    await checkDialog(/^Open a model/)
    await createProject(page, 'empty')
    await checkDialog('Keys')
  })

  it.each(PANES)('%s', checkPane)

  it('the first screen, with a recent project and a failure', async () => {
    await button(page, 'Close project').click()
    await openFile(/^Open a project/, workbench.server.home)
    await page.getByRole('alert').waitFor()
    await check('failure')
    await button(page, 'Dismiss').click()
  })
})

describe('filled', () => {
  beforeAll(async () => {
    const project = join(workbench.server.home, 'filled')
    await cp(join(FIXTURES, 'project'), project, { recursive: true })
    await openFile(/^Open a project/, project)
  })

  it('Demonstrations', async () => {
    await checkPane('Demonstrations')
    for (const opener of ['Import', 'Export', /^Sources/, 'Delete the model']) await checkDialog(opener)
    await button(page, 'List the objects').click()
    await check('objects as text')
  })

  it('Concepts', async () => {
    await showTab(page, 'Concepts')
    await checkTabs('What was learned')
    await checkDialog('Seed lexicon')
  })

  it('Drive', async () => {
    await showTab(page, 'Drive')
    await command(page, 'pick up the zorp block')
    await button(page, 'No, like this').waitFor()
    await checkTabs('Side panel')
    await button(page, 'Audience').click()
    await check('audience')
    await button(page, 'No, like this').click()
    await check('teaching')
    await button(page, 'Leave').click()
  })

  it('Experiments', async () => {
    await showTab(page, 'Experiments')
    await checkTabs('Results')
    for (const opener of ['New experiment', /^Delete/]) await checkDialog(opener)
  })

  it('Record', async () => {
    await checkPane('Record')
    for (const opener of ['ROS topics', /^Import/]) await checkDialog(opener)
    await button(page, 'Simulator').click()
    await button(page, /^Snapshot/).waitFor()
    await check('live camera')
    await button(page, /^Disconnect/).click()
    await page.keyboard.press('j')
    await page.keyboard.press('j')
    await button(page, /^Process again/).waitFor()
    await check('a take')
  })

  it('Label', async () => {
    await checkPane('Label')
    for (const opener of ['In and out', /^Bin/, 'Reword', 'Pair commands', 'Find misfits']) await checkDialog(opener)
  })

  it.each(['ccg-grounded', 'text-only'])('a %s model', async (name) => {
    await showTab(page, 'Demonstrations')
    await openFile('Open a model file', join(FIXTURES, 'models', `${name}.json`))
    await button(page, 'Dismiss').click()
    await showTab(page, 'Concepts')
    await checkTabs('What was learned')
    await showTab(page, 'Drive')
    await command(page, 'take the red mug')
    await page.getByRole('list', { name: 'Words', exact: true }).waitFor()
    await check(`${name} reading`)
  })

  it.each(PANES)('Tab goes through %s and back to its tab, showing the focus at each stop', async (name) => {
    await showTab(page, name)
    await settled()
    await page.getByRole('tab', { name, exact: true }).focus()
    const stops = []
    while (stops.length < 200 && !stops.at(-1)?.isTab) {
      await page.keyboard.press('Tab')
      stops.push(
        await page.evaluate(() => {
          const stop = document.activeElement!
          const isOutlined = (element: Element | null) => element && getComputedStyle(element).outlineStyle !== 'none'
          return {
            name: stop.outerHTML.slice(0, 120),
            isTab: stop.matches('.top-bar [role=tab]'),
            isShown:
              stop === document.body ||
              stop instanceof SVGElement ||
              isOutlined(stop) ||
              isOutlined(stop.closest('label')),
          }
        }),
      )
    }
    expect(stops.at(-1).isTab).toBe(true)
    expect(stops.filter(({ isShown }) => !isShown)).toEqual([])
  })
})
