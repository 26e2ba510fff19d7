import assert from 'node:assert/strict'
import type { Example } from '../../../src/core/example.ts'
import { readTerm } from '../../../src/core/lambda/read.ts'
import { METHOD_NAMES, METHODS } from '../../../src/core/learners/methods.ts'
import { pick, type Random } from '../../../src/core/random.ts'
import { kitchenExamples } from '../../../src/core/simulator/kitchen/examples.ts'
import { sampleExamples } from '../../../src/core/simulator/sample.ts'
import { exampleLine } from '../../../src/formats/exchange.ts'
import { readExamples, readTasks } from '../../../src/formats/index.ts'
import { exampleSchema } from '../../../src/formats/schema.ts'
import { printSpfExamples } from '../../../src/formats/spf.ts'
import { extendCorpus } from '../../../src/formats/train-robots-extended.ts'
import { mutateFile, mutateJsonFile, mutateOneOf } from '../mutate.ts'
import { assertFinite, type Target } from '../target.ts'

const [demonstrations, pointings] = [sampleExamples(1).slice(0, 10), kitchenExamples(1, 1)]

/** What is read must be fit to write again. */
async function readValid(path: string) {
  const examples = await readExamples(path)
  for (const example of examples) exampleSchema.parse(JSON.parse(exampleLine(example)))
  return examples
}

function withObjects(example, change: (object, at: number) => object) {
  return { ...example, scene: { ...example.scene, objects: example.scene.objects.map(change) } }
}

/** An exchange file. Now and then, the damaged example also stands there whole. */
function withOneDamaged(random: Random, examples: Example[]) {
  const odd = pick(random, examples)
  const lines = examples.filter((example) => example !== odd || random() < 0.1).map(exampleLine)
  return { in: Buffer.concat([Buffer.from(`${lines.join('\n')}\n`), Buffer.from(mutateJsonFile(random, odd))]) }
}

export function exchange(): Target {
  const examples = [demonstrations[0], pointings[0]]
  const file = (...records) => ({ in: records.map(exampleLine).join('\n') })
  const [first] = examples
  const many = (length: number, make: (at: number) => unknown) => Array.from({ length }, (_, at) => make(at))
  return {
    sound: file(...examples),
    damage: (random) => withOneDamaged(random, examples),
    extremes: {
      'only line breaks': () => ({ in: '\n'.repeat(2e7) }),
      'a string that never ends': () => ({ in: `{"id": "${'\\"a'.repeat(4e6)}` }),
      'a feature of a million numbers': () =>
        file(withObjects(first, (object) => ({ ...object, features: { long: Array(1e6).fill(0.5) } }))),
      'many faults': () => file({ ...first, targets: Array(1e5).fill(0) }),
      'many nulls': () => file({ ...first, sentences: many(3e4, (at) => ({ id: `${at}`, text: '', tree: null })) }),
      'many objects and targets': () =>
        file({
          ...first,
          scene: { table: [1, 1], objects: many(3e4, (at) => ({ ...first.scene.objects[0], id: `${at}` })) },
          targets: many(3e4, (at) => `${at}`),
        }),
    },
    async read() {
      await readTasks('in').catch((error) => assert.equal(error.name, 'InputError', error))
      await readValid('in')
    },
  }
}

export function trainRobots(): Target {
  const tree = '(event: (action: take (token: 1)) (entity: (color: red (token: 3)) (type: cube (token: 4)) (id: 1)))'
  const layout = (image: number, x: number) => `1 ${image}\n7 7 7 O\n${x} 1 0 R 1\n4 4 0 B 2\n\n`
  const sound = {
    'corpus/commands.txt': '1\t1\tTake the red block.\n2\t2\t"take the red cube, ""please"""\n',
    'corpus/configuration.txt': layout(1, 1) + layout(2, 2),
    'corpus/annotation.txt': `1\trcl\t${tree}\n2\trcl\t${tree}\n`,
  }
  return {
    sound,
    damage: (random) => mutateOneOf(random, sound),
    extremes: {
      'a long quoted cell': () => ({ ...sound, 'corpus/commands.txt': `3\t1\t"${'a'.repeat(1e7)}"` }),
      'too many blocks': () => ({
        ...sound,
        'corpus/configuration.txt': sound['corpus/configuration.txt'].replaceAll('4 4 0 B 2\n', (block) =>
          block.repeat(2000),
        ),
      }),
    },
    read: async () => extendCorpus(await readValid('corpus'), 1),
  }
}

export function spf(): Target {
  const text = printSpfExamples(pointings.slice(0, 4))
  return {
    sound: { 'in.ccg': text },
    damage: (random) => ({ 'in.ccg': mutateFile(random, text) }),
    extremes: { 'a form that never closes': () => ({ 'in.ccg': `a\n(and:<t*,t>\n${'true:t\n'.repeat(3e5)}` }) },
    async read() {
      for (const { sentences } of await readValid('in.ccg')) readTerm(sentences[0].logicalForm)
    },
  }
}

/** Valid but strange examples, which every method must learn from and read. */
export async function scenes(): Promise<Target> {
  const learners = await Promise.all(METHOD_NAMES.map((name) => METHODS[name].learner()))
  const examples = [...demonstrations.slice(0, 2), ...pointings.slice(0, 2)]
  const all = (change) => () => ({ in: examples.map(change).map(exampleLine).join('\n') })
  const objects = (change) => all((example) => withObjects(example, (object, at) => ({ ...object, ...change(at) })))
  const table = (side: number) => all((example) => ({ ...example, scene: { ...example.scene, table: [side, side] } }))
  const said = (text: string) =>
    all((example) => ({ ...example, sentences: [...example.sentences, { ...example.sentences[0], id: 'odd', text }] }))
  const crowded = (example) => {
    const crowd = Array.from({ length: 1000 - example.scene.objects.length }, (_, at) => ({
      ...example.scene.objects[0],
      id: `crowd-${at}`,
      position: [(at % 32) / 16, 0.6 + Math.floor(at / 32) / 16, 0.025],
    }))
    return {
      ...example,
      scene: { table: [3, 3], objects: [...example.scene.objects, ...crowd] },
      sentences: example.sentences.slice(0, 1),
    }
  }
  const sound = all((example) => example)()
  return {
    sound,
    damage: (random) => withOneDamaged(random, examples),
    extremes: {
      'a table of 1e300 m': table(1e300),
      'the largest table': table(1e12),
      'a tiny table': table(1e-300),
      'objects of no size': objects(() => ({ size: [0, 0, 0] })),
      'tiny objects': objects(() => ({ size: [1e-300, 1e-300, 1e-300] })),
      'the largest objects': objects(() => ({ size: [1e12, 1e12, 1e12] })),
      'objects in one place': objects(() => ({ position: [0.1, 0.1, 0.025] })),
      'objects far apart': objects((at) => ({ position: [at % 2 ? 1e12 : -1e12, at, 1e12] })),
      'the longest features': objects((at) => ({
        features: { long: Array.from({ length: 4096 }, (_, axis) => Math.sin(at * axis)) },
      })),
      'features with reserved names': objects((at) => ({
        features: JSON.parse(
          `{"__proto__": "a", "constructor": [${at}], "colour": "b", "location": [1], "action": "c"}`,
        ),
      })),
      'the most objects': all((example, at) => (at % 2 === 0 ? crowded(example) : example)),
      'an empty sentence': said(''),
      'the longest sentence': said('put the red cube left of the blue mug and '.repeat(15)),
      'a word of a million letters': said('a'.repeat(1e6)),
    },
    async read() {
      const given = await readExamples('in')
      const refusals = learners.flatMap((learner) => {
        try {
          const saved = learner.learn(given, { seed: 1 }).save()
          assertFinite(saved)
          const model = learner.load(saved)
          for (const { scene, sentences } of given) assertFinite(model.read(sentences.at(-1)?.text ?? '', scene))
          return []
        } catch (error) {
          if (error.name !== 'InputError') throw error
          assert.doesNotMatch(error.message, /model is damaged/)
          return [error]
        }
      })
      if (refusals.length > 0) throw refusals[0]
    },
  }
}
