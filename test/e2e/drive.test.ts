import { spawnSync } from 'node:child_process'
import { expect, it, onTestFinished } from 'vitest'
import { sampleExamples, showcaseScene } from '../../src/core/simulator/sample.ts'
import { directApi } from '../../src/main/api/direct.ts'
import { Backend } from '../../src/main/backend.ts'
import { scratch } from '../scratch.ts'
import { button, command, launchChromium, learn, openWorkbench, showTab } from './browser.ts'
import { GROUNDWORK } from './serve.ts'

it('gives the same loop in a terminal, and takes no piped yes for a real arm', { timeout: 240_000 }, async () => {
  const files = scratch()
  const backend = new Backend({ projectsFolder: files.folder })
  onTestFinished(() => backend.shutDown())
  const api = directApi(backend)
  const { path } = await api.projects.create({ name: 'lab' })
  const opening = { id: 'opening', scene: showcaseScene(), sentences: [] }
  await api.demonstrations.import({ paths: [files.file('sample.jsonl', [opening, ...sampleExamples(1)])] })
  await api.models.learn({ method: 'joint' })
  const ball = (await api.drive.state()).scene.objects.find(({ features }) => features.shape === 'ball').id
  const drive = (lines: string[], ...options: string[]) =>
    spawnSync(process.execPath, [GROUNDWORK, 'drive', path, ...options], {
      input: lines.join('\n'),
      encoding: 'utf8',
      env: { ...process.env, GROUNDWORK_HOME: files.folder },
    })

  const { status, stdout, stderr } = drive([
    'put the red pyramid on the blue block nearest the left edge',
    ':scene',
    'put the green pyramid on the blue block',
    'b',
    'pick up the zorp block',
    'n',
    `:no ${ball}`,
  ])
  expect(status, stderr).toBe(0)
  expect(stdout).toMatch(/^Done\. Put the red prism[^]*^red prism \(\w+\) on the blue cube/m)
  expect(stdout).toMatch(/^ {2}B {2}(Put the green prism .*)$[^]*^Done\. \1$/m)
  expect(stdout).toMatch(/I do not know the word “zorp”[^]*^Not done\.\nLearned “joint 1 \+1”/m)
  expect(drive(['a'], '--ros2')).toMatchObject({ status: 1, stderr: expect.stringContaining('needs a person') })
})

it('teaches a word on the spot before an audience, by keys as macOS sends them', { timeout: 240_000 }, async () => {
  const browser = await launchChromium()
  const { page, faults, close } = await openWorkbench(browser)
  onTestFinished(() => close().then(() => browser.close()))
  const option = (key: string, code: string) => page.dispatchEvent('body', 'keydown', { key, code, altKey: true })
  await button(page, /^Open the sample/).click()
  await learn(page, 'joint')
  await showTab(page, 'Drive')
  await page.getByRole('list', { name: 'Example commands' }).getByRole('button').nth(7).waitFor()
  await option('√', 'KeyV')
  await page.locator('.audience').getByRole('button', { name: 'Stop' }).waitFor()

  await command(page, 'pick up the amarillo ball')
  await page.getByText('unknown word').waitFor()
  await option('¬', 'KeyL')
  await button(page, /^yellow ball/).click()
  await button(page, 'Learn this').click()
  await page
    .getByRole('list', { name: 'Words' })
    .getByText(/^amarillo/)
    .waitFor()
  expect(await page.getByText('unknown word').count()).toBe(0)
  expect(await page.getByRole('tabpanel', { name: 'Reading' }).innerText()).toContain('Pick up the yellow ball')
  expect(await page.getByLabel('Model in use').innerText()).toContain('joint 1 +1')
  expect(faults).toEqual([])
})
