import { execFileSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import type { Browser, Page } from 'playwright-core'
import { afterAll, beforeAll, expect, it, onTestFinished } from 'vitest'
import { sampleExamples } from '../../src/core/simulator/sample.ts'
import { PANES } from '../../src/renderer/panes/index.ts'
import { demonstration, parseLines, scratch } from '../scratch.ts'
import { accessibilityViolations } from './accessibility.ts'
import { button, launchChromium } from './browser.ts'
import { GROUNDWORK, startServe } from './serve.ts'

let browser: Browser
beforeAll(async () => void (browser = await launchChromium()))
afterAll(() => browser.close())

const run = (...args: string[]) =>
  execFileSync(process.execPath, [GROUNDWORK, ...args], { encoding: 'utf8', stdio: 'pipe' })
const field = (page: Page) => page.getByLabel('Sentence', { exact: true })
const sees = (page: Page, text: string | RegExp) => page.getByText(text).first().waitFor()

function makeProject(examples: unknown[]) {
  const files = scratch()
  const project = files.at('project')
  run('import', files.file('in.jsonl', examples), '--project', project)
  function exported() {
    run('export', '--project', project, '--out', files.at('out.jsonl'))
    return parseLines(readFileSync(files.at('out.jsonl'), 'utf8'))
  }
  return { ...files, project, exported }
}

async function openLabel(project: string) {
  const server = await startServe('--project', project)
  const page = await browser.newPage({ viewport: { width: 1366, height: 800 }, reducedMotion: 'reduce' })
  const faults: string[] = []
  onTestFinished(async () => {
    await page.close()
    await server.stop()
    expect(faults).toEqual([])
  })
  page.setDefaultTimeout(60_000)
  page.on('pageerror', (error) => faults.push(error.message))
  await page.goto(server.url)
  await page.getByRole('tab', { name: 'Label' }).waitFor()
  await page.keyboard.press(String(PANES.findIndex(({ name }) => name === 'Label') + 1))
  await page.locator('[aria-label=Sentence]:focus').waitFor()
  return { page, server, press: (key: string) => page.keyboard.press(key) }
}

it('labels 20 demonstrations by keyboard, undoes, and loses nothing when the backend is killed', async () => {
  const bare = Array.from({ length: 22 }, (_, at) => ({ ...demonstration(`d${at}`), sentences: [] }))
  const { project, exported } = makeProject(bare)
  const { page, server, press } = await openLabel(project)
  const texts = ['ضع المكعب الأحمر', '把红色方块放在上面', 'take 👩🏽‍🔬', '<b>bold</b>', '=1+1']
  while (texts.length < 20) texts.push(`lift block ${texts.length}`)
  for (const text of [...texts, 'a slip']) {
    await page.keyboard.insertText(text)
    await press('Enter')
  }
  await press('Alt+z')
  await sees(page, 'Undid: add “a slip”')
  await server.crash()
  await page.keyboard.insertText('too late')
  await press('Enter')
  await page.getByRole('alert').waitFor()
  await expect.poll(() => field(page).inputValue()).toBe('too late')

  const reopened = await openLabel(project)
  await sees(reopened.page, '<b>bold</b>')
  await reopened.press('Alt+b')
  await sees(reopened.page, 'a slip')
  const saved = exported().map(({ sentences }) => sentences.map(({ text }) => text))
  expect(saved).toEqual([...texts.map((text) => [text]), [], []])
})

it('pairs commands with a part of the queue that was handed over on the command line', async () => {
  const { project, at, exported } = makeProject([demonstration('a', 'lift it'), demonstration('b'), demonstration('c')])
  run('hand-over', '--project', project, '--part', '2-3', '--out', at('out.handover'))
  run('merge', at('out.handover'), '--project', at('theirs'))
  const { page, press } = await openLabel(at('theirs'))
  await press('Alt+o')
  await page.getByLabel('Commands', { exact: true }).fill('first\nsecond')
  await button(page, 'Propose').click()
  await button(page, 'Add 2 sentences').click()
  await sees(page, 'Added 2 sentences.')
  run('hand-over', '--project', at('theirs'), '--out', at('back.handover'))
  run('merge', at('back.handover'), '--project', project)
  expect(exported().map(({ sentences }) => sentences.map(({ text }) => text))).toEqual([
    ['lift it'],
    ['take the block', 'first'],
    ['take the block', 'second'],
  ])
})

it('annotates from suggestions, circles objects, and previews an import', async () => {
  const sample = sampleExamples(1).slice(0, 60)
  const plain = sample.map((example) => ({
    ...example,
    sentences: [{ id: example.id, text: example.sentences[0].text }],
  }))
  const { project, exported, file } = makeProject(plain)
  const { page, press } = await openLabel(project)
  await press('Alt+1')
  await button(page, 'Learn').click()
  await sees(page, /^Learned/)
  await page.getByRole('tab', { name: 'Label' }).click()
  await button(page, 'Annotate').click()
  await sees(page, 'suggested, not saved')
  await sees(page, /What was shown is/)
  expect(await accessibilityViolations(page)).toEqual([])
  await press('Alt+v')
  await sees(page, 'accepted suggestion')
  await page.getByLabel('Logical form', { exact: true }).fill('(mug:<e,t> a:e b:e)')
  await sees(page, /Not saved.*ill-typed/)
  await page.getByLabel(/^Tag of word 1,/).selectOption('distance')
  await press('Alt+a')
  await page.locator('[aria-label=Sentence]:focus').waitFor()

  await press('Alt+c')
  await page.getByRole('checkbox').first().check()
  expect(await accessibilityViolations(page)).toEqual([])
  await press('Alt+s')
  await press('End')
  await page.keyboard.insertText('first one')
  await press('Enter')
  await sees(page, 'Saved “Please pick up the first one”')

  await press('Alt+i')
  await button(page, 'Import sentences…').click()
  await page.getByLabel('Path').fill(file('in.csv', `scene;text\n${sample[1].id};from a sheet\nnowhere;lost\n`))
  await press('Enter')
  await sees(page, 'No demonstration is named "nowhere"')
  expect(exported()[1].sentences).toHaveLength(1)
  expect(await accessibilityViolations(page)).toEqual([])
  await button(page, 'Import 1 sentence, leaving out 1 row').click()
  await sees(page, 'Sentences added: 1.')

  // A guess is not saved unless it is ticked.
  await press('Alt+o')
  await page.getByLabel('Commands', { exact: true }).fill('zorp')
  await button(page, 'Propose').click()
  await page.getByRole('row', { name: /zorp.*unsure (Pick|Put) / }).waitFor()
  expect(await button(page, 'Add 0 sentences').isDisabled()).toBe(true)
  expect(await accessibilityViolations(page)).toEqual([])
  await page.getByLabel('All', { exact: true }).check()
  await button(page, 'Add 1 sentence').waitFor()
  await button(page, 'Cancel').click()

  // Behind the dialog, a refusal would be dimmed and out of a screen reader's reach.
  await press('Alt+w')
  await page.getByLabel('New wording').fill(' ')
  await press('Enter')
  await page
    .getByRole('dialog')
    .getByText(/write a sentence/i)
    .waitFor()

  const examples = exported()
  const [annotated] = examples[0].sentences
  expect([annotated.suggested, annotated.words[0].tag, annotated.logicalForm]).toEqual([
    ['tree'],
    'distance',
    undefined,
  ])
  expect(examples[1].sentences[1].text).toBe('from a sheet')
  expect(examples.at(-1).targets).toEqual([sample[0].scene.objects[0].id])

  const commands = file('said.txt', [2, 4, 5].map((at) => plain[at].sentences[0].text).join('\r\n'))
  const proposed = run('pair', commands, '--project', project).trim().split('\r\n').slice(1)
  expect(proposed.map((line) => line.split(',')[0])).toEqual([2, 4, 5].map((at) => sample[at].id))
  expect(run('check', '--project', project)).toContain('from a sheet')
})
