import { execFileSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { pathToFileURL } from 'node:url'
import { expect, it, onTestFinished } from 'vitest'
import { sampleExamples } from '../../src/core/simulator/sample.ts'
import { scratch } from '../scratch.ts'
import { button, createProject, importCorpus, launchChromium, openWorkbench, showTab } from './browser.ts'
import { GROUNDWORK } from './serve.ts'

async function download(page, name) {
  const [file] = await Promise.all([page.waitForEvent('download'), button(page, name).first().click()])
  return readFileSync(await file.path(), 'utf8')
}

it(
  'runs an experiment, shows what failed, and exports it from the pane and the command',
  { timeout: 300_000 },
  async () => {
    const { file, at } = scratch()
    const browser = await launchChromium()
    const { page, server, faults, close } = await openWorkbench(browser)
    onTestFinished(() => close().then(() => browser.close()))
    await createProject(page, 'Lab')
    await importCorpus(
      page,
      file(
        'data.jsonl',
        sampleExamples(1)
          .filter(({ moves }) => moves)
          .slice(0, 30),
      ),
    )
    await page.getByText(/^30 demonstrations/).waitFor()

    await showTab(page, 'Experiments')
    await button(page, 'New experiment').click()
    await page.getByLabel('Protocol').selectOption('Alomari et al. 2017')
    for (const method of [/^joint/, /^supervised/]) await page.getByRole('checkbox', { name: method }).uncheck()
    await page.getByLabel('Training sizes').fill('10')
    await page.getByLabel('Folds').fill('99')
    await button(page, 'Run').click()
    await page.getByText('99 folds need 99 groups').waitFor()
    await page.getByLabel('Folds').fill('2')
    await button(page, 'Run').click()
    await page.getByRole('columnheader', { name: 'text-only (many-to-one)' }).waitFor()
    await page.getByText(/^Unfinished/).waitFor({ state: 'detached' })

    const score = page.getByTitle('Show what failed: hungarian, execution', { exact: true })
    expect(await download(page, 'LaTeX')).toContain(`Execution & $${await score.innerText()}$`)
    await score.click()
    const second = await page.getByRole('list', { name: 'Failed sentences' }).locator('p[dir]').nth(1).innerText()
    await page.keyboard.press('j')
    const failure = page.getByRole('region', { name: 'Failure' })
    await failure.getByRole('heading', { name: second }).waitFor()
    expect(await failure.getByRole('region', { name: 'outcome' }).innerText()).toMatch(/Put the|Pick up the/)
    await failure.locator('canvas').waitFor()
    await button(page, 'Results').click()

    await showTab(page, 'Training size')
    await page.getByLabel('Measure').selectOption('Precision')
    expect(await download(page, 'SVG')).toContain('hungarian recall')
    expect(await download(page, 'PNG')).toMatch(/^.PNG/)
    await button(page, 'Repeat').click()
    await page.getByText('Every score is exactly the same.').waitFor()

    execFileSync(process.execPath, [GROUNDWORK, 'evaluate', `${server.projects}/Lab`, '--resume', '--out', at('out')], {
      stdio: 'pipe',
    })
    await page.goto(pathToFileURL(at('out', 'figures.html')).href)
    expect(await download(page, 'SVG')).toContain('Training sentences')
    expect(faults).toEqual([])
  },
)
