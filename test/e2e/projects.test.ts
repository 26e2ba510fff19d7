import { readFile, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import type { Browser, Page } from 'playwright-core'
import { afterAll, afterEach, beforeAll, beforeEach, expect, it } from 'vitest'
import type { Example } from '../../src/core/example.ts'
import { sampleExamples } from '../../src/core/simulator/sample.ts'
import {
  button,
  command,
  createProject,
  importCorpus,
  launchChromium,
  learn,
  openWorkbench,
  sceneLines,
  showTab,
  type Workbench,
} from './browser.ts'

let browser: Browser
let workbench: Workbench
let page: Page

beforeAll(async () => {
  browser = await launchChromium()
})
beforeEach(async () => {
  workbench = await openWorkbench(browser)
  page = workbench.page
  await createProject(page, 'Trial')
})
afterEach(async () => {
  await workbench.close()
  expect(workbench.faults).toEqual([])
})
afterAll(() => browser?.close())

const EXAMPLES = sampleExamples(2).slice(0, 60)
const jsonLines = (examples: Example[]) => examples.map((example) => `${JSON.stringify(example)}\n`).join('')
const inHome = (name: string) => join(workbench.server.home, name)

/** Gives the message that the import ends with. */
async function importText(text: string, name = 'corpus.jsonl') {
  await writeFile(inHome(name), text)
  await importCorpus(page, inHome(name))
  const message = await page.locator('.messages .notice').innerText()
  await button(page, 'Dismiss').click()
  return message
}

async function choosePath(path: string) {
  await page.getByLabel('Path', { exact: true }).fill(path)
  await page.keyboard.press('Enter')
}

it('names the file and line of a bad import, and changes nothing', async () => {
  expect(await importText(jsonLines(EXAMPLES.slice(0, 3)).slice(0, -40))).toMatch(/corpus\.jsonl.*\b3\b/)
  await page.getByText('No demonstrations yet').waitFor()
})

it('imports once, then browses and searches by keyboard', async () => {
  const many = Array.from({ length: 450 }, (_, at) => ({
    ...EXAMPLES[0],
    id: `take-${at}`,
    sentences: [{ id: `s${at}`, text: at === 321 ? 'the odd one out' : `sentence ${at}` }],
  }))
  expect(await importText(jsonLines(many))).toContain('Added 450 demonstrations')
  expect(await importText(jsonLines(many))).toContain('Added 0 demonstrations')
  await page.getByRole('listbox').press('End')
  await page.getByRole('heading', { name: /^take-449/ }).waitFor()
  expect(await page.getByRole('listbox').getByRole('option').count()).toBeLessThan(30)

  const before = await sceneLines(page)
  await page.keyboard.press('a')
  await page.getByRole('tab', { name: 'After', selected: true }).waitFor()
  const moved = (await sceneLines(page)).filter((line) => !before.includes(line))
  expect(moved).toEqual([expect.stringContaining(`(${EXAMPLES[0].moves?.[0].object})`)])

  await page.keyboard.press('/')
  await page.keyboard.type('odd one')
  await page.getByRole('heading', { name: /^take-321/ }).waitFor()
  await page.keyboard.type('zzz')
  await page.getByText('Nothing matches').waitFor()
})

it('exports, and replaces a file only when told to', async () => {
  await importText(jsonLines(EXAMPLES))
  await writeFile(inHome('kept.jsonl'), 'precious')
  await button(page, 'Export').click()
  await page.getByLabel('Path', { exact: true }).fill(inHome('kept.jsonl'))
  await page.getByLabel('is already there').waitFor()
  await page.keyboard.press('Enter')
  expect(await readFile(inHome('kept.jsonl'), 'utf8')).toBe('precious')
  await page.getByLabel('is already there').check()
  await button(page, 'Save').click()
  await page.getByText('Wrote 60 demonstrations').waitFor()
  expect((await readFile(inHome('kept.jsonl'), 'utf8')).trim().split('\n')).toHaveLength(60)
})

it('carries a model to another project in a file, and reopens a recent project', async () => {
  await importText(jsonLines(EXAMPLES))
  await learn(page, 'text-only')
  await button(page, 'Save the model to a file').click()
  await choosePath(inHome('words.json'))
  await page.getByText(/^Saved/).waitFor()
  await button(page, 'Close project').click()
  await createProject(page, 'Show')
  await button(page, 'Open a model file').click()
  await choosePath(inHome('words.json'))
  await page.getByRole('region', { name: 'Models' }).getByText('in use').waitFor()
  await button(page, 'Close project').click()
  await page.getByRole('region', { name: 'Recent projects' }).getByText('Trial', { exact: true }).click()
  await page.getByText('60 demonstrations').waitFor()
})

it('keeps markup as text in sentences, marks, words and figures', async () => {
  const markup = '<img src=x onerror=alert(1)><b>bold</b>'
  const marked = EXAMPLES.map((example) => ({
    ...example,
    scene: example.scene && {
      ...example.scene,
      objects: example.scene.objects.map((object, at) => ({
        ...object,
        features: { ...object.features, mark: markup, [markup]: [at % 2] },
      })),
    },
    sentences: [{ id: example.id, text: `${markup} constructor __proto__ ${example.sentences[0].text}` }],
  }))
  const injected = () => page.locator('main img, main b').count()
  await importText(jsonLines(marked))
  await page.getByRole('list', { name: 'Sentences' }).getByText(markup).waitFor()
  await page.locator('.scene-caption').getByText(markup).first().waitFor()
  expect(await injected()).toBe(0)
  await learn(page, 'joint')
  await showTab(page, 'Concepts')
  await page.getByRole('navigation').getByText(markup).click()
  await page
    .getByRole('img', { name: /^The points/ })
    .getByText(markup)
    .waitFor()
  await showTab(page, 'Drive')
  await command(page, `${markup} constructor`)
  await page.getByRole('list', { name: 'Words' }).getByText('constructor').waitFor()
  expect(await injected()).toBe(0)
})

it.each(['hungarian', 'supervised', 'text-only'])('shows what %s learned, and how it reads', async (method) => {
  await importText(jsonLines(EXAMPLES))
  await learn(page, method)
  await showTab(page, 'Concepts')
  for (const [view, table] of [
    ['Words', 'Lexicon'],
    ['Matrix', 'Words by meaning'],
    ['Grammar', 'Grammar rules'],
  ]) {
    await showTab(page, view)
    expect(await page.getByRole('table', { name: table }).innerText()).not.toMatch(/(colour|cluster|direction)-\d/)
    expect(await page.getByRole('table', { name: table }).getByRole('row').count()).toBeGreaterThan(3)
  }
  await showTab(page, 'Drive')
  await command(page, 'pick up the red pyramid')
  expect(await page.getByRole('list', { name: 'Words' }).innerText()).toContain('pyramid')
})

it('shows a ccg derivation, and learns a meaning that is typed in', async () => {
  const form = (colour: string, shape: string) => `(lambda $0:e (and:<t*,t> (${colour}:<e,t> $0) (${shape}:<e,t> $0)))`
  const pairs = ['red', 'blue', 'green'].flatMap((colour) =>
    ['mug', 'bowl', 'ball'].map((shape) => `${colour} ${shape}\n${form(colour, shape)}\n\n`),
  )
  await importText(pairs.join(''), 'kitchen.ccg')
  await learn(page, 'ccg')
  await showTab(page, 'Concepts')
  await page.getByLabel('Word', { exact: true }).fill('cup')
  await page.getByLabel('Meaning', { exact: true }).fill('N : (lambda $0:e (mug:<e,t> $0))')
  await button(page, 'Pin').click()
  await button(page, 'Learn again').click()
  await page.getByText(/^Learned “ccg 2”/).waitFor()
  await showTab(page, 'Drive')
  await command(page, 'blue cup')
  expect(await page.getByRole('group', { name: 'Derivation' }).innerText()).toMatch(/^blue\s+cup[^]*N/)
  expect(await page.locator('.reading .formula').innerText()).toMatch(/^(?=.*\(blue:)(?=.*\(mug:)/)
})

it('says so when the backend has gone', async () => {
  await workbench.server.stop()
  expect(await page.getByRole('alert').innerText()).toContain('connection to Groundwork was lost')
})
