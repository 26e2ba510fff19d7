import { expect, test } from 'vitest'
import type { Scene, SceneObject } from '../../src/core/scene/scene.ts'
import type { RgbdFrame } from '../../src/core/vision/frame.ts'
import { toCamera, type TableFrame } from '../../src/core/vision/table-frame.ts'
import { examplesOf } from '../../src/core/vision/tracking/examples.ts'
import { TakeProcessor } from '../../src/core/vision/tracking/processor.ts'
import { gapBetween } from '../../src/core/vision/vectors.ts'
import { readRecording } from '../../src/formats/recordings/index.ts'
import type { RecordingOptions } from '../../src/formats/recordings/recording.ts'
import { dataPath } from './shared.ts'

interface Step {
  scene: Scene
  table: TableFrame
  frame: RgbdFrame
}

async function framesIn(folder: string, options?: RecordingOptions) {
  const frames: RgbdFrame[] = []
  for await (const pending of (await readRecording(dataPath('rgbd', folder), options)).frames)
    frames.push(await pending())
  return frames
}

function process(frames: RgbdFrame[], seed?: number) {
  const processor = new TakeProcessor({ seed })
  const steps = frames.map((frame): Step => ({ scene: processor.push(frame), table: processor.table!, frame }))
  return { steps, moves: examplesOf(processor.result(), 'take').flatMap(({ moves }) => moves ?? []) }
}

/** Pixels from the object's centre to a place in the picture. */
function missOf({ position }: SceneObject, { table, frame }: Step, [column, row]: number[]): number {
  const { fx, fy, cx, cy } = frame.intrinsics
  const [x, y, z] = toCamera(table, position)
  return Math.hypot((fx * x) / z + cx - column, (fy * y) / z + cy - row)
}

const nearest = (step: Step, place: number[]) =>
  step.scene.objects.toSorted((a, b) => missOf(a, step, place) - missOf(b, step, place))[0]
const later = ({ scene }: Step, object: SceneObject) => scene.objects.find(({ id }) => id === object.id)!

// Places in the pictures are model-labelled.

test('still objects keep their identities and places while the camera is carried past them', async () => {
  const { steps, moves } = process(
    await framesIn('moving-camera/table_1', { intrinsics: '570.3,570.3,319,239', rate: 15 }),
  )
  const [first, last] = [steps[0], steps[33]]
  const things = [
    { name: 'red cap', from: [96, 188], to: [320, 195] },
    { name: 'mug', from: [132, 260], to: [420, 284] },
    { name: 'bowl', from: [284, 318], to: [600, 335] },
    { name: 'cereal box', from: [342, 140], to: [562, 130] },
  ]
  for (const { name, from, to } of things) {
    const object = nearest(first, from)
    expect(missOf(later(last, object), last, to), name).toBeLessThan(35)
    for (const step of steps) expect(gapBetween(later(step, object).position, object.position), name).toBeLessThan(0.04)
  }
  expect(moves).toEqual([])
})

const cupInHand = await framesIn('cup-in-hand')
const SEEDS = Array.from({ length: 30 }, (_, at) => at + 1)

test.each(SEEDS)('a mug is followed as a hand tips it over, and nothing else is moved: seed %d', (seed) => {
  const { steps, moves } = process(cupInHand, seed)
  const mug = nearest(steps[0], [600, 480])
  expect(missOf(later(steps[5], mug), steps[5], [540, 465])).toBeLessThan(50)
  expect(missOf(later(steps[11], mug), steps[11], [485, 495])).toBeLessThan(50)
  expect(moves.map(({ object }) => object)).toEqual([mug.id])
})

test.each(cupInHand.keys().toArray())(
  'clutter stays put through ten seconds of rippling depth, from frame %d',
  (first) => {
    const frames = Array.from({ length: 100 }, (_, at) => ({
      ...cupInHand[Math.abs(((first + at + 11) % 22) - 11)],
      time: at / 10,
    }))
    const { steps, moves } = process(frames)
    const isFar = ({ position }: SceneObject) => position[0] > 0.5
    const clutter = new Set(steps.flatMap(({ scene }) => scene.objects.filter(isFar).map(({ id }) => id)))
    expect(clutter.size).toBeGreaterThan(0)
    expect(moves.filter(({ object }) => clutter.has(object))).toEqual([])
  },
)
