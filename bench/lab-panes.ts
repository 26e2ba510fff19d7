// Label and Record in Chromium, on large projects: each step's time, and the processor time of the page and the server.
import { linkSync, mkdirSync } from 'node:fs'
import type { Page } from 'playwright-core'
import { SimulatedCamera } from '../src/core/simulator/camera/camera.ts'
import { showcaseScene } from '../src/core/simulator/sample.ts'
import { interpret } from '../src/core/vision/tracking/cuts.ts'
import type { ProcessedTake, Track } from '../src/core/vision/tracking/take.ts'
import { takePath, takesFolder } from '../src/main/capture/take/files.ts'
import { TakeReader } from '../src/main/capture/take/reader.ts'
import { sealTake } from '../src/main/capture/take/seal.ts'
import { TakeWriter } from '../src/main/capture/take/writer.ts'
import { withStore, write } from '../src/main/store/database.ts'
import { addTake, saveProcessed } from '../src/main/store/takes.ts'
import { launchChromium } from '../test/e2e/browser.ts'
import { copyOf, FRAME_RATE, labProject, output } from './features/inputs.ts'
import { withServer } from './features/measure.ts'

const ROUNDS = 10
const SECONDS_A_MOVE = 5
const scene = showcaseScene()

type Step = (name: string, rounds: number, work: (round: number) => Promise<unknown>) => Promise<void>

async function visit(project: string, steps: (page: Page, step: Step) => Promise<void>): Promise<void> {
  const browser = await launchChromium()
  const chromium = await browser.newBrowserCDPSession()
  await withServer(project, async ({ url, usage }) => {
    async function used(): Promise<number[]> {
      const { processInfo } = await chromium.send('SystemInfo.getProcessInfo')
      const of = (kind: string): number =>
        processInfo.reduce((sum, each) => sum + (each.type === kind ? each.cpuTime : 0), 0)
      return [performance.now() / 1000, of('renderer'), (await usage()).processorSeconds, of('GPU')]
    }
    // Without a graphics card, drawing the moving arm would take all of the processor.
    const page = await browser.newPage({ baseURL: url, reducedMotion: 'reduce' })
    page.setDefaultTimeout(120_000)
    await steps(page, async (name, rounds, work) => {
      const before = await used()
      for (let round = 0; round < rounds; round++) await work(round)
      const spent = (await used()).map((after, at) => ((1000 * (after - before[at])) / rounds).toFixed(0))
      console.log(
        `  ${name}: ${spent[0]} ms; processor: page ${spent[1]}, server ${spent[2]}, software graphics ${spent[3]}`,
      )
    })
  }).finally(() => browser.close())
}

/** Looks at each change of the page, where Playwright's own waiting would add up to a poll. */
const shows = (page: Page, selector: string, text = ''): Promise<void> =>
  page.evaluate(
    ([where, what]) =>
      new Promise<void>((resolve, reject) => {
        setTimeout(() => reject(new Error(`${where} never showed “${what}”`)), 60_000)
        const check = (): void => {
          if (!document.querySelector(where)?.textContent?.endsWith(what)) return
          watcher.disconnect()
          resolve()
        }
        const watcher = new MutationObserver(check)
        watcher.observe(document, { subtree: true, childList: true, characterData: true })
        check()
      }),
    [selector, text],
  )

async function openPane(page: Page, step: Step, name: string, selector: string): Promise<void> {
  await step('load the page', 1, () => page.goto('.').then(() => shows(page, '[role=option] p')))
  await page.locator('canvas').waitFor()
  await page.waitForLoadState('networkidle')
  const tab = page.getByRole('tab', { name, exact: true })
  await step(`open ${name}`, 1, () => tab.dispatchEvent('click').then(() => shows(page, selector)))
}

/** The objects stand in a row, and are slid there and back in turn. */
function tracked(camera: SimulatedCamera, moves: number): ProcessedTake {
  const end = moves * SECONDS_A_MOVE
  const objects = scene.objects.map((object, index) => {
    const [x, y, z] = [0.1, 0.05 * index, object.size[2] / 2]
    const track: Track = [{ time: 0, position: [x, y, z], yaw: 0 }]
    for (let move = index, away = true; move < moves; move += scene.objects.length, away = !away) {
      for (let frame = 0; frame <= FRAME_RATE; frame++) {
        const share = frame / FRAME_RATE
        track.push({
          time: move * SECONDS_A_MOVE + 2 + share,
          position: [x + 0.1 * (away ? share : 1 - share), y, z],
          yaw: 0,
        })
      }
    }
    return { ...object, track: [...track, { ...track.at(-1)!, time: end }] }
  })
  return interpret({ start: 0, end, table: camera.table, objects })
}

/** Its takes share one file of small frames, since it is their number that is being timed. */
async function projectOfTakes(takes: number, moves: number): Promise<string> {
  const [project, file] = [output('project'), output('take.mcap')]
  const camera = new SimulatedCamera(scene.table, { size: [64, 52] })
  const [frame, seconds] = [camera.render(scene), moves * SECONDS_A_MOVE]
  const about = { kind: 'take', source: 'bench', createdAt: new Date().toISOString() } as const
  const writer = await TakeWriter.create(file, about)
  for (let at = 1; at <= seconds * FRAME_RATE; at++) await writer.add({ ...frame, time: at / FRAME_RATE })
  await writer.close(() => null)
  sealTake(new TakeReader(file))
  mkdirSync(takesFolder(project), { recursive: true })
  const [seen, began] = [tracked(camera, moves), process.cpuUsage()]
  await withStore(
    project,
    (store) =>
      write(store, () => {
        for (let at = 0; at < takes; at++) {
          linkSync(file, takePath(project, `t${at}`))
          addTake(store, `t${at}`, about, { flow: writer.meter.flow, freeBytes: null, loss: null }, 0, seconds)
          saveProcessed(store, `t${at}`, seen)
        }
      }),
    { create: true },
  )
  console.log(`  store a processed take: processor ${(process.cpuUsage(began).user / 1000 / takes).toFixed(1)} ms`)
  return project
}

const SCENARIOS: Record<string, () => Promise<void>> = {
  async label() {
    console.log('10,000 demonstrations with 100,000 sentences')
    await visit(copyOf(await labProject(10_000)), async (page, step) => {
      const showsItem = (at: number): Promise<void> => shows(page, '.writing h2', `demonstration-${at}`)
      await openPane(page, step, 'Label', '.writing h2')
      await step('save and go on', ROUNDS, async (round) => {
        await page.keyboard.insertText('lift it')
        await page.keyboard.press('Enter')
        await showsItem(round + 1)
      })
      await page.getByLabel('Search the queue').focus()
      await step('search', ROUNDS, async (round) => {
        await page.keyboard.press('Control+a')
        await page.keyboard.insertText(`demonstration-${9000 + round}`)
        await showsItem(9000 + round)
      })
    })
  },

  async takes() {
    console.log('2,000 takes')
    await visit(await projectOfTakes(2000, 1), async (page, step) => {
      await openPane(page, step, 'Record', '.takes li')
      await step('next take', ROUNDS, async (round) => {
        await page.keyboard.press('j')
        await shows(page, '.take-title h2', `take-${2000 - round}`)
      })
      await step('discard or restore', ROUNDS, async (round) => {
        await page.keyboard.press('d')
        await shows(page, '.studio > header', round % 2 ? 'DiscardD' : 'RestoreD')
      })
    })
  },

  async long() {
    console.log('A take of 5 minutes, with 60 moves')
    await visit(await projectOfTakes(1, 60), async (page, step) => {
      await openPane(page, step, 'Record', '.takes li')
      await step('show the take', 1, () =>
        page
          .locator('.takes li')
          .dispatchEvent('click')
          .then(() => shows(page, '.studio .footage img')),
      )
      const playhead = page.getByRole('slider', { name: 'Time' })
      await step('seek from end to end', ROUNDS, async (round) => {
        await playhead.press(round % 2 ? 'Home' : 'End')
        await shows(page, '.take-clock', round % 2 ? '0:00.0' : '5:00.0')
      })
      await page.keyboard.press('p')
      await step('play for a second', ROUNDS, () => page.waitForTimeout(1000))
      await page.keyboard.press('p')
      await step('remove a cut', 1, async () => {
        await page.getByRole('slider', { name: 'Cut 2', exact: true }).press('Delete')
        await shows(page, '.takes li', '59 demonstrations')
      })
      await page.keyboard.press('6')
      await shows(page, '.desk .footage img')
      await step('next clip in Label', ROUNDS, async (round) => {
        await page.keyboard.press('ArrowDown')
        await shows(page, '.desk footer [title]', `${round + 2} of 59`)
        await shows(page, '.desk .footage img')
      })
    })
  },
}

const names = process.argv.slice(2)
for (const name of names.length > 0 ? names : Object.keys(SCENARIOS)) await SCENARIOS[name]()
