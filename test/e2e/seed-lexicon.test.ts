import { expect, it, onTestFinished } from 'vitest'
import { scratch } from '../scratch.ts'
import { button, createProject, importCorpus, launchChromium, openWorkbench, showTab } from './browser.ts'

const noun = (name) => `(lambda $0:e (${name}:<e,t> $0))`

it('learns ccg from a seed lexicon in Concepts, and keeps it when learning again', async () => {
  const { file } = scratch()
  const browser = await launchChromium()
  const { page, faults, close } = await openWorkbench(browser)
  onTestFinished(() => close().then(() => browser.close()))
  const entries = (word) => page.getByRole('rowheader', { name: word, exact: true })

  await createProject(page, 'Dishes')
  await importCorpus(page, file('dishes.ccg', ['mug', 'bowl'].map((name) => `${name}\n${noun(name)}\n`).join('\n')))
  await button(page, 'Dismiss').click()
  await showTab(page, 'Concepts')
  await button(page, 'Seed lexicon').click()
  await button(page, 'Add lexicon').click()
  await page.getByLabel('Path').fill(file('own.lex', `cup :- N : ${noun('mug')}`))
  await page.keyboard.press('Enter')
  await page.getByRole('list', { name: 'Files' }).getByText('own.lex').waitFor()
  await page.getByRole('dialog').getByRole('button', { name: 'Learn' }).click()
  await entries('cup').first().waitFor()

  file('own.lex', 'changed since')
  await page.getByLabel('Word', { exact: true }).fill('dish')
  await page.getByLabel('Meaning', { exact: true }).fill(`N : ${noun('bowl')}`)
  await button(page, 'Pin').click()
  await button(page, 'Learn again').click()
  await entries('dish').first().waitFor()
  expect(await entries('cup').count()).toBeGreaterThan(0)
  expect(faults).toEqual([])
}, 300_000)
