// What reaches a project from outside. No call here takes a path or an address, so no input can reach beyond it.
import assert from 'node:assert/strict'
import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { resolve } from 'node:path'
import { buffer } from 'node:stream/consumers'
import tar from 'tar-stream'
import { Dialogue } from '../../../src/cli/drive/dialogue.ts'
import { pick } from '../../../src/core/random.ts'
import { sampleExamples } from '../../../src/core/simulator/sample.ts'
import { interpret } from '../../../src/core/vision/tracking/cuts.ts'
import { exampleLine } from '../../../src/formats/exchange.ts'
import { exampleSchema } from '../../../src/formats/schema.ts'
import { directApi } from '../../../src/main/api/direct.ts'
import { hostApi } from '../../../src/main/api/link.ts'
import { Backend } from '../../../src/main/backend.ts'
import { takePath, takesFolder } from '../../../src/main/capture/take/files.ts'
import { handOver as writeHandOver, mergeFile } from '../../../src/main/labelling/hand-over.ts'
import { readData } from '../../../src/main/read-data.ts'
import { withStore } from '../../../src/main/store/database.ts'
import { addCorpora } from '../../../src/main/store/import.ts'
import { addTake, getTake, listTakes, saveProcessed } from '../../../src/main/store/takes.ts'
import { mutateBytes, mutateFile, mutateJson, mutateJsonFile, printJson } from '../mutate.ts'
import { quiet, textOf, type Target } from '../target.ts'

const examples = sampleExamples(1).slice(0, 12)
const author = 'first labeller'

function addMovingBlock(store) {
  const report = { flow: { frames: 300, seconds: 10, rate: 30, dropped: 0, lag: null }, freeBytes: null, loss: null }
  addTake(store, 't', { kind: 'take', source: 'test', createdAt: '2026-01-01T00:00:00.000Z' }, report, 0, 10)
  const track = [0, 2, 3, 10].map((time) => ({ time, position: [time < 3 ? 0.1 : 0.3, 0.1, 0.025], yaw: 0 }))
  const table = { fromCamera: Array(12).fill(0), extent: [0.5, 0.5] }
  saveProcessed(
    store,
    't',
    interpret({ start: 0, end: 10, table, objects: [{ id: 'o0', size: [0.05, 0.05, 0.05], track }] }),
  )
}

export async function handOver(): Promise<Target> {
  await withStore(
    'source',
    (store) => {
      addCorpora(store, [{ name: 'first', kind: 'import', examples: examples.slice(0, 2) }])
      addMovingBlock(store)
    },
    { create: true },
  )
  await withStore('empty', quiet, { create: true })
  mkdirSync(takesFolder('source'), { recursive: true })
  writeFileSync(takePath('source', 't'), 'frames')
  await writeHandOver({ project: 'source', path: 'sound', queue: {}, recordings: true }, quiet)
  const sound = readFileSync('sound')
  const entries = []
  const archive = tar.extract()
  archive.end(sound)
  for await (const entry of archive) entries.push([entry.header.name, await buffer(entry)])
  const [[labels, text], ...others] = entries
  // A take's columns hold JSON of their own.
  function damagedLabels(random) {
    const parcel = JSON.parse(text)
    if (random() < 0.7) return mutateJsonFile(random, parcel)
    const column = pick(random, ['report', 'corrections', 'processed'])
    parcel.takes[0][column] = printJson(mutateJson(random, JSON.parse(parcel.takes[0][column])))
    return JSON.stringify(parcel)
  }
  return {
    sound: { in: sound },
    async damage(random) {
      if (random() < 0.2) return { in: mutateBytes(random, sound) }
      const pack = tar.pack()
      for (const [name, content] of [[labels, damagedLabels(random)], ...others])
        pack.entry({ name }, Buffer.from(content))
      pack.finalize()
      return { in: await buffer(pack) }
    },
    async read() {
      rmSync('project', { recursive: true, force: true })
      cpSync('empty', 'project', { recursive: true })
      // The second merge meets what the first one stored.
      for (const path of ['in', 'sound']) await mergeFile({ project: 'project', path, author }, quiet)
      for (const example of await readData('project')) exampleSchema.parse(JSON.parse(exampleLine(example)))
      await withStore('project', (store) => listTakes(store).forEach(({ id }) => getTake(store, id)))
    },
  }
}

/** A backend whose open project has demonstrations, a take and a model. */
async function start() {
  const backend = new Backend({ projectsFolder: resolve('projects') })
  const calls = directApi(backend)
  const { path } = await calls.projects.create({ name: 'project' })
  await withStore(path, (store) => {
    addCorpora(store, [{ name: 'first', kind: 'import', examples }])
    addMovingBlock(store)
  })
  await calls.models.learn({ method: 'joint' })
  return { backend, calls }
}

export async function api(): Promise<Target> {
  const { backend, calls } = await start()
  const [id] = await calls.labels.queue({})
  const [sentence] = (await calls.labels.get({ id })).sentenceIds
  const [
    {
      scene,
      sentences: [{ text, tree, words }],
    },
  ] = examples
  const logicalForm = '(lambda $0:e (mug:<e,t> $0))'
  const requests = Object.entries({
    'demonstrations.list': { offset: 0, limit: 5, search: 'red' },
    'demonstrations.get': { id },
    'labels.queue': { search: 'red', author, wanted: 2 },
    'labels.rows': { ids: [id], search: 'red' },
    'labels.get': { id },
    'labels.add': { author, sentences: [{ demonstration: id, text }] },
    'labels.point': { author, snapshot: id, targets: ['o0'], text },
    'labels.reword': { author, id: sentence, text },
    'labels.annotate': { author, id: sentence, annotation: { tree, words, logicalForm }, isSuggested: false },
    'labels.settle': { author, keep: [sentence], drop: [] },
    'labels.restore': { author, id: sentence },
    'labels.retrace': { author, direction: 'undo' },
    'labels.suggest': { text, scene },
    'labels.selected': { kind: 'tree', annotation: tree, scene },
    'labels.proposePairs': { queue: {}, lines: `${text}\n${text}` },
    'takes.correct': { id: 't', corrections: { trim: { start: 1, end: 9 }, cuts: [5], edits: [] } },
    'drive.setScene': { demonstration: id },
    'drive.read': { text },
    'models.report': { id },
  }).map(([name, input]) => ({ t: 'q', i: '1', m: 'call', a: [...name.split('.'), input] }))
  let answer = quiet as (message) => void
  const link = hostApi(backend)((sent) => JSON.parse(sent).t === 's' && answer(JSON.parse(sent)))
  const isRequest = (message: string) => {
    try {
      const { t, i, m, a } = JSON.parse(message)
      return (
        t === 'q' &&
        i === '1' &&
        m === 'call' &&
        a.length === 3 &&
        a.slice(0, 2).every((name) => typeof name === 'string')
      )
    } catch {
      return false
    }
  }
  return {
    sound: { in: JSON.stringify(requests[0]) },
    damage(random) {
      const request = pick(random, requests)
      if (random() < 0.15) return { in: mutateJsonFile(random, request) }
      return { in: printJson({ ...request, a: request.a.with(2, mutateJson(random, request.a[2])) }) }
    },
    async read() {
      const answered = new Promise((done) => (answer = done))
      link.receive(textOf('in'))
      // What is no request is dropped, and the next one is answered.
      if (!isRequest(textOf('in'))) link.receive(JSON.stringify(requests[0]))
      const { r, e } = await answered
      assert.equal(e, undefined)
      if (r.error)
        throw Object.assign(new Error(r.error.message), r.error, { stack: `  at ${r.error.message.slice(0, 60)}` })
    },
  }
}

export async function typedCommands(): Promise<Target> {
  const { calls } = await start()
  // The simulated arm moves in real time, so each move is stopped as it starts.
  const carryOut = async (input) => (await Promise.all([calls.drive.carryOut(input), calls.drive.stop()]))[0]
  const dialogue = new Dialogue({ ...calls, drive: { ...calls.drive, carryOut } })
  const { text } = examples[0].sentences[0]
  const scripts = [`${text}\nA\n:scene`, `${text}\n:no o0 12.5 30`, `lift the zork\n:no o1 o0\nn`]
  return {
    sound: { in: scripts[0] },
    damage: (random) => ({ in: mutateFile(random, pick(random, scripts)) }),
    async read() {
      for (const line of textOf('in').split('\n').slice(0, 5)) await dialogue.hear(line.trim())
    },
  }
}
