import { hash } from 'node:crypto'
import { once } from 'node:events'
import { existsSync } from 'node:fs'
import { createServer } from 'node:http'
import { expect, it, onTestFinished } from 'vitest'
import { quiet } from '../../../test/labelled.ts'
import { scratch } from '../../../test/scratch.ts'
import { DEFAULT_SETTINGS } from '../../core/experiments/presets.ts'
import { createExperiment } from '../experiments/set-up.ts'
import { readData } from '../read-data.ts'
import { withStore } from '../store/database.ts'
import { getExperimentData } from '../store/experiments.ts'
import { getTrainRobots } from './get-train-robots.ts'

const FILES = {
  'annotation.txt': '1\trcl\t(event: (action: move (token: 1)))\r\n',
  'commands.txt': '1\t1\tshift it on\r\n2\t2\tshift it back\r\n3\t1\tpush it along\r\n',
  'configuration.txt': '1 1\r\n7 7 6 O\r\n0 0 0 R 1\r\n\r\n1 2\r\n7 7 6 O\r\n1 0 0 R 1\r\n',
}

async function serve(files) {
  const server = createServer(({ url }, response) => {
    const file = files[url.slice(1)]
    response.writeHead(file ? 200 : 404).end(file)
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => void server.close())
  const hashes = Object.fromEntries(Object.entries(FILES).map(([name, text]) => [name, hash('sha256', text)]))
  return { address: `http://127.0.0.1:${server.address().port}/`, hashes, testCommands: 1 }
}

it('imports the official split, which experiments then keep to', async () => {
  const [project, source] = [scratch().at('project'), await serve(FILES)]
  await getTrainRobots({ project }, quiet, source)
  expect(await getTrainRobots({ project }, quiet, source)).toMatchObject({ added: 0 })
  const split = (await readData(project)).map(({ heldOut, sentences }) => [heldOut, sentences.map(({ id }) => id)])
  expect(split).toEqual([
    [undefined, ['1']],
    [undefined, ['2']],
    [true, ['3']],
  ])
  const request = { project, settings: { ...DEFAULT_SETTINGS, seed: 1 }, origin: { paths: [project] } }
  expect(await createExperiment(request)).toMatchObject({ sentences: 2, testSentences: 1 })
})

it('runs an experiment without the accepted suggestions', async () => {
  const { file, at } = scratch()
  const suggested = (id) => ({ id, sentences: [{ id, text: 'it', tree: '(a: b)', suggested: ['tree'] }] })
  const origin = { paths: [file('in.jsonl', ['a', 'b', 'c', 'd'].map(suggested))] }
  const settings = { ...DEFAULT_SETTINGS, seed: 1, withoutSuggested: true }
  const experiment = await createExperiment({ project: at('project'), settings, origin })
  const { examples } = await withStore(at('project'), (store) => getExperimentData(store, experiment))
  expect(examples[0].sentences).toEqual([{ id: 'a', text: 'it' }])
})

it.each([
  ['SHA-256 differs', '1\t1\tsomething else'],
  ['HTTP 404', undefined],
])('makes no project when %s', async (message, commands) => {
  const project = scratch().at('project')
  const source = await serve({ ...FILES, 'commands.txt': commands })
  await expect(getTrainRobots({ project }, quiet, source)).rejects.toThrow(message)
  expect(existsSync(project)).toBe(false)
})
