import { expect, it, onTestFinished } from 'vitest'
import { button, createProject, launchChromium, openWorkbench, showTab } from './browser.ts'

it(
  'records in the simulator by mouse and by keys, then corrects, discards and restores the take',
  { timeout: 300_000 },
  async () => {
    const browser = await launchChromium()
    onTestFinished(() => browser.close())
    const { page, faults, close } = await openWorkbench(browser)
    onTestFinished(close)
    const press = async (...keys: string[]) => {
      for (const key of keys) await page.keyboard.press(key)
    }
    const kept = page.getByRole('list', { name: 'Kept takes' })
    const timeline = page.getByRole('group', { name: 'Timeline' })
    const tracks = timeline.getByRole('button')
    await createProject(page, 'Trial')
    await showTab(page, 'Record')
    // The same table on every run.
    await page.evaluate(() => {
      const { send } = WebSocket.prototype
      WebSocket.prototype.send = function (text) {
        send.call(this, String(text).replace('"kind":"simulator"', '$&,"seed":2'))
      }
    })
    await button(page, 'Simulator').click()
    await page.getByText(/\d+ objects in view/).waitFor()
    expect(await page.locator('.gauges').innerText()).toMatch(
      /Frame rate.*Dropped.*Colour lag.*Disk free\s+[\d.]+ [MG]B/s,
    )

    const handle = page.getByRole('button', { name: /^Move the/ }).first()
    await press('s')
    await button(page, 'End take').waitFor()
    await handle.focus()
    await press('h')
    await page.getByRole('button', { name: /in the gripper/ }).waitFor()
    await press('r')
    await button(page, 'Restore take-1').waitFor()
    await page.getByRole('button', { name: /in the gripper/ }).waitFor({ state: 'detached' })

    const bowl = page.getByRole('button', { name: /^Move the .*bowl \(/ })
    const [from, to] = [await handle.boundingBox(), await bowl.boundingBox()]
    await page.mouse.move(from.x + from.width / 2, from.y + from.height / 2)
    await page.mouse.down()
    await page.mouse.move(to.x + to.width / 2, to.y + to.height / 2, { steps: 4 })
    await page.mouse.up()
    await page.getByRole('button', { name: /on the .*bowl/ }).waitFor()
    await handle.focus()
    await press('ArrowLeft', 'h', 's')
    await kept.getByRole('button', { name: /take-2.*2 demonstrations/ }).waitFor({ timeout: 200_000 })
    await page
      .getByRole('figure', { name: 'Last demonstration' })
      .getByAltText(/colour picture/)
      .waitFor()
    await press('p')
    await kept.getByRole('button', { name: /still-3.*1 demonstration/ }).waitFor()
    await press('w')
    await page.getByAltText('The camera’s depth picture').waitFor()
    await press('e')
    await page
      .getByRole('application', { name: /point cloud/ })
      .locator('canvas')
      .waitFor()
    await press('q')
    await button(page, 'Disconnect').click()

    await kept.getByRole('button', { name: /take-2/ }).click()
    await timeline.getByText('lift').first().waitFor()
    const playhead = timeline.getByRole('slider', { name: 'Time' })
    await press('p')
    await expect
      .poll(async () => Number(await playhead.getAttribute('aria-valuenow')), { timeout: 30_000 })
      .toBeGreaterThan(0.2)
    await press('p')
    const count = await tracks.count()
    await tracks.last().click()
    await press('t')
    await expect.poll(() => tracks.count(), { timeout: 30_000 }).toBe(count + 1)
    await press('u')
    await expect.poll(() => tracks.count(), { timeout: 30_000 }).toBe(count)
    await timeline.getByRole('slider', { name: 'Cut 1' }).press('Delete')
    await kept.getByRole('button', { name: /take-2.*1 demonstration/ }).waitFor()

    await press('d')
    await page.getByText('This take is in the bin.').waitFor()
    await press('d')
    await kept.getByRole('button', { name: /take-2.*1 demonstration/ }).waitFor()
    await press('i')
    await page.getByLabel('Recording', { exact: true }).fill(import.meta.filename)
    await press('Enter')
    await page
      .getByRole('dialog')
      .getByText(/this is not a recording/)
      .waitFor()
    await button(page, 'Cancel').click()
    await showTab(page, 'Demonstrations')
    await page.getByText('2 demonstrations').first().waitFor()
    expect(faults).toEqual([])
  },
)
