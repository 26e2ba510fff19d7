import * as fc from 'fast-check'
import { expect, it } from 'vitest'
import { SimulatedCamera } from '../simulator/camera/camera.ts'
import { gapBetween } from '../vision/vectors.ts'
import { fitTable, isSamePlane } from './calibration.ts'
import { compose, frameAt, inverse, outOf, pointing, quaternionOf, turnBetween } from './frame.ts'
import { postureOf } from './kinematics.ts'
import { routeOf } from './route.ts'
import { checkStep } from './workspace.ts'

const between = (min, max) => fc.double({ min, max, noNaN: true })
const near = (values, digits = 3) => values.map((value) => expect.closeTo(value, digits))
const NEUTRAL = [0, -0.55, 0, 0.75, 0, 1.26, 0]
const CORNERS = [
  [0, 0],
  [0.4, 0],
  [0.4, 0.3],
  [0, 0.3],
]
const touching = (frame, points = CORNERS) => points.map((seen) => ({ seen, felt: outOf(frame, [...seen, 0]) }))

it("puts Baxter's hands where its description does", () => {
  const handAt = (limb, angles) => postureOf({ limb, tipLength: 0 }, angles).tip.origin
  expect(handAt('left', Array(7).fill(0))).toEqual(near([0.7975, 0.9925, 0.321]))
  expect(handAt('left', NEUTRAL)).toEqual(near([0.6339, 0.8289, 0.2194]))
  expect(handAt('right', NEUTRAL)).toEqual(near([0.6339, -0.8289, 0.2194]))
})

it('gives the quaternion of any turn, half turns too', async () => {
  await fc.assert(
    fc.property(fc.oneof(between(-Math.PI, Math.PI), fc.constant(Math.PI)), fc.nat(2), (angle, axis) => {
      const quaternion = quaternionOf(frameAt([0, 0, 0], [0, 0, 0].with(axis, angle)))
      expect(Math.abs(quaternion[axis] * Math.sin(angle / 2) + quaternion[3] * Math.cos(angle / 2))).toBeCloseTo(1, 9)
    }),
    { seed: 1 },
  )
})

it('finds the table from its touches, wherever it stands', async () => {
  await fc.assert(
    fc.property(between(-3.2, 3.2), between(-0.05, 0.05), between(-1, 1), (yaw, tilt, x) => {
      const table = frameAt([x, 0.2, -0.15], [tilt, 0, yaw])
      const { inBase, error } = fitTable(touching(table))
      expect(Math.max(error, gapBetween(inBase.origin, table.origin), turnBetween(inBase, table))).toBeLessThan(1e-6)
    }),
    { seed: 1 },
  )
})

it('refuses touches that are too few, in a line, mistaken, mirrored or all at one place', () => {
  const table = frameAt([0.5, 0, -0.15], [0, 0, 1])
  const good = touching(table)
  expect(() => fitTable(good.slice(1))).toThrow(/at least 4/)
  expect(() =>
    fitTable(
      touching(
        table,
        [0, 1, 2, 3].map((step) => [step / 10, step / 10]),
      ),
    ),
  ).toThrow(/in a line/)
  expect(() => fitTable([...good, { seen: [0.2, 0.15], felt: outOf(table, [0.23, 0.15, 0]) }])).toThrow(
    /point 5 is 24 mm/,
  )
  expect(() => fitTable(good.map(({ seen: [x, y], felt }) => ({ seen: [-x, y], felt })))).toThrow(/not level/)
  expect(() => fitTable(good.map(({ seen }) => ({ seen, felt: [0, 0, 0] })))).toThrow()
})

it('notices a camera that was raised or turned', () => {
  const tableFrom = (eye) => new SimulatedCamera([0.4, 0.4], { eye, size: [8, 8] }).table
  expect(isSamePlane(tableFrom([0.2, -0.3, 0.6]), tableFrom([0.2, -0.3, 0.603]))).toBe(true)
  expect(isSamePlane(tableFrom([0.2, -0.3, 0.6]), tableFrom([0.2, -0.3, 0.65]))).toBe(false)
})

it('refuses a step past a limit, or one that swings the arm round', () => {
  const table = frameAt([0.4, 0.6, -0.15], [0, 0, 0])
  const calibration = { limb: 'left', tipLength: 0.16, inBase: table, table: { extent: [0.6, 0.6] } }
  const stepTo = (to) => () =>
    checkStep(calibration, NEUTRAL, to, compose(inverse(table), postureOf(calibration, to).tip))
  expect(stepTo(NEUTRAL.with(0, 0.02))).not.toThrow()
  expect(stepTo(NEUTRAL.with(6, 1))).toThrow(/swing round/)
  for (const angle of [3.1, NaN, undefined]) expect(stepTo(NEUTRAL.with(6, angle))).toThrow(/past its limit/)
})

it('turns the fingers across the narrow side before coming down, and refuses what is too wide', () => {
  const tip = pointing([0.3, 0.3, 0.2], [0, 0, -1], [1, 0, 0])
  const route = (size) => {
    const scene = { table: [0.4, 0.4], objects: [{ id: 'a', position: [0.1, 0.1, 0.02], size, yaw: 0.2 }] }
    return routeOf(scene, [{ object: 'a', held: true }], 'electric', tip).flatMap(({ stretch }) => stretch.poses)
  }
  const low = route([0.12, 0.04, 0.04]).filter(({ origin }) => origin[2] < 0.19)
  expect(low.length).toBeGreaterThan(5)
  for (const { axes } of low) expect(axes[1]).toEqual(near([Math.sin(0.2), -Math.cos(0.2), 0]))
  expect(() => route([0.12, 0.1, 0.04])).toThrow(/too wide/)
})
