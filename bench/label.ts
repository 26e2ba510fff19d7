// The Label pane on a project of 10,000 demonstrations and 100,000 sentences. Times are medians.
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { sampleExamples } from '../src/core/simulator/sample.ts'
import { withStore } from '../src/main/store/database.ts'
import { getLabelled } from '../src/main/store/labels.ts'
import { listQueue, QUEUE_FILTERS } from '../src/main/store/queue.ts'
import { importCorpora } from '../src/main/transfer.ts'
import { launchChromium } from '../test/e2e/browser.ts'
import { startServe } from '../test/e2e/serve.ts'

const ROUNDS = 9
const sample = sampleExamples(1)
const texts = sample.flatMap(({ sentences }) => sentences.map(({ text }) => text))
const examples = Array.from({ length: 10_000 }, (_, at) => ({
  ...sample[at % sample.length],
  id: `demonstration-${at}`,
  sentences: Array.from({ length: 10 }, (_, nth) => ({
    id: `${at}-${nth}`,
    text: texts[(10 * at + nth) % texts.length],
    writtenBy: `labeller ${nth}`,
  })),
}))

async function time(name: string, rounds: number, work: (round: number) => Promise<unknown>): Promise<void> {
  const times: number[] = []
  for (let round = 0; round < rounds; round++) {
    const start = performance.now()
    await work(round)
    times.push(performance.now() - start)
  }
  console.log(`${name}: ${times.sort((a, b) => a - b)[rounds >> 1].toFixed(0)} ms`)
}

const project = mkdtempSync(join(tmpdir(), 'groundwork-'))
await time('Import', 1, () => importCorpora(project, [{ name: 'large', kind: 'import', examples }], () => {}))

await withStore(project, async (store) => {
  const ids = listQueue(store, {})
  const query = { author: 'labeller 1', wanted: 11 }
  for (const filter of QUEUE_FILTERS)
    await time(`Store: ${filter}`, ROUNDS, async () => listQueue(store, { ...query, filter }))
  await time('Store: a search that finds nothing', ROUNDS, async () => listQueue(store, { search: 'the zebra' }))
  await time('Store: next item', ROUNDS, async (round) => getLabelled(store, { id: ids[round] }))
})

const [browser, server] = [await launchChromium(), await startServe('--project', project)]
try {
  // Without a graphics card, drawing the moving arm would take all of the processor.
  const page = await browser.newPage({ reducedMotion: 'reduce' })
  const shows = (selector: string, text: string): Promise<unknown> =>
    page.waitForFunction(([where, what]) => document.querySelector(where)?.textContent === what, [selector, text], {
      polling: 5,
    })
  const showsItem = (at: number): Promise<unknown> => shows('.writing h2', `demonstration-${at}`)
  await time('Page: load', 1, () => page.goto(server.url).then(() => page.getByText('100,000 sentences').waitFor()))
  await time('Page: open Label', 1, () =>
    page
      .getByRole('tab', { name: 'Label' })
      .click()
      .then(() => showsItem(0)),
  )
  await time('Page: save and go on', ROUNDS, async (round) => {
    await page.keyboard.insertText('lift it')
    await page.keyboard.press('Enter')
    await showsItem(round + 1)
  })
  await page.getByLabel('Search the queue').focus()
  await time('Page: search', ROUNDS, async (round) => {
    await page.keyboard.press('Control+a')
    await page.keyboard.insertText(`demonstration-${9000 + round}`)
    await showsItem(9000 + round)
  })
} finally {
  await browser.close()
  await server.stop()
  rmSync(project, { recursive: true })
}
