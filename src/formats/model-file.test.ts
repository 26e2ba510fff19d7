import * as fc from 'fast-check'
import { expect, it } from 'vitest'
import { METHODS } from '../core/learners/methods.ts'
import { sampleExamples } from '../core/simulator/sample.ts'
import { parseModelFile, printModelFile } from './model-file.ts'

const model = (await METHODS['text-only'].learner()).learn(sampleExamples(1).slice(0, 20), { seed: 3 })
const text = printModelFile({ method: 'text-only', seed: 3, model })
const edited = (change) => JSON.stringify({ ...JSON.parse(text), ...change }, null, 2)

it('gives back a model that reads as it did, however the JSON is laid out', async () => {
  const loaded = await parseModelFile(edited({}), 'm')
  expect(loaded).toMatchObject({ method: 'text-only', seed: 3 })
  expect(loaded.model.read('take the red cube')).toEqual(model.read('take the red cube'))
})

it.each([
  [edited({ version: 2, model: undefined }), /^m: .*newer Groundwork \(format 2.*Update/],
  [edited({ method: 'constructor' }), /^m: .*newer Groundwork.*"constructor"/],
  [edited({ model: {} }), /^m: .*damaged.*checksum/],
  [edited({ model: undefined }), /^m: .*damaged/],
  ['{"id": "1"}\n{"id": "2"}', /^m: this is not a Groundwork model/],
  ['null', /^m: this is not a Groundwork model/],
])('refuses a newer, damaged or foreign file (%#)', (file, message) =>
  expect(parseModelFile(file, 'm')).rejects.toThrow(message),
)

it('refuses a file that is cut anywhere', () =>
  fc.assert(
    fc.asyncProperty(fc.nat(text.length - 2), async (length) => {
      await expect(parseModelFile(text.slice(0, length), 'm')).rejects.toMatchObject({ name: 'InputError' })
    }),
    { seed: 1 },
  ))
