import { cpSync, existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { build, preview } from 'vite'
import { beforeAll, describe, expect, it, onTestFinished } from 'vitest'
import { launchChromium } from '../e2e/browser.ts'
import { learnAndPredict, learnAndRead, loadDependencies, visitWorkbench } from './first-steps.ts'
import { cloneInto, makeHome, ROOT, USUAL_NODE, userOf } from './user.ts'

const NODES = [...new Set([USUAL_NODE, process.execPath])]
const home = makeHome()
const clone = userOf(home).in('clone')
let tarball: string

beforeAll(async () => {
  await cloneInto(clone)
  await clone.run('npm', 'pack')
  tarball = clone.at(readdirSync(clone.at()).find((name) => name.endsWith('.tgz')))
})

describe('a fresh clone', () => {
  it('packs only what runs', async () => {
    const files = (await clone.run('tar', '--list', '--file', tarball)).trim().split('\n')
    expect(files.filter((file) => !file.startsWith('package/out/')).sort()).toEqual(
      ['LICENSE', 'README.md', 'bin/groundwork.js', 'bin/launcher.js', 'package.json'].map((name) => `package/${name}`),
    )
    expect(statSync(tarball).size).toBeLessThan(6e6)
  })

  it('starts as the README says, where there is no display', async () => {
    await clone.run('npm', 'install')
    await clone.serve(visitWorkbench, 'env', 'DISPLAY=', 'WAYLAND_DISPLAY=', 'npm', 'start', '--silent')
    const { version } = JSON.parse(readFileSync(clone.at('package.json'), 'utf8'))
    expect(await clone.run('npx', 'groundwork', '--version')).toBe(`${version}\n`)
  })
})

describe.each(NODES)('the tarball, under %s', (node) => {
  const lab = userOf(home, node).in(`lab ${NODES.indexOf(node)}`)
  beforeAll(() => lab.run('npm', 'install', tarball))

  it('learns, predicts and serves', async () => {
    await learnAndPredict(lab, 'npx', 'groundwork')
    await lab.serve(visitWorkbench, 'npx', 'groundwork', 'serve')
    expect(existsSync(lab.at('node_modules/groundwork/.node'))).toBe(false)
  })

  it('has every package that it may load', () => loadDependencies(lab, lab.at('node_modules/groundwork')))
})

it('installs globally', async () => {
  const anywhere = userOf(home).in('anywhere')
  await anywhere.run('npm', 'install', '--global', '--prefix', join(home, 'global'), tarball)
  await anywhere.serve(visitWorkbench, join(home, 'global/bin/groundwork'), 'serve')
})

describe('the library', () => {
  // The commands above ran here.
  const lab = userOf(home, process.execPath).in('lab 0')
  beforeAll(() => cpSync(join(ROOT, 'examples/first-model.ts'), lab.at('first-model.mts')))

  it('runs the example, which writes the same model as the command', async () => {
    const output = await lab.run('node', '--experimental-strip-types', 'first-model.mts')
    expect(output).toMatch(/^Carried out (9\d|100)\.\d% of new commands\.\n.* -> \[\{"object":/)
    expect(readFileSync(lab.at('model.json')).equals(readFileSync(lab.at('learned.json')))).toBe(true)
  })

  it('has types that hold in a strict program with no other types installed', async () => {
    const misuse = `
      import { learn } from 'groundwork/core'
      import { readExamples } from 'groundwork/formats'
      // @ts-expect-error
      await learn(await readExamples('a'), { method: 'magic' })
      // @ts-expect-error
      ;(await learn([])).read('take it').moves?.[0].objekt`
    writeFileSync(lab.at('misuse.mts'), misuse)
    const options = ['--noEmit', '--strict', '--module', 'nodenext', '--target', 'es2022', '--skipLibCheck', 'false']
    expect(await lab.run(join(ROOT, 'node_modules/.bin/tsc'), ...options, 'first-model.mts', 'misuse.mts')).toBe('')
  })

  it('learns in a browser', async () => {
    const script = `
      import { evaluate, learn, sampleExamples } from 'groundwork/core'
      const examples = sampleExamples(1).slice(0, 100)
      learn(examples).then((model) => (document.body.textContent = evaluate(model, examples).execution))`
    writeFileSync(lab.at('index.html'), `<script type="module">${script}</script>`)
    const config = {
      root: lab.at(),
      configFile: false,
      logLevel: 'error',
      preview: { host: '127.0.0.1', port: 0 },
    } as const
    await build(config)
    const server = await preview(config)
    onTestFinished(() => server.close())
    await using browser = await launchChromium()
    const page = await browser.newPage()
    await page.goto(server.resolvedUrls.local[0], { timeout: 0 })
    expect(Number(await page.getByText(/^\d/).innerText({ timeout: 110_000 }))).toBeGreaterThan(80)
  })
})

// electron-builder checks the whole configuration against its schema, for every system, before it packs for this one.
describe.runIf(process.platform === 'linux')('the desktop app, packed round a stand-in for Electron', () => {
  const packed = clone.at('dist', process.arch === 'x64' ? 'linux-unpacked' : `linux-${process.arch}-unpacked`)
  const app = join(packed, 'resources/app')

  beforeAll(async () => {
    const electron = userOf(home).in('electron')
    // The mark by which the fuses are found, the version of their layout, their number, and their states.
    writeFileSync(electron.at('electron'), 'dL7pKGdnNz796PbbjQWNKmHXBZaB9tsX\x01\x0810110001')
    await clone.run('npm', 'run', 'installers', '--', '--dir', `--config.electronDist=${electron.at()}`)
  })

  it("holds the app, and only this system's binaries", () => {
    expect(readdirSync(app)).toEqual(['LICENSE', 'node_modules', 'out', 'package.json', 'resources'])
    expect(readdirSync(join(app, 'out'))).toEqual(['main', 'preload', 'renderer'])
    expect(readdirSync(join(app, 'node_modules/better-sqlite3/prebuilds'))).toEqual([`linux-${process.arch}.node`])
  })

  it('can fork Node for ROS 2, but takes no options for Node', () => {
    // In order: run as Node, encrypt cookies, NODE_OPTIONS, --inspect, and four that stay as they are.
    expect(readFileSync(join(packed, 'groundwork'), 'utf8').slice(-8)).toBe('10000001')
  })

  it("runs its backend and page under Node, away from the clone's packages", async () => {
    const elsewhere = userOf(home).in('elsewhere')
    cpSync(app, elsewhere.at('app'), { recursive: true })
    await loadDependencies(elsewhere, elsewhere.at('app'))
    await elsewhere.serve((url) => visitWorkbench(url, learnAndRead), process.execPath, 'app/out/main/cli.js', 'serve')
  })
})
