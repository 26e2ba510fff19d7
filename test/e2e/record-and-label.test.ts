// A day of lab staff, from an empty project to a model. Each step goes on from the one before.
import { execFileSync } from 'node:child_process'
import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import type { Browser, Locator, Page } from 'playwright-core'
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest'
import { accessibilityViolations } from './accessibility.ts'
import { button, createProject, launchChromium, openWorkbench, showTab, type Workbench } from './browser.ts'
import { GROUNDWORK } from './serve.ts'

const PATIENT = { timeout: 60_000 }

let browser: Browser
let lab: Workbench
let page: Page

async function openProject(name: string) {
  const workbench = await openWorkbench(browser)
  await workbench.page.setViewportSize({ width: 1280, height: 720 })
  await workbench.page.emulateMedia({ reducedMotion: 'reduce' })
  await createProject(workbench.page, name)
  return workbench
}

beforeAll(async () => {
  browser = await launchChromium()
  lab = await openProject('Trial')
  page = lab.page
}, 200_000)
afterAll(async () => {
  await lab.close()
  await browser.close()
})

const sees = (text: string | RegExp, on = page) => on.getByText(text).filter({ visible: true }).first().waitFor()
const take = (name: RegExp) => page.getByRole('listbox', { name: 'Kept takes' }).getByRole('option', { name })
const isAccessible = async () => expect(await accessibilityViolations(page)).toEqual([])
const fieldIsReady = (on = page) => on.locator('[aria-label=Sentence]:focus').waitFor()

async function press(...keys: string[]) {
  for (const key of keys) await page.keyboard.press(key)
}

async function middleOf(element: Locator) {
  const { x, y, width, height } = await element.boundingBox()
  return [x + width / 2, y + height / 2] as const
}

async function enter(on: Page, label: string, text: string) {
  await on.getByLabel(label, { exact: true }).fill(text)
  await on.keyboard.press('Enter')
}

async function reword(on: Page, text: string) {
  await on.keyboard.press('Alt+w')
  await enter(on, 'New wording', text)
  await on.getByRole('list', { name: 'Sentences' }).getByText(text).waitFor()
}

async function handOver(on: Page, path: string, first: number, last: number) {
  await on.keyboard.press('Alt+i')
  await button(on, 'Hand over…').click()
  await on.getByLabel('From place').fill(String(first))
  await on.getByLabel('To place').fill(String(last))
  expect(await accessibilityViolations(on)).toEqual([])
  await on.keyboard.press('Enter')
  await enter(on, 'Path', path)
  await sees(`Wrote ${last - first + 1} demonstrations to`, on)
}

describe('lab staff', { timeout: 400_000 }, () => {
  it('steer an object the way that each arrow points', async () => {
    await showTab(page, 'Record')
    // The same table on every run.
    await page.evaluate(() => {
      const { send } = WebSocket.prototype
      WebSocket.prototype.send = function (text) {
        send.call(this, String(text).replace('"kind":"simulator"', '$&,"seed":2'))
      }
    })
    await button(page, 'Simulator').press('m')
    await sees(/\d+ objects in view/)
    expect(await page.locator('.gauges').innerText()).toMatch(
      /Frame rate.*Dropped.*Colour lag.*Disk free\s+[\d.]+ [MG]B/s,
    )
    const mug = page.getByRole('button', { name: /^Move the .*mug \(/ })
    // The line from the object to where it would go ends the aim's path.
    async function direction() {
      const path = await page.locator('.handles .footage-aim').getAttribute('d')
      const [fromX, fromY, toX, toY] = path.split('M').at(-1).split(/[ L]/).map(Number)
      const [x, y] = [toX - fromX, toY - fromY]
      return Math.abs(x) > Math.abs(y) ? (x > 0 ? 'Right' : 'Left') : y > 0 ? 'Down' : 'Up'
    }
    for (const way of ['Left', 'Right', 'Up', 'Down']) {
      await mug.press(`Arrow${way}`)
      expect(await direction()).toBe(way)
      await press('Escape')
    }
  })

  it('record by keys and by mouse, and redo a take', async () => {
    const handle = page.getByRole('button', { name: /^Move the/ }).first()
    await press('s')
    await button(page, 'End take').waitFor()
    await press('f', 'h')
    await page.getByRole('button', { name: /in the gripper/ }).waitFor()
    await isAccessible()
    await press('r')
    await button(page, 'Restore take-1').waitFor()
    await page.getByRole('button', { name: /in the gripper/ }).waitFor({ state: 'detached' })

    await page.mouse.move(...(await middleOf(handle)))
    await page.mouse.down()
    await page.mouse.move(...(await middleOf(page.getByRole('button', { name: /^Move the .*bowl \(/ }))), { steps: 4 })
    await page.mouse.up()
    await page.getByRole('button', { name: /on the .*bowl/ }).waitFor()
    await handle.press('h')
    await press('s')
    await take(/take-2.*2 demonstrations/).waitFor({ timeout: 200_000 })
    await page
      .getByRole('figure', { name: 'Last demonstration' })
      .getByText(/^Pick up the/)
      .waitFor()
    await press('p')
    await take(/still-3.*1 demonstration/).waitFor()
    await press('w')
    await page.getByAltText('The camera’s depth picture').waitFor()
    await press('e')
    await page
      .getByRole('application', { name: /point cloud/ })
      .locator('canvas')
      .waitFor()
    await press('q', 'z')
    await sees('Connect a camera')
  })

  it('play a take, move through it by keys, and correct what was seen', async () => {
    const timeline = page.getByRole('group', { name: 'Timeline' })
    const tracks = timeline.getByRole('button')
    const timeOf = async (name: string) =>
      Number(await timeline.getByRole('slider', { name, exact: true }).getAttribute('aria-valuenow'))
    await press('j', 'j')
    await timeline.getByText('lift').first().waitFor()
    await press('g', 'End')
    expect(await timeline.getByRole('slider', { name: 'End' }).getAttribute('class')).not.toContain('away')
    await press('Home')
    await press('p')
    await expect.poll(() => timeOf('Time'), PATIENT).toBeGreaterThan(0.2)
    await press('g', 'Home', 'Shift+ArrowRight', 'ArrowLeft')
    expect(await timeOf('Time')).toBeCloseTo(0.9)
    const cut = await timeOf('Cut 1')
    await press('.')
    expect(await timeOf('Time')).toBe(cut)
    await press(',')
    expect(await timeOf('Time')).toBe(0)

    const count = await tracks.count()
    await page.mouse.click(...(await middleOf(page.locator('.studio .footage text').last())))
    await isAccessible()
    await press('t')
    await expect.poll(() => tracks.count(), PATIENT).toBe(count + 1)
    await button(page, 'Undo').click()
    await expect.poll(() => tracks.count(), PATIENT).toBe(count)
    await timeline.getByRole('slider', { name: 'Cut 1' }).press('Delete')
    await take(/take-2.*1 demonstration/).waitFor()
    await button(page, 'Undo').click()
    await take(/take-2.*2 demonstrations/).waitFor()
    await tracks.last().press('Space')
    await press('o')
    await expect.poll(() => tracks.count(), PATIENT).toBe(count - 1)

    await press('d')
    await sees('This take is in the bin.')
    await press('d')
    await take(/take-2.*2 demonstrations/).waitFor()
    await press('i')
    await enter(page, 'Recording', import.meta.filename)
    await sees(/this is not a recording/)
    await button(page, 'Cancel').click()
  })

  it('empty the bin only when they confirm it', async () => {
    const project = join(lab.server.projects, 'Trial')
    const recordings = () => readdirSync(join(project, 'recordings')).filter((name) => name.endsWith('.mcap'))
    const listed = execFileSync(process.execPath, [GROUNDWORK, 'empty-bin', '--project', project], { stdio: 'pipe' })
    expect(String(listed)).toMatch(/^take-1\t[1-9]\d*\n$/)
    await press('b', 'y')
    await sees('Empty the bin?')
    await isAccessible()
    await press('Enter')
    await page.getByRole('dialog').waitFor({ state: 'hidden' })
    expect(recordings()).toHaveLength(3)
    await press('y')
    await button(page, /^Delete take-1/).click()
    await sees('The bin is empty.')
    expect(recordings()).toHaveLength(2)
  })

  it('label, share the work with a colleague, and learn from the result', async () => {
    const [out, back] = ['out', 'back'].map((name) => join(lab.server.home, `${name}.handover`))
    await showTab(page, 'Label')
    await fieldIsReady()
    await page.locator('.desk .footage-aim').waitFor()
    await press('Alt+e')
    await page.getByRole('heading', { name: 'take-2', exact: true }).waitFor()
    await showTab(page, 'Label')
    await fieldIsReady()
    await enter(page, 'Sentence', 'put the block in the bowl')
    await press('ArrowUp')
    await page.getByRole('list', { name: 'Sentences' }).getByText('put the block in the bowl').waitFor()
    await handOver(page, out, 1, 2)
    await reword(page, 'place the block in the bowl')

    const colleague = await openProject('Theirs')
    onTestFinished(colleague.close)
    const theirs = colleague.page
    await showTab(theirs, 'Label')
    await button(theirs, 'Merge a hand-over…').click()
    await enter(theirs, 'Path', out)
    await sees('New demonstrations: 2.', theirs)
    await theirs.getByAltText('The camera’s colour picture').waitFor()
    await reword(theirs, 'drop the block in the bowl')
    await theirs.getByLabel('Sentence', { exact: true }).press('ArrowDown')
    await sees('2 of 2', theirs)
    await enter(theirs, 'Sentence', 'pick up the block')
    await theirs.getByRole('list', { name: 'Sentences' }).getByText('pick up the block').waitFor()
    await handOver(theirs, back, 1, 2)

    await press('Alt+i')
    await button(page, 'Merge…').click()
    await enter(page, 'Path', back)
    await sees('you have “place the block in the bowl”, and they “drop the block in the bowl”')
    await isAccessible()
    await press('Enter')
    await sees('reworded by')
    await isAccessible()

    // Of the three sentences, one is a second version.
    await showTab(page, 'Demonstrations')
    await button(page, 'Learn').click()
    await sees(/^Learned.* 2 sentences/)
    await showTab(page, 'Label')
    await button(page, 'Keep this').waitFor()
    await press('Alt+k')
    await button(page, 'Keep this').waitFor({ state: 'hidden' })
    const sentences = page.getByRole('list', { name: 'Sentences' }).locator('p[dir]')
    expect(await sentences.allInnerTexts()).toEqual(['drop the block in the bowl'])
    await press('Alt+b')
    await page
      .getByRole('row', { name: /place the block/ })
      .getByRole('button')
      .click()
    await expect.poll(() => sentences.count(), PATIENT).toBe(2)
    expect([...lab.faults, ...colleague.faults]).toEqual([])
  })
})
