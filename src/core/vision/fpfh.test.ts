import { expect, test } from 'vitest'
import { seededRandom } from '../random.ts'
import type { Vec3 } from '../scene/scene.ts'
import { FPFH_BINS, fpfhOf, shapeOf, thinOut } from './fpfh.ts'

function patch(count: number, depth: (x: number, y: number) => number): Vec3[] {
  const random = seededRandom(count)
  return Array.from({ length: count }, () => {
    const [x, y] = [0.08 * random() - 0.04, 0.08 * random() - 0.04]
    return [x, y, 0.8 + depth(x, y)]
  })
}

const packed = (points: Vec3[]) => Float32Array.from(points.flat())
const dome = (x: number, y: number) => -Math.sqrt(0.06 ** 2 - x * x - y * y)

test('a plane has all of each angle in the middle bin', () => {
  const shape = shapeOf(packed(patch(900, (x) => 0.3 * x)))
  expect(shape.map(Math.round)).toEqual(shape.map((_, bin) => (bin % 11 === 5 ? 100 : 0)))
})

test('a dome and a hollow lean opposite ways', () => {
  const [out, into] = [1, -1].map((sign) => shapeOf(packed(patch(900, (x, y) => sign * dome(x, y)))))
  expect(out[6]).toBeGreaterThan(out[4] + 10)
  expect(into[4]).toBeGreaterThan(into[6] + 10)
})

test("a point's histogram does not depend on the order of the points or a turn of the camera", () => {
  const points = patch(300, dome)
  const first = fpfhOf(packed(points))
  const turned = fpfhOf(packed(points.toReversed().map(([x, y, z]) => [z, x, y])))
  const gaps = first.map(
    (value, at) => value - turned[FPFH_BINS * (299 - Math.floor(at / FPFH_BINS)) + (at % FPFH_BINS)],
  )
  expect(Math.max(...gaps.map(Math.abs))).toBeLessThan(0.5)
})

test('lone and repeated points give numbers', () => {
  expect(
    fpfhOf(
      packed([
        [0, 0, 1],
        [0, 0, 1],
        [0, 0.01, 1],
        [3, 0, 1],
      ]),
    ).every(Number.isFinite),
  ).toBe(true)
})

test('thinning keeps the mean of each voxel', () => {
  const thinned = thinOut(
    packed([
      [0.001, 0.001, 0.001],
      [-0.001, 0.001, 0.001],
      [0.003, 0.001, 0.001],
    ]),
  )
  expect([...thinned].map((value) => Math.round(1000 * value))).toEqual([2, 1, 1, -1, 1, 1])
})
