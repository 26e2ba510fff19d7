import { expect, test } from 'vitest'
import type { Scene, SceneObject, Vec3 } from '../../scene/scene.ts'
import { cloudOf } from '../../vision/frame.ts'
import { toTable } from '../../vision/table-frame.ts'
import { pointAt } from '../../vision/vectors.ts'
import { SimulatedCamera } from './camera.ts'
import { film } from './film.ts'

const thing = (shape: string, more: Partial<SceneObject> = {}): SceneObject => ({
  id: 'a',
  position: [0.25, 0.25, 0.04],
  size: [0.08, 0.08, 0.08],
  rgb: [220, 40, 40],
  features: { shape },
  ...more,
})
const sceneOf = (object: SceneObject): Scene => ({ table: [0.5, 0.5], objects: [object] })

/** The object's points, from its centre. */
function pointsOf(object: SceneObject, eye?: Vec3): Vec3[] {
  const camera = new SimulatedCamera([0.5, 0.5], { eye })
  const { xyz } = cloudOf(camera.render(sceneOf(object)))
  return [...camera.labels.keys()]
    .filter((pixel) => camera.labels[pixel] === 1 && xyz[3 * pixel + 2] > 0)
    .map((pixel) => toTable(camera.table, pointAt(xyz, pixel)).map((at, axis) => at - object.position[axis]) as Vec3)
}

const shareOf = (points: Vec3[], holds: (point: Vec3) => boolean) => points.filter(holds).length / points.length

test.each<[string, (point: Vec3) => number]>([
  ['cube', (point) => Math.max(...point.map(Math.abs))],
  ['ball', (point) => Math.hypot(...point)],
  ['cylinder', ([x, y, z]) => Math.max(Math.hypot(x, y), z)],
  ['prism', ([x, y, z]) => Math.max(Math.abs(x), Math.abs(y)) + (z + 0.04) / 2],
])('the points of a %s lie on its surface, with noise', (shape, reach) => {
  const points = pointsOf(thing(shape))
  expect(shareOf(points, (point) => Math.abs(reach(point) - 0.04) < 0.004)).toBeGreaterThan(0.95)
  expect(shareOf(points, (point) => Math.abs(reach(point) - 0.04) < 0.0003)).toBeLessThan(0.6)
})

test.each(['bowl', 'mug'])('a %s is hollow', (shape) => {
  const middle = pointsOf(thing(shape), [0.2, 0.25, 0.8]).filter(([x, y]) => Math.hypot(x, y - 0.005) < 0.012)
  expect(shareOf(middle, ([, , z]) => z < -0.025)).toBe(1)
})

test('an object is turned by its yaw', () => {
  const points = pointsOf(thing('cube', { size: [0.2, 0.02, 0.08], yaw: Math.PI / 4 }))
  expect(shareOf(points, ([x, y]) => Math.abs(x - y) < 0.02)).toBeGreaterThan(0.95)
})

test('frames follow from the seed, at any size, and have holes at edges', () => {
  const render = (seed: number) =>
    new SimulatedCamera([0.5, 0.5], { seed, size: [160, 120] }).render(sceneOf(thing('cube')))
  const { depth, rgb } = render(1)
  expect([depth.length, rgb.length]).toEqual([160 * 120, 3 * 160 * 120])
  expect(render(1).depth.join()).toBe(depth.join())
  expect(render(2).depth.join()).not.toBe(depth.join())
  expect(depth.filter((value) => value === 0).length).toBeGreaterThan(100)
})

test('the arm hides what is behind it', () => {
  const camera = new SimulatedCamera([0.5, 0.5])
  const seen = (scene: Scene) => camera.render(scene) && camera.labels.filter(Boolean).length
  const scene = sceneOf(thing('cube'))
  expect(seen({ ...scene, gripper: { position: [0.15, 0.25, 0.08], holding: null } })).toBeLessThan(0.6 * seen(scene))
})

test('a film closes the gripper on the object, and ends with the move made', () => {
  const camera = new SimulatedCamera([0.5, 0.5], { size: [32, 24] })
  const shots = [...film(camera, sceneOf(thing('cube')), [{ object: 'a', to: [0.1, 0.1, 0.04] }], { start: 7 })]
  expect(shots.map(({ frame }) => frame.time)).toEqual(shots.map((_, index) => 7 + index / 30))
  expect(shots.find(({ gripper }) => gripper.closed)!.gripper.position).toEqual([0.25, 0.25, 0.04])
  expect([shots.at(-1)!.gripper.closed, shots.at(-1)!.scene.objects[0].position]).toEqual([false, [0.1, 0.1, 0.04]])
})
