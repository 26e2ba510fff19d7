import { execFileSync } from 'node:child_process'
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, it, onTestFinished } from 'vitest'
import { sampleExamples } from '../../src/core/simulator/sample.ts'
import { withStore } from '../../src/main/store/database.ts'
import { parseLines, scratch } from '../scratch.ts'
import { accessibilityViolations } from './accessibility.ts'
import { button, createProject, importCorpus, launchChromium, learn, openWorkbench, showTab } from './browser.ts'
import { GROUNDWORK } from './serve.ts'

const commands = sampleExamples(1)
  .filter(({ moves }) => moves)
  .slice(0, 30)

const phrases = ['red', 'blue', 'green']
  .flatMap((colour) => ['bowl', 'mug', 'plate'].map((shape) => [colour, shape]))
  .map(([colour, shape]) => `${colour} ${shape}\n(lambda $0:e (and:<t*,t> (${colour}:<e,t> $0) (${shape}:<e,t> $0)))\n`)
  .join('\n')

const groundwork = (...args) =>
  execFileSync(process.execPath, [GROUNDWORK, ...args], { encoding: 'utf8', stdio: 'pipe' })

async function download(page, name) {
  const [file] = await Promise.all([page.waitForEvent('download'), button(page, name).first().click()])
  return readFileSync(await file.path())
}

/** Plotly listens on a sheet that lies over its points. */
async function clickPoint(page, selector) {
  await page.locator(selector).first().waitFor({ state: 'attached' })
  const { x, y, width, height } = await page.locator(selector).first().boundingBox()
  await page.mouse.click(x + width / 2, y + height / 2)
}

const figuresIn = (folder) =>
  Object.fromEntries(
    readdirSync(join(folder, 'figures')).map((name) => [name, readFileSync(join(folder, 'figures', name), 'base64')]),
  )

it("a researcher's day gives the same figures in the page and from a script", { timeout: 600_000 }, async () => {
  const { file, at } = scratch()
  const browser = await launchChromium()
  const { page, server, faults, close } = await openWorkbench(browser)
  onTestFinished(() => close().then(() => browser.close()))
  const project = join(server.projects, 'Lab')
  const finished = async () => {
    await page.getByRole('tabpanel', { name: /^(Scores|Training size)$/ }).waitFor()
    await page.getByText(/^Unfinished/).waitFor({ state: 'detached' })
  }

  // Import two corpora, and learn from both and from one.
  await createProject(page, 'Lab')
  for (const path of [file('commands.jsonl', commands), file('phrases.ccg', phrases)]) {
    await importCorpus(page, path)
    await page.getByText(/^Added/).waitFor()
    await button(page, 'Dismiss').click()
  }
  expect(await learn(page, 'hungarian')).toContain('Left out 9 sentences with no scene.')
  await page.getByText('Left out 9 sentences with no scene.').waitFor()
  await button(page, 'Sources…').click()
  await page.getByRole('checkbox', { name: /^commands/ }).uncheck()
  expect(await accessibilityViolations(page)).toEqual([])
  await button(page, 'Choose').click()
  await learn(page, 'text-only')
  await page.getByText(/^9 sentences · seed 1 · 1 source/).waitFor()

  // Compare methods. The protocol ticks only the corpus that suits it.
  await showTab(page, 'Experiments')
  await button(page, 'New experiment').click()
  await page.getByLabel('Protocol').selectOption('Alomari et al. 2017')
  expect(await page.getByRole('checkbox', { name: /^phrases/ }).isChecked()).toBe(false)
  for (const method of [/^joint/, /^supervised/]) await page.getByRole('checkbox', { name: method }).uncheck()
  await page.getByLabel('Folds').fill('99')
  await button(page, 'Run').click()
  await page.getByText('99 folds need 99 groups').waitFor()
  await page.getByLabel('Folds').fill('2')
  await button(page, 'Run').click()
  await finished()
  const score = page.getByTitle('Show what failed: hungarian, execution', { exact: true })
  expect(String(await download(page, 'LaTeX'))).toContain(`Execution & $${await score.innerText()}$`)

  // Find out why one sentence failed, by the keyboard alone.
  const [, second] = parseLines(groundwork('failures', project, '--method', 'hungarian', '--json'))
  await score.press('Enter')
  const failure = page.getByRole('region', { name: 'Failure' })
  await failure.locator('canvas').waitFor()
  await page.keyboard.press('j')
  await failure.getByRole('heading', { name: second.text }).waitFor()
  await page.keyboard.press('/')
  await page.keyboard.insertText(second.id)
  await page.getByText('1 sentence', { exact: true }).waitFor()
  await failure.getByText(second.reason).waitFor()
  expect(await failure.getByRole('region', { name: 'outcome' }).innerText()).toMatch(/Put the|Pick up the/)
  expect(await accessibilityViolations(page)).toEqual([])
  await page.keyboard.press('Alt+b')
  await expect.poll(() => score.evaluate((element) => element === document.activeElement)).toBe(true)

  // Export everything, and compare it with what a script makes of the file.
  await page.keyboard.press('e')
  await page.getByLabel('Path').fill(at('from-page'))
  await page.keyboard.press('Enter')
  await page.getByText(/^Wrote every table and figure/).waitFor()
  const comparison = '--preset alomari --method hungarian,text-only --folds 2'.split(' ')
  groundwork('evaluate', at('commands.jsonl'), ...comparison, '--out', at('from-script'))
  expect(Object.keys(figuresIn(at('from-page')))).toContain('confusion-hungarian.png')
  expect(figuresIn(at('from-script'))).toEqual(figuresIn(at('from-page')))

  // The learning curve, a point of which opens its failures.
  await button(page, 'New experiment').click()
  await page.getByLabel('Protocol').selectOption('Relational vocabulary')
  await page.getByLabel('Folds').fill('3')
  await page.getByLabel('Repeats').fill('1')
  await page.getByLabel('Training sizes').fill('2')
  expect(await accessibilityViolations(page)).toEqual([])
  await button(page, 'Run').click()
  await page.getByRole('heading', { name: 'phrases' }).waitFor()
  await finished()
  const curve = '--source phrases --preset relational --folds 3 --repeats 1 --sizes 2'.split(' ')
  groundwork('evaluate', project, ...curve, '--out', at('from-script'))
  const drawn = figuresIn(at('from-script'))
  expect(Object.keys(drawn)).not.toContain('confusion-hungarian.png')
  for (const format of ['svg', 'png'])
    expect((await download(page, format.toUpperCase())).toString('base64')).toBe(
      drawn[`sizes-precision-recall.${format}`],
    )
  await page.getByLabel('Measure').selectOption('Form F1')
  await page
    .getByRole('img', { name: /^Form F1/ })
    .getByText('Form F1 (%)')
    .waitFor()
  await clickPoint(page, '.scatterlayer .point')
  await page.getByRole('heading', { name: 'What failed: ccg, form F1, training size 2' }).waitFor()
  await button(page, 'Results').click()
  await button(page, 'Repeat').click()
  await page.getByText('Every score is exactly the same.').waitFor()

  // A damaged run hides no other, and can be deleted.
  await withStore(project, (store) =>
    store.exec(`UPDATE runs SET settings = '{' WHERE settings ->> 'repeatOf' IS NOT NULL`),
  )
  await page.reload()
  await showTab(page, 'Experiments')
  await page.getByText(/an experiment's settings cannot be read/).waitFor()
  expect(await accessibilityViolations(page)).toEqual([])
  await button(page, 'Delete the run').click()
  await button(page, 'Delete').click()
  await finished()
  expect(faults).toEqual([])
})
