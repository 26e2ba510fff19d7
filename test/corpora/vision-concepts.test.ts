import { decode } from 'fast-png'
import { globSync, readFileSync } from 'node:fs'
import { basename } from 'node:path'
import { expect, test } from 'vitest'
import { learnConcepts } from '../../src/core/concepts/concepts.ts'
import { vMeasure } from '../../src/core/evaluation/v-measure.ts'
import { gaussian, pick, seededRandom } from '../../src/core/random.ts'
import { planarDistance } from '../../src/core/scene/places.ts'
import type { Scene, SceneObject, Vec3 } from '../../src/core/scene/scene.ts'
import { SimulatedCamera } from '../../src/core/simulator/camera/camera.ts'
import { medianColour } from '../../src/core/vision/parts/colour.ts'
import { detect } from '../../src/core/vision/detect.ts'
import { shapeOf } from '../../src/core/vision/fpfh.ts'
import { cloudOf } from '../../src/core/vision/frame.ts'
import { lengthOf, minus, pointAt } from '../../src/core/vision/vectors.ts'
import { dataPath } from './shared.ts'

type Seen = { object: SceneObject; shape: string; colour: string }

const TABLE: Scene['table'] = [0.6, 0.6]
const COLOURS = Object.entries({
  red: [220, 45, 40],
  orange: [240, 130, 30],
  yellow: [240, 210, 45],
  green: [50, 175, 70],
  cyan: [55, 210, 215],
  blue: [40, 85, 220],
  magenta: [175, 60, 195],
  grey: [120, 120, 120],
  white: [240, 240, 240],
})
const BLOCK = [0.05, 0.05, 0.05]
const SHAPES = Object.entries({
  cube: BLOCK,
  prism: BLOCK,
  ball: BLOCK,
  cylinder: BLOCK,
  bowl: [0.12, 0.12, 0.05],
  mug: [0.075, 0.1, 0.08],
})

/** Prints and gives the V-measure of each space, in percent. */
function measure(title: string, seen: Seen[]) {
  const scene = { table: TABLE, objects: seen.map(({ object }) => object) }
  const concepts = learnConcepts([{ id: title, scene, sentences: [] }], 1)
  return (['shape', 'colour'] as const).map((truth) => {
    const space = truth === 'shape' ? 'fpfh' : truth
    const conceptOf = (object) => concepts.ofObject(object).find((concept) => concept.space === space)?.id ?? ''
    const { v } = vMeasure(seen.map((item) => [item[truth], conceptOf(item.object)]))
    console.log(
      `${title}: ${seen.length} objects, ${concepts.inSpace(space).length} ${space} concepts, V ${v.toFixed(1)}`,
    )
    return v
  })
}

/** Six objects a scene, anywhere and at any yaw. Every detection counts, as the true object nearest to it. */
function rendered(seed: number, variation: number): Seen[] {
  const random = seededRandom(seed)
  const camera = new SimulatedCamera(TABLE, { seed })
  return Array.from({ length: 100 }).flatMap(() => {
    const truth: Seen[] = []
    while (truth.length < 6) {
      const [[shape, usual], [colour, paint]] = [pick(random, SHAPES), pick(random, COLOURS)]
      const scale = 1 + variation * (2 * random() - 1)
      const size = usual.map((side) => side * scale) as Vec3
      const [right, away] = [random(), random()]
      const position: Vec3 = [0.07 + 0.46 * away, 0.53 - 0.46 * right, size[2] / 2]
      if (truth.some(({ object }) => planarDistance(object.position, position) < 0.14)) continue
      const rgb = paint.map((value) => Math.min(255, value + 4 * gaussian(random))) as Vec3
      truth.push({
        shape,
        colour,
        object: { id: '', position, size, rgb, yaw: 2 * Math.PI * random(), features: { shape } },
      })
    }
    const frame = camera.render({ table: TABLE, objects: truth.map(({ object }) => object) })
    return detect(cloudOf(frame)).scene.objects.map((object) => {
      const gap = (item: Seen) => planarDistance(item.object.position, object.position)
      return { ...truth.toSorted((a, b) => gap(a) - gap(b))[0], object }
    })
  })
}

test.each([
  [0.1, 90],
  [0.25, 75],
])('finds 6 shapes and 9 colours in rendered scenes whose sizes vary by %d', (variation, floor) => {
  const [shape, colour] = measure(`Sizes within ${variation}`, rendered(11, variation))
  expect(shape).toBeGreaterThan(floor)
  expect(colour).toBeGreaterThan(97)
})

test('groups real objects by category, and gives each the same colour from two views', () => {
  const seen = globSync(`${dataPath('rgbd/objects')}/*/*/*_crop.png`)
    .toSorted()
    .map((file): Seen => {
      const [colours, mask, { width, height, data }] = ['crop', 'maskcrop', 'depthcrop'].map((kind) =>
        decode(readFileSync(file.replace('crop.png', `${kind}.png`))),
      )
      const [left, top] = readFileSync(file.replace('crop.png', 'loc.txt'), 'utf8').split(',').map(Number)
      const intrinsics = { width, height, fx: 570.3, fy: 570.3, cx: 320 - left, cy: 240 - top }
      const { xyz, rgb } = cloudOf({ intrinsics, depth: data as Uint16Array, rgb: colours.data as Uint8Array })
      const rowBytes = mask.data.length / height
      // The mask has one bit for each pixel.
      const isMasked = (at: number) =>
        (mask.data[Math.floor(at / width) * rowBytes + ((at % width) >> 3)] << ((at % width) & 7)) & 128
      const pixels = [...data.keys()].filter((at) => isMasked(at) && data[at] > 0)
      const features = { fpfh: shapeOf(Float32Array.from(pixels.flatMap((at) => pointAt(xyz, at)))) }
      const [, instance, category] = /^((\D+)_\d+)/.exec(basename(file))!
      const paint = medianColour(pixels.map((at) => pointAt(rgb!, at)))
      return {
        shape: category,
        colour: instance,
        object: { id: file, position: [0, 0, 0], size: [1, 1, 1], rgb: paint, features },
      }
    })
  const [shape] = measure('RGB-D Objects', seen)
  expect(shape).toBeGreaterThan(75)
  for (const [first, second] of Map.groupBy(seen, ({ colour }) => colour).values()) {
    expect(lengthOf(minus(first.object.rgb!, second.object.rgb!))).toBeLessThan(6)
  }
})
