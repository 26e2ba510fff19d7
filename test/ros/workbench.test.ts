import { McapIndexedReader, TempBuffer } from '@mcap/core'
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdtemp, readFile, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import type { Page } from 'playwright-core'
import { afterAll, beforeAll, expect, it, onTestFinished } from 'vitest'
import { WebSocket } from 'ws'
import { ATTEND_MS } from '../../src/core/robot/pace.ts'
import { seededRandom, shuffled } from '../../src/core/random.ts'
import { toCamera, toTable } from '../../src/core/vision/table-frame.ts'
import { gapBetween } from '../../src/core/vision/vectors.ts'
import { directApi } from '../../src/main/api/direct.ts'
import type { Api } from '../../src/main/api/index.ts'
import { Backend } from '../../src/main/backend.ts'
import { takePath } from '../../src/main/capture/take/files.ts'
import { CHANNELS } from '../../src/main/capture/take/layout.ts'
import { accessibilityViolations } from '../e2e/accessibility.ts'
import { button, command, launchChromium, showTab } from '../e2e/browser.ts'
import { startServe } from '../e2e/serve.ts'
import { jsonLines } from '../scratch.ts'
import { BLOCKS, camera, CORNERS, RED_ON_BLUE, startBaxter, type Baxter } from './baxter.ts'
import { filmTable } from './film.ts'
import { kill, startRoscore, type Roscore } from './roscore.ts'

const CLI = join(import.meta.dirname, '../../src/cli/index.ts')
const COMMAND = { text: 'put the red block on the blue block' }

/** Demonstrations as a camera gives them, with no names of shapes. */
function lessons() {
  const random = seededRandom(1)
  const colours = { red: [220, 45, 40], blue: [40, 85, 220], green: [50, 175, 70], yellow: [240, 210, 45] }
  return Array.from({ length: 60 }, (_, index) => {
    const rows = shuffled(random, [0.05, 0.15, 0.25, 0.35])
    const objects = Object.entries(colours).map(([id, rgb], row) => ({
      id,
      position: [0.05 + 0.3 * random(), rows[row], 0.025],
      size: [0.05, 0.05, 0.05],
      rgb: rgb.map((level) => level + 8 * (random() - 0.5)),
    }))
    const [moved, below] = shuffled(random, objects)
    const [text, move] =
      index % 3 === 0
        ? [`pick up the ${moved.id} block`, { held: true }]
        : [`put the ${moved.id} block on the ${below.id} block`, { to: below.position.with(2, 0.075) }]
    const scene = { table: [0.4, 0.4], objects }
    return { id: `e${index}`, scene, moves: [{ object: moved.id, ...move }], sentences: [{ id: `s${index}`, text }] }
  })
}

let roscore: Roscore
let baxter: Baxter
let backend: Backend
let api: Api
let project: string
let stopFilming

beforeAll(async () => {
  roscore = await startRoscore()
  const projectsFolder = await mkdtemp(join(roscore.home, 'projects-'))
  api = directApi((backend = new Backend({ projectsFolder })))
  project = (await api.projects.create({ name: 'lab' })).path
  const path = join(projectsFolder, 'sample.jsonl')
  await writeFile(path, jsonLines(lessons()))
  await api.demonstrations.import({ paths: [path] })
  await api.models.learn({ method: 'joint' })
  baxter = await startBaxter(roscore)
  await baxter.tidy()
  stopFilming = await filmTable(roscore.uri, baxter)
})
afterAll(async () => {
  await backend.shutDown()
  await stopFilming()
  await roscore.stop()
})

const connect = () => api.robot.connect({ address: { ros: 1, master: roscore.uri }, limb: 'left' })

it('calibrates by touch, and keeps the calibration with the project', async () => {
  expect([await api.robot.status(), (await api.drive.state()).isReal]).toEqual([null, false])
  await connect()
  await expect(api.drive.read(COMMAND)).rejects.toThrow(/not calibrated/)
  await api.capture.connect({ kind: 'ros', master: roscore.uri })
  const table = await api.robot.findTable()
  const touches = []
  for (const corner of CORNERS) {
    await baxter.set({ guide: [...corner, 0] })
    await baxter.settled()
    touches.push({
      seen: toTable(table, toCamera(camera.table, [...corner, 0])).slice(0, 2),
      felt: await api.robot.touch(),
    })
  }
  await api.robot.calibrate({ table, touches })
  await api.robot.disconnect()
  await connect()
  expect((await api.robot.status()).calibrationError).toBeCloseTo(0, 2)
})

it("never takes the simulator's camera for the real table", async () => {
  await api.capture.connect({ kind: 'simulator' })
  await expect(api.drive.read(COMMAND)).rejects.toThrow(/needs a real camera/)
  await api.capture.connect({ kind: 'ros', master: roscore.uri })
})

it('ends a typed and confirmed command with the right object in the right place', async () => {
  await baxter.tidy()
  await baxter.settled()
  await api.robot.enable({ speed: 0.15 })
  const { id: preview } = await api.drive.read(COMMAND)
  await expect(api.drive.carryOut({ preview })).rejects.toThrow(/confirm/)
  expect(await baxter.set()).toMatchObject({ commands: 0 })
  const heartbeat = setInterval(() => api.drive.attend({ preview }), ATTEND_MS)
  const motion = api.drive.carryOut({ preview, confirmed: true }).finally(() => clearInterval(heartbeat))
  expect(await motion).toEqual({ outcome: 'done' })
  expect(gapBetween((await baxter.set()).objects[0].position, RED_ON_BLUE[0].to)).toBeLessThan(0.01)
})

it('stores an arm that is guided by hand in the take', async () => {
  await api.capture.toggle()
  await baxter.set({ cuff: true, guide: [0.1, 0.3, 0.1] })
  await baxter.settled()
  await baxter.settled()
  await api.capture.toggle()
  await expect.poll(async () => (await api.takes.list()).length, { timeout: 30_000 }).toBe(1)
  const [{ id }] = await api.takes.list()
  const take = await readFile(takePath(project, id))
  const reader = await McapIndexedReader.Initialize({ readable: new TempBuffer(take) })
  const stored = [...reader.channelsById.values()].filter(
    (channel) => reader.statistics.channelMessageCounts.get(channel.id) > 1,
  )
  const parts = ['joints', 'endpoint', 'fingers', 'gripper', 'depth'].map((part) => CHANNELS[part].topic)
  expect(stored.map(({ topic }) => topic)).toEqual(expect.arrayContaining(parts))
  // The robot's clock is 1000 s ahead.
  expect(Number(reader.statistics.messageEndTime - reader.statistics.messageStartTime) / 1e9).toBeLessThan(100)
})

const expectUnderWay = () =>
  expect.poll(async () => (await baxter.set()).travel, { timeout: 30_000 }).toBeGreaterThan(0.005)

async function expectAtRest() {
  await baxter.settled()
  await baxter.set({ measure: true })
  expect(await baxter.settled()).toMatchObject({ commands: 0, travel: 0 })
}

it('stops when its project is closed, and forgets what was confirmed', async () => {
  await baxter.tidy({ enabled: true })
  await baxter.settled()
  await api.robot.enable({})
  const { id: preview } = await api.drive.read(COMMAND)
  const heartbeat = setInterval(() => api.drive.attend({ preview }), ATTEND_MS)
  onTestFinished(() => clearInterval(heartbeat))
  const motion = api.drive.carryOut({ preview, confirmed: true })
  await expectUnderWay()
  await api.projects.close()
  expect(await motion).toEqual({ outcome: 'stopped' })
  await expectAtRest()
  await api.projects.open({ path: project })
  await connect()
  await expect(api.drive.carryOut({ preview, confirmed: true })).rejects.toThrow(/scene has changed/)
})

/** A busy machine can hang a page for a second, on which the arm rightly stops. While `isOn`, this attends for it. */
async function standInFor(page: Page, url: string) {
  const socket = new WebSocket(new URL('api', url), { origin: new URL(url).origin })
  await once(socket, 'open')
  const standIn = { isOn: false, preview: '' }
  page.on('websocket', (link) =>
    link.on('framereceived', ({ payload }) => {
      const { id, reading } = JSON.parse(String(payload)).r?.result ?? {}
      if (reading) standIn.preview = id
    }),
  )
  const call = () =>
    JSON.stringify({ t: 'q', i: 'attend', m: 'call', a: ['drive', 'attend', { preview: standIn.preview }] })
  const heartbeat = setInterval(() => standIn.isOn && socket.send(call()), ATTEND_MS)
  onTestFinished(() => (clearInterval(heartbeat), socket.terminate()))
  return standIn
}

it('is driven from the built page, and stopped from any view of it', { timeout: 300_000 }, async () => {
  await api.projects.close()
  const server = await startServe('--project', project)
  const browser = await launchChromium()
  onTestFinished(() => browser.close().then(server.stop))
  const page = await browser.newPage({ viewport: { width: 1100, height: 700 } })
  page.setDefaultTimeout(60_000)
  const standIn = await standInFor(page, server.url)
  // Drawing in software would starve the robot's threads.
  await page.addInitScript(() => (WebGL2RenderingContext.prototype.drawElements = () => {}))
  await baxter.tidy()
  const link = page.waitForEvent('websocket')
  await page.goto(server.url)
  await showTab(page, 'Record')
  await button(page, 'ROS topics').click()
  await page.getByLabel('ROS master').fill(roscore.uri)
  await button(page, 'Connect').click()
  await showTab(page, 'Drive')
  await showTab(page, 'Robot')
  await page.getByLabel('ROS master').fill(roscore.uri)
  await button(page, 'Connect').click()
  await button(page, 'Enable').click()
  await page.getByText('Ready. It moves when').waitFor()
  expect(await accessibilityViolations(page)).toEqual([])
  await button(page, 'Calibrate camera').click()
  await button(page, 'Find the table').click()
  await page.getByRole('application', { name: /^The point to touch/ }).waitFor()
  expect(await accessibilityViolations(page)).toEqual([])
  await button(page, 'Cancel').click()

  const verdict = (text) => page.getByRole('tabpanel', { name: 'Reading' }).getByText(text).waitFor()
  async function confirm() {
    await baxter.tidy({ enabled: true })
    await baxter.settled()
    await command(page, COMMAND.text)
    await verdict('Choosing moves the real arm')
    expect(await baxter.settled()).toMatchObject({ commands: 0 })
    standIn.isOn = true
    const attended = (await link).waitForEvent('framesent', ({ payload }) => payload.includes('"attend"'))
    await page.keyboard.press('Alt+A')
    await Promise.all([attended, expectUnderWay()])
  }
  async function expectEnded(text) {
    await verdict(text)
    await expectAtRest()
  }

  await confirm()
  await page.keyboard.press('Alt+1')
  await page.keyboard.press('Escape')
  await showTab(page, 'Drive')
  await expectEnded('Stopped.')

  await confirm()
  await button(page, 'Keys').dispatchEvent('click')
  await page.getByRole('dialog').getByRole('button', { name: 'Stop' }).click()
  await button(page, 'Close').click()
  await expectEnded('Stopped.')

  await confirm()
  await page.getByLabel('Model in use').focus()
  standIn.isOn = false
  await page.getByText('lost the keyboard').waitFor()
  await expectEnded('The move failed.')

  await confirm()
  await page.evaluate(() => Object.defineProperty(document, 'hidden', { value: true, configurable: true }))
  standIn.isOn = false
  await page.getByText('closed, hidden or hung').waitFor()
  await expectEnded('The move failed.')
  await page.evaluate(() => delete document.hidden)

  await confirm()
  standIn.isOn = false
  await page.close()
  await baxter.settled()
  await baxter.settled()
  await expectAtRest()
  expect((await baxter.set()).objects[0].position).toEqual(BLOCKS[0].position.map((at) => expect.closeTo(at, 2)))
})

it('is driven from a terminal, which takes no answer typed ahead', { timeout: 300_000 }, async () => {
  await api.projects.close()
  await baxter.tidy()
  const drive = [process.execPath, CLI, 'drive', project, '--robot', roscore.uri, '--camera', roscore.uri]
  const terminal = spawn('/usr/bin/python3', ['-c', 'import pty, sys; pty.spawn(sys.argv[1:])', ...drive], {
    detached: true,
    env: { ...process.env, GROUNDWORK_HOME: roscore.home },
  })
  onTestFinished(() => kill(terminal))
  let screen = ''
  terminal.stdout.on('data', (text) => (screen += text))
  async function type(keys: string, answer: string) {
    screen = ''
    terminal.stdin.write(keys)
    await expect.poll(() => screen, { timeout: 60_000 }).toMatch(new RegExp(`${answer}[^]*> `))
  }

  await type('', 'not enabled')
  await type(':enable\r', 'red')
  await type(`${COMMAND.text}\ra\r`, 'Not done')
  await type(`${COMMAND.text}\r`, 'to move the real arm')
  expect(await baxter.settled()).toMatchObject({ commands: 0 })
  terminal.stdin.write('a\r')
  await expectUnderWay()
  await type('\x1b', 'Stopped')
  await expectAtRest()
  terminal.stdin.write('\x03')
  await once(terminal, 'exit')
})
