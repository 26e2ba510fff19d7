import * as fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { InputError } from '../errors.ts'
import { seededRandom, shuffled } from '../random.ts'
import type { Scene, SceneObject, Vec3 } from '../scene/scene.ts'
import { findSupports, TABLE } from '../scene/support.ts'
import { armOf } from '../simulator/camera/bodies.ts'
import { SimulatedCamera, type CameraOptions } from '../simulator/camera/camera.ts'
import { detect } from './detect.ts'
import { thinOut } from './fpfh.ts'
import { cloudOf, frameOf } from './frame.ts'
import { toCamera, toTable, type TableFrame } from './table-frame.ts'
import { gapBetween, lengthOf, minus, plus, pointAt, scaled } from './vectors.ts'

const [RED, GREEN, BLUE]: Vec3[] = [
  [220, 45, 40],
  [50, 175, 70],
  [40, 85, 220],
]
const EXTENT: Scene['table'] = [0.5, 0.6]

function thing(shape: string, position: Vec3, rgb: Vec3, more: Partial<SceneObject> = {}): SceneObject {
  return { id: position.join(), position, size: [0.05, 0.05, 0.05], rgb, features: { shape }, ...more }
}

function film(objects: SceneObject[], gripper?: Scene['gripper'], options?: CameraOptions) {
  const camera = new SimulatedCamera(EXTENT, options)
  const scene = { table: EXTENT, objects, gripper }
  const frame = camera.render(scene)
  return { camera, scene, frame, cloud: cloudOf(frame) }
}

/** Checks that there is one detection at each object, and gives them in the objects' order. */
function match(seen: Scene, objects: SceneObject[], within = 0.008): SceneObject[] {
  expect(seen.objects).toHaveLength(objects.length)
  return objects.map(({ position, size }) => {
    const isIt = (object: SceneObject) =>
      lengthOf(minus(object.position, position)) < within && Math.abs(object.size[1] - size[1]) < 0.03
    expect(
      seen.objects.filter(isIt),
      `${position} in ${seen.objects.map((object) => `${object.position} ${object.size}`).join('; ')}`,
    ).toHaveLength(1)
    return seen.objects.find(isIt)!
  })
}

const APART = [
  thing('cube', [0.15, 0.48, 0.02], RED, { size: [0.05, 0.09, 0.04], yaw: 0.5 }),
  thing('ball', [0.35, 0.3, 0.025], GREEN),
  thing('cylinder', [0.3, 0.1, 0.05], BLUE, { size: [0.05, 0.05, 0.1] }),
  thing('bowl', [0.12, 0.25, 0.025], BLUE, { size: [0.12, 0.12, 0.05] }),
  thing('mug', [0.36, 0.48, 0.04], GREEN, { size: [0.075, 0.1, 0.08] }),
]

describe('the table', () => {
  test.each<Vec3>([
    [-0.3, 0.3, 0.76],
    [-0.35, 0.55, 0.6],
    [0.2, 0.3, 0.9],
  ])('is found above the floor from %d, %d, %d', (...eye) => {
    const { camera, cloud } = film(APART, undefined, { eye })
    const { table } = detect(cloud)
    for (const corner of [
      [0, 0, 0],
      [...EXTENT, 0],
    ] as Vec3[]) {
      expect(lengthOf(minus(toTable(table, toCamera(camera.table, corner)), corner))).toBeLessThan(0.008)
    }
    expect(lengthOf(minus([...table.extent, 0], [...EXTENT, 0]))).toBeLessThan(0.01)
  })

  test("has the scene's own axes under the default camera: +x up the picture, and +y to its left", () => {
    const objects = [
      thing('cube', [0.1, 0.1, 0.025], RED),
      thing('cube', [0.4, 0.1, 0.025], GREEN),
      thing('cube', [0.1, 0.45, 0.025], BLUE),
    ]
    const { cloud } = film(objects)
    const { scene, labels } = detect(cloud)
    expect(scene.table).toEqual(EXTENT.map((side) => expect.closeTo(side, 1.7)))
    const [corner, alongX, alongY] = match(scene, objects).map((object) => {
      const pixel = labels.indexOf(scene.objects.indexOf(object) + 1)
      return { column: pixel % cloud.width, row: Math.floor(pixel / cloud.width) }
    })
    expect(alongX.row).toBeLessThan(corner.row - 50)
    expect(alongY.column).toBeLessThan(cloud.width / 2)
    expect(corner.column).toBeGreaterThan(cloud.width / 2)
  })

  test('has no objects when bare', () => expect(detect(film([]).cloud).scene.objects).toEqual([]))

  test('is found whole when a hundred blocks crowd it', () => {
    const table: Scene['table'] = [0.9, 0.9]
    const objects = Array.from({ length: 100 }, (_, at) =>
      thing('cube', [0.09 * ((at % 10) + 0.5), 0.09 * (Math.floor(at / 10) + 0.5), 0.02], RED, {
        size: [0.04, 0.04, 0.04],
      }),
    )
    match(detect(cloudOf(new SimulatedCamera(table).render({ table, objects }))).scene, objects, 0.015)
  })

  test.each<[string, (point: Vec3, table: TableFrame) => Vec3, RegExp]>([
    ['in millimetres', (point) => scaled(point, 1000), /in metres/],
    ['on a map', (point) => plus(point, [5e5, 5e5, 0]), /measured from the camera/],
    ["in the table's own frame", (point, table) => toTable(table, point), /VIEWPOINT/],
    ['on one line', ([x]) => [x, x, 1], /no table/],
    ['with no valid point', () => [NaN, NaN, NaN], /no table/],
  ])('is not found in a cloud %s, and the message says what to give', (_, change, message) => {
    const { camera, cloud } = film(APART, undefined, { size: [256, 212] })
    for (let at = 0; at < 256 * 212; at++) cloud.xyz.set(change(pointAt(cloud.xyz, at), camera.table), 3 * at)
    expect(() => detect(cloud)).toThrow(message)
  })
})

describe('objects', () => {
  test('have their whole size, yaw, colour and points', () => {
    const { camera, frame, cloud } = film(APART)
    const { scene, labels } = detect(cloud)
    const found = match(scene, APART)
    for (const [at, { size, rgb, features }] of found.entries()) {
      expect(lengthOf(minus(size, APART[at].size))).toBeLessThan(0.012)
      expect(lengthOf(minus(rgb!, APART[at].rgb!))).toBeLessThan(50)
      expect(features?.fpfh).toHaveLength(33)
      const own = labels.filter((_, pixel) => camera.labels[pixel] === at + 1 && frame.depth[pixel] > 0)
      expect(own.filter((label) => scene.objects[label - 1] === found[at]).length / own.length).toBeGreaterThan(0.8)
    }
    expect(found[0].yaw).toBeCloseTo(0.5, 1)
  })

  test('are told apart when flush, stacked or in a bowl, and rest on the right things', () => {
    const objects = [
      thing('cube', [0.2, 0.5, 0.025], RED),
      thing('cube', [0.2, 0.5, 0.075], GREEN),
      thing('prism', [0.2, 0.5, 0.125], BLUE),
      thing('cube', [0.3, 0.35, 0.025], BLUE),
      thing('cube', [0.3, 0.3, 0.025], RED),
      thing('cube', [0.35, 0.12, 0.025], GREEN),
      thing('cube', [0.35, 0.12, 0.075], GREEN),
      thing('bowl', [0.1, 0.2, 0.025], BLUE, { size: [0.14, 0.14, 0.05] }),
      thing('ball', [0.1, 0.2, 0.029], RED),
    ]
    const { scene } = detect(film(objects).cloud)
    const supports = findSupports({ ...scene, objects: match(scene, objects) })
    expect(supports).toEqual(findSupports({ ...scene, objects }))
    expect([...supports].slice(0, 7)).toEqual([TABLE, 0, 1, TABLE, TABLE, TABLE, 5])
  })

  test.each([0.025, 0.03, 0.05])('are told apart in stacks of blocks %d m wide, of one colour or several', (side) => {
    const stacks: [number, number, ...[string, Vec3][]][] = [
      [0.15, 0.5, ['cube', RED], ['cube', GREEN], ['prism', BLUE]],
      [0.3, 0.38, ['cube', BLUE], ['ball', RED]],
      [0.12, 0.27, ['cube', GREEN], ['cube', GREEN], ['cube', RED]],
      [0.33, 0.17, ['cube', RED], ['cylinder', RED]],
      [0.15, 0.07, ['cube', BLUE]],
    ]
    const objects = stacks.flatMap(([x, y, ...blocks]) =>
      blocks.map(([shape, rgb], level) =>
        thing(shape, [x, y, (level + 0.5) * side], rgb, { size: [side, side, side] }),
      ),
    )
    const missed = [1, 2, 3, 4, 5, 6].flatMap((seed) => {
      const seen = detect(film(objects, undefined, { seed }).cloud).scene.objects
      return objects.filter(({ position }) => !seen.some((one) => gapBetween(one.position, position) < side / 4))
    })
    expect(missed.length / (6 * objects.length)).toBeLessThan(0.05)
  })

  test.each([1, 2, 3, 4, 5, 6])('rest in the bowl that they lie in: seed %d', (seed) => {
    const objects = [
      thing('bowl', [0.1, 0.2, 0.025], BLUE, { size: [0.14, 0.14, 0.05] }),
      thing('ball', [0.1, 0.2, 0.029], RED),
    ]
    const { scene } = detect(film(objects, undefined, { seed }).cloud)
    const bowlFirst = scene.objects.toSorted((a, b) => b.size[0] - a.size[0])
    expect([...findSupports({ ...scene, objects: bowlFirst })]).toEqual([TABLE, 0])
  })

  test('are as wide as their base if they are pointed', () => {
    const [{ size }] = detect(film([thing('prism', [0.2, 0.3, 0.025], RED)]).cloud).scene.objects
    expect(gapBetween(size, [0.05, 0.05, 0.05])).toBeLessThan(0.006)
  })

  test('keep their own height on a block that is hidden', () => {
    const top = thing('cube', [0.3, 0.3, 0.075], GREEN)
    const screen = thing('cube', [0.23, 0.3, 0.055], BLUE, { size: [0.03, 0.14, 0.11] })
    const seen = [top, screen, thing('cube', [0.2, 0.1, 0.025], RED)]
    match(detect(film([...seen, thing('cube', [0.3, 0.3, 0.025], RED)]).cloud).scene, seen)
  })

  test('stay one when something in front cuts them in two', () => {
    const objects = [
      thing('cube', [0.25, 0.3, 0.025], RED, { size: [0.05, 0.2, 0.05] }),
      thing('cylinder', [0.18, 0.3, 0.1], BLUE, { size: [0.05, 0.05, 0.2] }),
    ]
    match(detect(film(objects).cloud).scene, objects)
  })

  test('are the same in a shuffled cloud, with labels in its order', () => {
    const { camera, cloud } = film(APART)
    const order = shuffled(seededRandom(1), [...camera.labels.keys()])
    const xyz = Float32Array.from(order.flatMap((at) => pointAt(cloud.xyz, at)))
    const rgb = Uint8Array.from(order.flatMap((at) => pointAt(cloud.rgb!, at)))
    const { scene, labels } = detect({ width: order.length, height: 1, xyz, rgb })
    const found = match(scene, APART, 0.012)
    const right = labels.filter(
      (label, at) => label && scene.objects[label - 1] === found[camera.labels[order[at]] - 1],
    )
    expect(right.length / labels.filter(Boolean).length).toBeGreaterThan(0.97)
  })

  test('are found in a thinned cloud with no colour', () => {
    const objects = APART.slice(0, 3)
    const xyz = thinOut(film(objects).cloud.xyz.filter((value) => !Number.isNaN(value)))
    const { scene } = detect({ width: xyz.length / 3, height: 1, xyz })
    expect(match(scene, objects, 0.015)[0].rgb).toBeUndefined()
  })
})

describe.each(['robot', 'hand'] as const)('a %s', (arm) => {
  const held = thing('cube', [0.2, 0.3, 0.2], GREEN)
  const objects = [thing('cube', [0.15, 0.48, 0.025], RED), held]

  test.each(['nothing', 'gripper', 'arm'])('is left out and what it holds is not, given %s', (hint) => {
    const { camera, scene, cloud } = film(objects, { position: held.position, holding: held.id }, { arm })
    const hints = {
      table: camera.table,
      gripper: hint === 'gripper' ? held.position : undefined,
      arm: hint === 'arm' ? armOf(scene) : undefined,
    }
    match(detect(cloud, hints).scene, objects, 0.012)
  })
})

test('a frame survives the trip through a cloud', () => {
  const { frame, cloud } = film(APART)
  expect(frameOf(cloud, frame.intrinsics, 0).depth.every((depth, at) => depth === frame.depth[at])).toBe(true)
})

test('any cloud gives finite objects or an InputError', async () => {
  const { camera, cloud: good } = film(APART, undefined, { size: [128, 106] })
  const damage = fc.array(fc.tuple(fc.nat(good.xyz.length - 1), fc.nat(3000), fc.float()), { maxLength: 6 })
  const shape = fc.constantFrom([128, 106], [128 * 106, 1], [106, 128], [1, 50], [2, 2], [0, 1])
  await fc.assert(
    fc.property(damage, shape, fc.boolean(), (runs, [width, height], isKnown) => {
      const xyz = good.xyz.slice(0, 3 * width * height)
      for (const [from, length, value] of runs) xyz.fill(value, from, from + length)
      try {
        const { scene, labels } = detect({ width, height, xyz, rgb: good.rgb }, isKnown ? { table: camera.table } : {})
        expect(labels).toHaveLength(width * height)
        expect(JSON.stringify(scene)).not.toContain('null')
      } catch (error) {
        if (!(error instanceof InputError)) throw error
      }
    }),
    { seed: 1, numRuns: 150 },
  )
})
