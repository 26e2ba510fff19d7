// Every feature, with the usual size of its input and each way of reaching it.
import { readFileSync } from 'node:fs'
import { setTimeout } from 'node:timers/promises'
import type { Page } from 'playwright-core'
import { DEFAULT_SETTINGS } from '../../src/core/experiments/presets.ts'
import { METHOD_NAMES, type MethodName } from '../../src/core/learners/methods.ts'
import { readExamples } from '../../src/formats/index.ts'
import type { Api } from '../../src/main/api/index.ts'
import { showTab } from '../../test/e2e/browser.ts'
import * as inputs from './inputs.ts'
import { AUTHOR as author, copyOf, labProject, output } from './inputs.ts'
import { timeCalls, timeCommand, timePage, timeServing, type Cost } from './measure.ts'

export const ROUTES = ['command', 'api', 'page'] as const
export type Route = (typeof ROUTES)[number]

export interface Feature extends Partial<Record<Route, (size: number) => Promise<Cost>>> {
  name: string
  /** No size where the feature has no input. */
  usual?: [size: number, unit: string]
}

const PROJECT: Feature['usual'] = [1000, 'demonstrations']
const TAKE: Feature['usual'] = [60, 'frames']
const ADDRESS = 'https://example.org/pictures'
/** How often a quick action is done in a row, so that it can be timed. */
const TIMES = 10

const groundwork = async (...args: (string | Promise<string>)[]): Promise<Cost> => timeCommand(await Promise.all(args))
const calls = async (project: string | Promise<string>, work: (api: Api) => Promise<unknown>): Promise<Cost> =>
  timeCalls({ project: await project, work })
const labCopy = async (size: number): Promise<string> => copyOf(await labProject(size))
const emptyCopy = async (): Promise<string> => copyOf(await inputs.emptyProject())

async function inTurn<Item>(items: Item[], work: (item: Item) => Promise<unknown>): Promise<void> {
  for (const item of items) await work(item)
}
const repeat = (work: (round: number) => Promise<unknown>, times = TIMES): Promise<void> =>
  inTurn([...Array(times).keys()], work)

async function until(isSo: () => Promise<boolean>): Promise<void> {
  while (!(await isSo())) await setTimeout(50)
}
const takesProcessed = (api: Api): Promise<void> =>
  until(async () => (await api.takes.list()).every(({ isProcessed, problem }) => isProcessed || problem))

function ofMethod(method: MethodName): Feature[] {
  const { sentences } = inputs.corpusFor(method)
  return [
    {
      name: `learn ${method}`,
      usual: [sentences, 'sentences'],
      command: async (size) => timeCommand(await inputs.learnArgs(method, size)),
      api: async (size) =>
        calls(copyOf(await inputs.corpusProject(method, size)), (api) =>
          api.models.learn({ method, files: inputs.seedFilesFor(method) }),
        ),
    },
    {
      name: `predict ${method}`,
      usual: [250, 'sentences'],
      command: async (size) => groundwork('predict', await inputs.corpusModel(method), inputs.corpusFile(method, size)),
      async api(size) {
        const path = await inputs.corpusModel(method)
        const examples = await readExamples(await inputs.corpusFile(method, size))
        const tasks = examples.flatMap(({ scene, sentences }) => sentences.map(({ text }) => ({ text, scene })))
        return timeCalls({
          project: await emptyCopy(),
          prepare: (api) => api.models.import({ path }),
          work: (api) => inTurn(tasks, api.labels.suggest),
        })
      },
    },
  ]
}

/** Shows the frames of a take, in the order that `frameAt` gives. */
const playing = (name: string, count: (size: number) => number, frameAt: (nth: number) => number): Feature => ({
  name,
  usual: TAKE,
  api: async (size) =>
    timeCalls({
      project: await inputs.recordedProject(size),
      prepare: async (api) => api.takes.get((await api.takes.list())[0]),
      work: (api, { id, start }) =>
        repeat(
          (nth) => api.takes.picture({ id, time: start + (frameAt(nth) % size) / inputs.FRAME_RATE, view: 'colour' }),
          count(size),
        ),
    }),
})

/** What shows that each pane has its content. */
const PANE_CONTENT = {
  Demonstrations: 'canvas',
  Concepts: '[role=tabpanel] svg',
  Drive: 'canvas',
  Experiments: 'button',
  Record: 'button',
  Label: 'canvas',
}
type PaneName = keyof typeof PANE_CONTENT

const paneShown = (page: Page, name: PaneName): Promise<void> =>
  page.locator(`[role=tabpanel][aria-label=${name}] ${PANE_CONTENT[name]}`).first().waitFor()
const openPage = (page: Page): Promise<void> => page.goto('.').then(() => paneShown(page, 'Demonstrations'))
const openPane = (page: Page, name: PaneName): Promise<void> => showTab(page, name).then(() => paneShown(page, name))

/** The first pane is timed from the address bar, and the others from their tab. */
const firstPaint = (name: PaneName): Feature => ({
  name: `paint ${name}`,
  usual: PROJECT,
  page: async (size) =>
    timePage({
      project: await labProject(size),
      ...(name === 'Demonstrations' ? { work: openPage } : { prepare: openPage, work: (page) => openPane(page, name) }),
    }),
})

const labelling = (page: Page, demonstration: number): Promise<unknown> =>
  page.waitForFunction(
    (name) => document.querySelector('.writing h2')?.textContent === name,
    `demonstration-${demonstration}`,
    { polling: 5 },
  )

const inLabelPane = (project: string, act: (page: Page, round: number) => Promise<void>): Promise<Cost> =>
  timePage({
    project,
    prepare: (page) => openPage(page).then(() => openPane(page, 'Label')),
    work: (page) => repeat((round) => act(page, round)),
  })

/** Drive starts in the scene of the first demonstration. */
const firstCommand = (): string => inputs.labExamples(1)[0].sentences[0].text

export const FEATURES: Feature[] = [
  { name: 'start-up', command: () => groundwork('--version') },
  { name: 'sample', command: () => groundwork('sample', '--out', output('sample.jsonl')) },
  { name: 'open', usual: PROJECT, api: async (size) => timeServing(await labProject(size)) },
  {
    name: 'import',
    usual: PROJECT,
    command: (size) => groundwork('import', inputs.labFile(size), '--project', output('project')),
    async api(size) {
      const paths = [await inputs.labFile(size)]
      return calls(emptyCopy(), (api) => api.demonstrations.import({ paths }))
    },
  },
  {
    name: 'import again',
    usual: PROJECT,
    command: async (size) => groundwork('import', await inputs.labFile(size), '--project', labCopy(size)),
  },
  {
    name: 'export',
    usual: PROJECT,
    command: (size) => groundwork('export', '--project', labProject(size), '--out', output('export.jsonl')),
    api: (size) => calls(labProject(size), (api) => api.demonstrations.export({ path: output('export.jsonl') })),
  },
  {
    name: 'import-sentences',
    usual: PROJECT,
    command: (size) => groundwork('import-sentences', inputs.sentenceSheet(size), '--project', labCopy(size)),
    async api(size) {
      const path = await inputs.sentenceSheet(size)
      return calls(labCopy(size), (api) => api.sharing.importSentences({ author, path, mode: 'usable' }))
    },
  },
  {
    name: 'hand-over',
    usual: PROJECT,
    command: (size) => groundwork('hand-over', '--project', labProject(size), '--out', output('file.groundwork')),
    api: (size) =>
      calls(labProject(size), (api) =>
        api.sharing.handOver({ path: output('file.groundwork'), queue: {}, recordings: true }),
      ),
  },
  {
    name: 'merge',
    usual: PROJECT,
    command: async (size) => groundwork('merge', await inputs.handOverFile(size), '--project', labCopy(size)),
    async api(size) {
      const path = await inputs.handOverFile(size)
      return calls(labCopy(size), (api) => api.sharing.merge({ author, path }))
    },
  },
  {
    name: 'backup',
    usual: PROJECT,
    command: (size) => groundwork('backup', '--project', labProject(size), '--out', output('backup')),
    api: (size) => calls(labProject(size), (api) => api.sharing.backUp({ path: output('backup') })),
  },
  {
    name: `search, ${TIMES} times`,
    usual: PROJECT,
    api: (size) =>
      calls(labProject(size), (api) =>
        repeat((round) => api.demonstrations.list({ offset: 0, limit: 100, search: `the zebra${round}` })),
      ),
    page: async (size) =>
      inLabelPane(await labProject(size), async (page, round) => {
        await page.getByLabel('Search the queue').fill(`demonstration-${size - 1 - round}`)
        await labelling(page, size - 1 - round)
      }),
  },
  {
    name: `label, ${TIMES} times`,
    usual: PROJECT,
    api: (size) =>
      calls(labCopy(size), async (api) => {
        const queue = await api.labels.queue({ filter: 'few', wanted: inputs.SENTENCES_EACH + 1 })
        await repeat(async (round) => {
          await api.labels.add({ author, sentences: [{ demonstration: queue[round], text: 'lift it' }] })
          await api.labels.get({ id: queue[round + 1] })
        })
      }),
    page: async (size) =>
      inLabelPane(await labCopy(size), async (page, round) => {
        await page.keyboard.insertText('lift it')
        await page.keyboard.press('Enter')
        await labelling(page, round + 1)
      }),
  },
  {
    name: 'check',
    usual: [100, 'demonstrations'],
    command: (size) => groundwork('check', '--project', labProject(size)),
    api: (size) => calls(labProject(size), (api) => api.labels.findMisfits({ queue: {} })),
  },
  {
    name: 'pair',
    usual: [100, 'demonstrations'],
    command: (size) => groundwork('pair', inputs.transcript(size), '--project', labProject(size)),
    async api(size) {
      const lines = readFileSync(await inputs.transcript(size), 'utf8')
      return calls(labProject(size), (api) => api.labels.proposePairs({ queue: {}, lines }))
    },
  },
  {
    name: 'turk-batch',
    usual: [10, 'demonstrations'],
    command: (size) =>
      groundwork('turk-batch', '--project', labProject(size), '--out', output('batch'), '--address', ADDRESS),
    api: (size) =>
      calls(labProject(size), (api) => api.sharing.turkBatch({ path: output('batch'), queue: {}, address: ADDRESS })),
  },

  ...METHOD_NAMES.flatMap(ofMethod),
  {
    name: 'update by one demonstration',
    usual: [2500, 'sentences'],
    command: async (size) =>
      groundwork(
        'learn',
        await inputs.corpusFile('joint', 1),
        '--update',
        inputs.corpusModel('joint', size),
        '--out',
        output('model.json'),
      ),
    async api(size) {
      const path = await inputs.corpusModel('joint', size)
      return timeCalls({
        project: copyOf(await inputs.corpusProject('joint', size)),
        async prepare(api) {
          await api.models.import({ path })
          return api.drive.read({ text: 'hoist that one' })
        },
        work: (api, { id, scene }) => api.drive.correct({ preview: id, move: { object: scene.objects.at(-1)!.id } }),
      })
    },
  },
  {
    name: 'evaluate, with figures',
    usual: [250, 'sentences'],
    command: async (size) => timeCommand(await inputs.evaluateArgs(size)),
    api: async (size) =>
      calls(copyOf(await inputs.corpusProject('joint', size)), async (api) => {
        const sources = (await api.experiments.sources()).map(({ id }) => id)
        const { id } = await api.experiments.create({ sources, settings: { ...DEFAULT_SETTINGS, seed: 1 } })
        await api.experiments.run({ id })
        await api.experiments.export({ id, path: output('results') })
      }),
  },
  {
    name: 'failures',
    usual: [250, 'sentences'],
    command: (size) => groundwork('failures', inputs.experiment(size), '--json'),
  },
  {
    name: 'lexicon',
    usual: [600, 'sentences'],
    command: (size) => groundwork('lexicon', inputs.corpusModel('ccg', size)),
  },
  {
    name: 'drive, with the motion',
    usual: PROJECT,
    command: async (size) => timeCommand(['drive', await labProject(size)], firstCommand()),
    api: (size) =>
      calls(labProject(size), async (api) => {
        const { id } = await api.drive.read({ text: firstCommand() })
        await api.drive.carryOut({ preview: id })
      }),
  },

  { name: 'detect', usual: [10, 'clouds'], command: (size) => groundwork('detect', ...inputs.clouds(size)) },
  {
    name: 'ingest',
    usual: TAKE,
    command: (size) => groundwork('ingest', inputs.recording(size), '--project', output('project')),
    async api(size) {
      const path = await inputs.recording(size)
      return calls(emptyCopy(), (api) => api.takes.import({ path }).then(() => takesProcessed(api)))
    },
  },
  {
    name: 'record',
    usual: [30, 'frames'],
    api: async (size) =>
      timeCalls({
        project: await emptyCopy(),
        prepare: (api) => api.capture.connect({ kind: 'simulator', seed: 1 }),
        async work(api) {
          await api.capture.toggle()
          await until(async () => {
            const { take, camera } = await api.capture.state()
            return take !== null && camera!.flow.frames >= size
          })
          await api.capture.toggle()
        },
      }),
  },
  playing(
    'playback',
    (size) => size,
    (nth) => nth,
  ),
  playing(
    `seek, ${TIMES} times`,
    () => TIMES,
    (nth) => 7919 * nth,
  ),

  ...(Object.keys(PANE_CONTENT) as PaneName[]).map(firstPaint),
]
