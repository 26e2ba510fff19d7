import assert from 'node:assert/strict'
import { hash } from 'node:crypto'
import type { Example } from '../../../src/core/example.ts'
import { METHODS, type MethodName } from '../../../src/core/learners/methods.ts'
import { kitchenExamples } from '../../../src/core/simulator/kitchen/examples.ts'
import { sampleExamples } from '../../../src/core/simulator/sample.ts'
import { parseModelFile, printModelFile } from '../../../src/formats/model-file.ts'
import { readText } from '../../../src/formats/text.ts'
import { mutateJson, mutateJsonFile, printJson } from '../mutate.ts'
import { assertFinite, type Target } from '../target.ts'

const demonstrations = () => sampleExamples(1).slice(0, 25)

/** The checksum is made to match, so that the method's own loader meets the damage. */
async function modelOf(method: MethodName, examples: Example[]): Promise<Target> {
  const text = printModelFile({
    method,
    seed: 1,
    model: (await METHODS[method].learner()).learn(examples, { seed: 1 }),
  })
  const { model: saved, ...header } = JSON.parse(text)
  return {
    sound: { model: text },
    damage(random) {
      const body = printJson(mutateJson(random, saved))
      let checksum = ''
      try {
        checksum = hash('sha256', JSON.stringify(JSON.parse(body)))
      } catch {
        // It is too damaged to have one.
      }
      return { model: `${JSON.stringify({ ...header, checksum }).slice(0, -1)},"model":${body}}` }
    },
    async read() {
      const { model } = await parseModelFile(await readText('model'), 'model')
      model.report()
      for (const { scene, sentences } of examples.slice(0, 3)) {
        const reading = model.read(`${sentences[0].text} zork`, scene)
        assertFinite(reading)
        assert.ok(!(reading.confidence < 0 || reading.confidence > 1.000001), 'The confidence is no probability.')
      }
    },
  }
}

export const joint = () => modelOf('joint', demonstrations())
export const hungarian = () => modelOf('hungarian', demonstrations())
export const supervised = () => modelOf('supervised', demonstrations())
export const textOnly = () => modelOf('text-only', demonstrations())
export const groundedCcg = () => modelOf('ccg', kitchenExamples(1, 1))
export const ccg = () =>
  modelOf(
    'ccg',
    kitchenExamples(1, 1).map(({ id, sentences }) => ({ id, sentences })),
  )

export async function envelope(): Promise<Target> {
  const target = await modelOf('text-only', demonstrations().slice(0, 3))
  const file = JSON.parse(target.sound.model as string)
  return { ...target, damage: (random) => ({ model: mutateJsonFile(random, file) }) }
}
