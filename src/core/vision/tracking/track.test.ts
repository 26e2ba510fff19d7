import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { gapBetween } from '../vectors.ts'
import type { Pose } from './take.ts'
import { poseAt, TrackRecorder } from './track.ts'

function recorded(poses: Pose[]) {
  const recorder = new TrackRecorder()
  for (const pose of poses) recorder.add(pose)
  return recorder.track
}

test('a recorded track passes close to every pose', async () => {
  const stride = fc.tuple(fc.constantFrom(0, 0, 0.0001, -0.0004, 0.002, -0.02), fc.integer({ min: 1, max: 80 }))
  await fc.assert(
    fc.property(fc.array(stride, { minLength: 1 }), (strides) => {
      let x = 0
      const poses = strides
        .flatMap(([step, count]) => Array<number>(count).fill(step))
        .map((step, index): Pose => ({ time: index / 30, position: [(x += step), 0, 0], yaw: 0 }))
      const track = recorded(poses)
      const worst = Math.max(...poses.map(({ time, position }) => gapBetween(poseAt(track, time).position, position)))
      expect(worst).toBeLessThan(0.0021)
    }),
    { seed: 1 },
  )
})

test('half an hour at rest takes two poses', () => {
  const poses = Array.from({ length: 54_000 }, (_, index): Pose => ({ time: index / 30, position: [1, 2, 3], yaw: 0 }))
  expect(recorded(poses)).toEqual([poses[0], poses.at(-1)])
})
