import { createBirpc } from 'birpc'
import { existsSync, mkdirSync, readFileSync, rmSync } from 'node:fs'
import { expect, it, onTestFinished } from 'vitest'
import { demonstration, parseLines, scratch } from '../../../test/scratch.ts'
import { sampleExamples } from '../../core/simulator/sample.ts'
import { Backend } from '../backend.ts'
import { hostApi } from './link.ts'

/** A real backend, reached as a page reaches it. */
function start() {
  const files = scratch()
  const backend = new Backend({ projectsFolder: files.at('projects') })
  onTestFinished(() => backend.shutDown())
  const pushed = { project: [], jobs: [], drive: [] }
  let deliver
  const link = hostApi(backend)((text) => deliver(text))
  const rpc = createBirpc(
    { push: (event, state) => pushed[event].push(state) },
    { post: link.receive, on: (listener) => (deliver = listener), serialize: JSON.stringify, deserialize: JSON.parse },
  )
  async function call(name, input?) {
    const { result, error } = await rpc.call(...name.split('.'), input)
    if (error) throw Object.assign(new Error(), error)
    return result
  }
  return { ...files, call, pushed, link }
}

it('checks every call, and outlives nonsense', async () => {
  const { call, link } = start()
  for (const text of ['', '{', 'null', '{"t":"q","i":"1","m":"constructor","a":[]}']) link.receive(text)
  for (const [name, input, message] of [
    ['projects.constructor', {}, /no call/],
    ['projects.create', { name: '../outside' }, /^name: /],
    ['projects.open', { path: 5 }, /^path: /],
    ['demonstrations.list', { offset: 0, limit: 501 }, /^limit: /],
    ['models.learn', { method: 'magic' }, /^method: /],
    ['models.list', {}, /No project is open/],
    ['files.choose', { kind: 'file', title: 't' }, /no native dialogs/],
  ])
    await expect(call(name, input)).rejects.toMatchObject({
      name: 'InputError',
      message: expect.stringMatching(message),
    })
  expect(await call('projects.current')).toBeNull()
})

it('makes, lists, remembers and reopens projects', async () => {
  const { call, at, file, pushed } = start()
  expect((await call('files.list')).entries).toEqual([])
  const first = await call('projects.create', { name: 'First' })
  await call('projects.create', { name: 'Second' })
  await expect(call('projects.create', { name: 'First' })).rejects.toThrow(/exists/)
  await expect(call('projects.open', { path: at('none') })).rejects.toThrow(/not a project/)
  expect(await call('projects.current')).toMatchObject({ name: 'Second', demonstrations: 0 })

  mkdirSync(at('projects/plain'))
  file('projects/a.jsonl', '')
  expect((await call('files.list')).entries.map(({ name, kind }) => `${name} ${kind}`)).toEqual([
    'First project',
    'plain folder',
    'Second project',
    'a.jsonl file',
  ])
  await call('projects.open', { path: first.path })
  expect((await call('projects.recent')).map(({ name }) => name)).toEqual(['First', 'Second'])
  rmSync(at('projects/Second'), { recursive: true })
  expect(await call('projects.recent')).toHaveLength(1)
  await call('projects.close')
  expect(pushed.project.map((project) => project?.name)).toEqual(['First', 'Second', 'First', undefined])
})

it('imports all or nothing, browses, and exports without replacing a file unasked', async () => {
  const { call, at, file, pushed } = start()
  const examples = [demonstration('1'), demonstration('2', 'lift it')]
  const paths = [file('good.jsonl', examples)]
  await call('projects.create', { name: 'P' })
  await expect(call('demonstrations.import', { paths: [...paths, file('bad.jsonl', '{')] })).rejects.toThrow(
    /bad\.jsonl, line 1/,
  )
  expect(await call('demonstrations.import', { paths })).toMatchObject({ added: 2, unchanged: 0 })
  expect(pushed.project.at(-1)).toMatchObject({ demonstrations: 2, sentences: 2 })
  expect([pushed.jobs[0][0].kind, pushed.jobs.at(-1)]).toEqual(['import', []])

  const { rows } = await call('demonstrations.list', { offset: 0, limit: 10, search: 'lift' })
  expect(await call('demonstrations.get', { id: rows[0].id })).toEqual(examples[1])
  expect((await call('drive.state')).scene).toEqual(examples[0].scene)

  await expect(call('demonstrations.export', { path: file('out.jsonl', 'mine') })).rejects.toThrow(/already exists/)
  await call('demonstrations.export', { path: at('out.jsonl'), overwrite: true })
  expect(parseLines(readFileSync(at('out.jsonl'), 'utf8'))).toEqual(examples)
})

it('keeps no model from cancelled learning', async () => {
  const { call, at } = start()
  const { demonstrations, sentences, generatedSentences } = await call('projects.sample')
  expect(generatedSentences).toBe(sentences)
  expect(await call('projects.sample')).toMatchObject({ path: at('projects/Sample'), demonstrations })
  const learning = call('models.learn', { method: 'hungarian' }).catch((error) => error)
  const [{ id }] = await call('jobs.list')
  await call('jobs.cancel', { id })
  expect((await learning).name).toBe('Cancelled')
  expect(await call('models.list')).toEqual([])
})

it('learns, moves a model through a file, and carries out a command with it', async () => {
  const { call, at, file, pushed } = start()
  await call('projects.create', { name: 'P' })
  await expect(call('models.learn', { method: 'joint' })).rejects.toThrow(/no demonstrations/)
  await expect(call('drive.read', { text: 'go' })).rejects.toThrow(/no model/)
  await call('demonstrations.import', { paths: [file('data.jsonl', sampleExamples(1).slice(0, 30))] })
  const learned = await call('models.learn', { method: 'joint', seed: 2 })
  expect(pushed.project.at(-1)).toMatchObject({ models: 1, selectedModel: learned.id })
  const report = await call('models.report', { id: learned.id })

  await call('models.export', { id: learned.id, path: at('saved.json') })
  await call('models.delete', { id: learned.id })
  expect(existsSync(at('saved.json'))).toBe(true)
  const imported = await call('models.import', { path: at('saved.json') })
  expect(await call('models.list')).toMatchObject([{ name: 'saved', method: 'joint', seed: 2 }])
  expect(await call('models.report', { id: imported.id })).toEqual(report)

  const [row] = (await call('demonstrations.list', { offset: 0, limit: 1 })).rows
  const { scene } = await call('drive.setScene', { demonstration: row.id })
  const { id, reading } = await call('drive.read', { text: row.text })
  expect((await call('drive.state')).scene).toEqual(scene)
  expect(await call('drive.carryOut', { preview: id })).toEqual({ outcome: 'done' })
  const [move] = reading.moves
  const after = pushed.drive.at(-1).scene
  expect(
    move.held ? after.gripper.holding : after.objects.find((object) => object.id === move.object).position,
  ).toEqual(move.to ?? move.object)

  const stale = await call('drive.read', { text: row.text })
  await call('drive.setScene', {})
  await expect(call('drive.carryOut', { preview: stale.id })).rejects.toThrow(/scene has changed/)
})

it('learns ccg from the sample, and picks up what a description points out', async () => {
  const { call } = start()
  await call('projects.sample')
  await call('models.learn', { method: 'ccg' })
  const { scene } = await call('drive.state')
  const pyramid = scene.objects.find(({ features, rgb }) => features.shape === 'prism' && rgb[0] > 200)
  expect((await call('drive.read', { text: 'please pick up the blue pyramid' })).reading.problem).toMatch(/Nothing/)
  const { id, reading } = await call('drive.read', { text: 'please pick up the red pyramid' })
  expect(reading).toMatchObject({ targets: [pyramid.id], derivation: { span: [0, 6] } })
  expect(await call('drive.carryOut', { preview: id })).toEqual({ outcome: 'done' })
  expect((await call('drive.state')).scene.gripper.holding).toBe(pyramid.id)
}, 120_000)
