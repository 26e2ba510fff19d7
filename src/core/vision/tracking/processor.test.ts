import { expect, test } from 'vitest'
import { InputError } from '../../errors.ts'
import type { Move, Scene, SceneObject, Vec3 } from '../../scene/scene.ts'
import { SimulatedCamera } from '../../simulator/camera/camera.ts'
import { film } from '../../simulator/camera/film.ts'
import { gapBetween } from '../vectors.ts'
import { examplesOf, sceneAt } from './examples.ts'
import { TakeProcessor } from './processor.ts'

const RED: Vec3 = [220, 45, 40]
const BLUE: Vec3 = [40, 85, 220]
const TABLE: Scene['table'] = [0.5, 0.5]
const SLOW = 60_000

const thing = (id: string, position: Vec3, rgb = RED, more: Partial<SceneObject> = {}): SceneObject => ({
  id,
  position,
  size: [0.05, 0.05, 0.05],
  rgb,
  ...more,
})
const near = (point: Vec3) => expect.toSatisfy((seen: Vec3) => gapBetween(seen, point) < 0.008)

/** Processes the scenes as frames a tenth of a second apart, with no robot state. */
function watch(scenes: SceneObject[][], cameraAt?: (index: number) => SimulatedCamera) {
  const first = cameraAt?.(0) ?? new SimulatedCamera(TABLE)
  const processor = new TakeProcessor({ table: first.table })
  const seen = scenes.map((objects, index) =>
    processor.push((cameraAt?.(index) ?? first).render({ table: TABLE, objects }, index / 10)),
  )
  return { seen, take: processor.result() }
}
const times = <T>(count: number, make: (index: number) => T): T[] => Array.from({ length: count }, (_, at) => make(at))

test.each(['robot', 'hand'] as const)(
  'a long recording of a %s is cut into its demonstrations, among look-alikes',
  (arm) => {
    const objects = [
      thing('a', [0.15, 0.4, 0.025]),
      thing('b', [0.2, 0.2, 0.025]),
      thing('c', [0.35, 0.1, 0.025], BLUE),
    ]
    const moves: Move[] = [
      { object: 'a', to: [0.2, 0.25, 0.025] },
      { object: 'b', to: [0.35, 0.1, 0.075] },
      { object: 'a', held: true },
      { object: 'a', to: [0.2, 0.25, 0.025], actions: ['discard'] },
    ]
    const camera = new SimulatedCamera(TABLE, { arm })
    const processor = new TakeProcessor({ table: camera.table })
    for (const { frame, gripper } of film(camera, { table: TABLE, objects }, moves, { rate: 15, pause: 1.2 }))
      processor.push(frame, arm === 'robot' ? gripper : undefined)
    const take = processor.result()
    const examples = examplesOf(JSON.parse(JSON.stringify(take)), 'take')
    const [a, b] = objects.map(
      ({ position }) => examples[0].scene!.objects.find((o) => gapBetween(o.position, position) < 0.008)!.id,
    )
    const [approach, depart] = arm === 'robot' ? [['approach'], ['depart']] : [[], []]
    const carry = [...approach, 'grasp', 'lift', 'move', 'lower', 'discard', ...depart]
    expect(examples.map((example) => example.moves)).toEqual([
      [{ object: a, to: near(moves[0].to!), actions: carry }],
      [{ object: b, to: near(moves[1].to!), actions: carry }],
      [{ object: a, held: true, actions: [...approach, 'grasp', 'lift'] }],
      [{ object: a, to: near(moves[3].to!), actions: ['discard'] }],
    ])
    expect(examples.map(({ scene }) => scene!.objects.length)).toEqual([3, 3, 3, 3])
  },
  SLOW,
)

const screen = thing('screen', [0.2, 0.25, 0.08], BLUE, { size: [0.04, 0.14, 0.16] })

test('an object keeps its identity as it passes behind another', () => {
  const { seen, take } = watch(times(26, (at) => [screen, thing('a', [0.28, 0.45 - 0.02 * Math.min(at, 20), 0.025])]))
  const { id } = seen[0].objects.find(({ position }) => position[1] > 0.4)!
  expect(take.objects).toHaveLength(2)
  expect(seen.at(-1)!.objects.find((object) => object.id === id)!.position).toEqual(near([0.28, 0.05, 0.025]))
})

test('an object that was hidden was there from the start, and one that is brought in was not', () => {
  const hidden = thing('a', [0.26, 0.25, 0.025])
  const brought = thing('b', [0.4, 0.45, 0.025], [50, 175, 70])
  const aside = (at: number): SceneObject => ({ ...screen, position: [0.2, 0.25 - 0.02 * Math.min(at, 8), 0.08] })
  const { seen, take } = watch(times(24, (at) => [aside(at), hidden, ...(at > 12 ? [brought] : [])]))
  expect([seen[0], sceneAt(take, 0), sceneAt(take, take.end)].map(({ objects }) => objects.length)).toEqual([1, 2, 3])
})

test('an object that is taken away leaves the scene, and its twin is not mistaken for it', () => {
  const pair = [thing('a', [0.2, 0.4, 0.025]), thing('b', [0.2, 0.2, 0.025])]
  const { take } = watch(times(12, (at) => pair.slice(at < 3 ? 0 : 1)))
  expect(sceneAt(take, take.end).objects.map(({ position }) => position)).toEqual([near(pair[1].position)])
  expect(take.actions).toEqual([])
})

test('an object that is lowered out of sight has been put down', () => {
  const wall = { ...screen, position: [0.2, 0.25, 0.12] as Vec3, size: [0.04, 0.14, 0.24] as Vec3 }
  const path = (at: number): Vec3 => [
    0.3,
    0.45 - 0.025 * Math.min(8, Math.max(0, at - 5)),
    0.025 + 0.025 * Math.max(0, Math.min(at, 8, 21 - at)),
  ]
  const { take } = watch(times(30, (at) => [wall, thing('a', path(at))]))
  expect(examplesOf(take, 'take').flatMap(({ moves }) => moves)).toMatchObject([{ to: near([0.3, 0.25, 0.025]) }])
})

test('an object keeps its size when it is held up in the air', () => {
  const { take } = watch(times(16, (at) => [thing('a', [0.2, 0.25, 0.025 + 0.02 * Math.min(at, 6)])]))
  expect(take.objects.map(({ size }) => size)).toEqual([near([0.05, 0.05, 0.05])])
  expect(examplesOf(take, 'take')[0].moves).toEqual([{ object: 'o0', held: true, actions: ['grasp', 'lift'] }])
})

test.each([
  ['the colour of the table', [176, 146, 110], false],
  ['a camera with no colour', RED, true],
] as [string, Vec3, boolean][])('a slide is seen with %s', (_, rgb, isBlack) => {
  const camera = new SimulatedCamera(TABLE)
  const processor = new TakeProcessor({ table: camera.table })
  for (let at = 0; at < 24; at++) {
    const objects = [thing('a', [0.2, 0.1 + 0.01 * Math.min(16, Math.max(0, at - 3)), 0.025], rgb)]
    const frame = camera.render({ table: TABLE, objects }, at / 10)
    if (isBlack) frame.rgb.fill(0)
    processor.push(frame)
  }
  expect(examplesOf(processor.result(), 'take')[0].moves).toEqual([
    { object: 'o0', to: near([0.2, 0.26, 0.025]), actions: ['move'] },
  ])
})

test('a turn on the spot is seen', () => {
  const bar = (yaw: number) => thing('a', [0.2, 0.25, 0.02], RED, { size: [0.04, 0.12, 0.04], yaw })
  const { take } = watch(times(16, (at) => [bar(0.1 * Math.min(at, 10))]))
  expect(take.actions.map(({ action }) => action)).toEqual(['grasp', 'rotate', 'discard'])
})

test('a knock to the camera moves nothing on the table', () => {
  const objects = [screen, thing('a', [0.1, 0.4, 0.025]), thing('b', [0.3, 0.1, 0.025])]
  const cameraAt = (at: number) =>
    new SimulatedCamera(TABLE, { seed: at, eye: at < 2 ? [-0.3, 0.25, 0.7] : [-0.31, 0.24, 0.66] })
  const { seen, take } = watch(
    times(6, () => objects),
    cameraAt,
  )
  expect(seen.at(-1)!.objects.map(({ position }) => position)).toEqual(
    seen[0].objects.map(({ position }) => near(position)),
  )
  expect(take.actions).toEqual([])
})

test('a gripper that is nowhere for a frame leaves no mark on the take', () => {
  const frame = new SimulatedCamera(TABLE).render({ table: TABLE, objects: [thing('a', [0.2, 0.4, 0.025])] })
  const processor = new TakeProcessor()
  for (const [time, x] of [0.2, 0.2, NaN, 0.2].entries())
    processor.push({ ...frame, time }, { position: [x, 0.4, 0.025], closed: true })
  expect(JSON.stringify(processor.result())).not.toContain('null')
})

test('blank, repeated and resized frames do no harm', () => {
  const scene = { table: TABLE, objects: [thing('a', [0.2, 0.4, 0.025])] }
  const frame = new SimulatedCamera(TABLE).render(scene)
  const blank = { ...frame, depth: new Uint16Array(frame.depth.length) }
  const processor = new TakeProcessor()
  expect(() => processor.push(blank)).toThrow(InputError)
  expect(() => processor.result()).toThrow(InputError)
  for (const next of [frame, frame, { ...blank, time: 1 }, { ...frame, time: 2 }, frame]) processor.push(next)
  expect(() => processor.push(new SimulatedCamera(TABLE, { size: [64, 48] }).render(scene, 3))).toThrow(InputError)
  expect(processor.result()).toMatchObject({ start: 0, end: 2, actions: [], objects: [{ id: 'o0' }] })
})
