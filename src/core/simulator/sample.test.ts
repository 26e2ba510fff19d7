import * as fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { judge } from '../evaluation/judge.ts'
import { seededRandom } from '../random.ts'
import { nodesOf, toElements } from '../rcl/elements.ts'
import { execute } from '../rcl/execute.ts'
import { parseTree } from '../rcl/parse.ts'
import { GEOMETRY_CONCEPTS } from '../concepts/geometry.ts'
import { findSupports, TABLE } from '../scene/support.ts'
import { planMotion } from './motion.ts'
import { randomScene, sampleExamples, showcaseScene } from './sample.ts'

const PURE = {
  red: [255, 0, 0],
  green: [30, 180, 40],
  blue: [0, 50, 255],
  yellow: [255, 255, 0],
  cyan: [0, 255, 255],
  magenta: [200, 0, 200],
  gray: [128, 128, 128],
  white: [255, 255, 255],
}
const colourOf = ({ rgb }) => {
  const gap = (name) => Math.hypot(...PURE[name].map((value, channel) => value - rgb[channel]))
  return Object.keys(PURE).sort((a, b) => gap(a) - gap(b))[0]
}
const MEANS = {
  'to-left': [0, 1, 0],
  'to-right': [0, -1, 0],
  forward: [1, 0, 0],
  backward: [-1, 0, 0],
  1: [1],
  2: [2],
  3: [3],
}
const GRIPS = {
  take: { before: false, after: true },
  drop: { before: true, after: false },
  move: { before: false, after: false },
}
const LOCATIONS = {
  left: 'y-high',
  leftmost: 'y-high',
  right: 'y-low',
  rightmost: 'y-low',
  front: 'x-high',
  back: 'x-low',
  center: 'centre',
  region: 'centre',
  board: 'table',
}
const DIRECTIONS = { above: 'on', within: 'at', left: 'to-left', right: 'to-right' }

/** Perception with no learning, so that the executor checks the generator. */
const truth = {
  byId: (id) => GEOMETRY_CONCEPTS.find((concept) => concept.id === id) ?? { id, mean: MEANS[id], grip: GRIPS[id] },
  ofObject: (object) => [{ id: colourOf(object) }, { id: object.features.shape }],
  ofOffset: () => ({}),
}

function run(text, scene) {
  const original = parseTree(text)
  const tree = toElements(original)
  for (const node of nodesOf(tree)) {
    if (node.label === 'location') node.value = LOCATIONS[node.value] ?? node.value
    if (node.label === 'direction') node.value = DIRECTIONS[node.value] ?? node.value
    if (node.label === 'action' && original.label === 'sequence') node.value = 'move'
  }
  return execute(tree, scene, truth)
}

describe('the sample', () => {
  const examples = sampleExamples(1)
  const sentences = examples.flatMap((example) => example.sentences)

  it('is the same for the same seed, and differs for another', () => {
    expect(sampleExamples(1)).toEqual(examples)
    expect(sampleExamples(2)).not.toEqual(examples)
  })

  it('gives each demonstration 3 to 5 different sentences, labelled as generated and tagged in full', () => {
    expect(examples.length).toBeGreaterThanOrEqual(300)
    const counts = examples.map((example) => new Set(example.sentences.map(({ text }) => text)).size)
    expect(new Set(counts)).toEqual(new Set([3, 4, 5]))
    for (const { text, words, generated } of sentences) {
      expect([generated, words.map((word) => word.text).join(' ')]).toEqual([true, text])
    }
  })

  it.each([1, 2, 3])('has trees that allow the move shown and no other (seed %i)', (seed) => {
    const wrong = sampleExamples(seed).flatMap((example) =>
      example.sentences.filter((sentence) => {
        const moves = run(sentence.tree, example.scene)
        return judge({ example, sentence, reading: { moves } }).tallies.execution[0] === 0
      }),
    )
    expect(wrong.map(({ text }) => text)).toEqual([])
  })

  it('shows only moves that the arm can make', () => {
    for (const { scene, moves } of examples) expect(planMotion(scene, moves).length).toBeGreaterThan(0)
  })

  it.each([
    'put the',
    'red pyramid',
    'blue block',
    'nearest the left edge',
    'tower',
    'leftmost',
    'one$',
    'drop',
    'put down',
  ])('says "%s" often enough to learn', (phrase) =>
    expect(sentences.filter(({ text }) => text.match(phrase)).length).toBeGreaterThanOrEqual(10),
  )
})

it('has one right answer to the showcase command, among three blue blocks', () => {
  const scene = showcaseScene()
  const command = (modifier) =>
    `(event: (action: move) (entity: (color: red) (type: prism)) (destination: (spatial-relation: (relation: above) (entity: (color: blue) (type: cube) ${modifier}))))`
  expect(run(command(''), scene)).toHaveLength(3)
  const moves = run(command('(spatial-relation: (relation: nearest) (entity: (indicator: left) (type: edge)))'), scene)
  expect(moves).toHaveLength(1)
  expect(moves[0].to[1]).toBeCloseTo(0.43, 2)
})

it('stands everything in a random scene on the table or on a cube', async () => {
  await fc.assert(
    fc.property(fc.integer(), (seed) => {
      const scene = randomScene(seededRandom(seed))
      findSupports(scene).forEach((support, index) => {
        if (support === TABLE) expect(scene.objects[index].position[2]).toBe(0.025)
        else expect(scene.objects[support].features.shape).toBe('cube')
      })
    }),
    { seed: 1 },
  )
})
