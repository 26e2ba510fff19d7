import { InputError } from '../errors.ts'
import type { Vec3 } from '../scene/scene.ts'
import { toCamera, toTable, type TableFrame } from '../vision/table-frame.ts'
import { cross, gapBetween, minus, plus, scaled, unit } from '../vision/vectors.ts'
import { angleBetween, outOf, type Frame } from './frame.ts'
import type { Build } from './kinematics.ts'

export const FEWEST_TOUCHES = 4
/** Metres. */
const WORST_ERROR = 0.01
const LEAST_SPREAD = 0.05
const CAMERA_SHIFT = 0.015
/** Radians between the table top and the robot's level. */
const WORST_TILT = 0.1

export interface Calibration extends Build {
  table: TableFrame
  /** The table's frame in the robot's. At its height 0 the gripper's tip touches the table. */
  inBase: Frame
  /** Metres, at the worst of the points. */
  error: number
}

/** A point of the table top: where the camera saw it, and where the robot's tip was on it. */
export interface Touch {
  seen: [number, number]
  felt: Vec3
}

const sum = (points: Vec3[]): Vec3 => points.reduce(plus, [0, 0, 0])
const mean = (points: Vec3[]): Vec3 => scaled(sum(points), 1 / points.length)

/** The rigid frame nearest to the least-squares map from the table to the robot. Refuses a fit too poor to move by. */
export function fitTable(touches: Touch[]): Pick<Calibration, 'inBase' | 'error'> {
  if (touches.length < FEWEST_TOUCHES) throw new InputError(`Touch at least ${FEWEST_TOUCHES} points.`)
  const seen = touches.map(({ seen: [x, y] }): Vec3 => [x, y, 0])
  const [middle, feltMiddle] = [mean(seen), mean(touches.map(({ felt }) => felt))]
  const offsets = seen.map((point) => minus(point, middle))
  const [[xx, xy], [, yy]] = [0, 1].map((axis) => mean(offsets.map((offset) => scaled(offset, offset[axis]))))
  const narrowest = (xx + yy) / 2 - Math.hypot((xx - yy) / 2, xy)
  if (!(narrowest >= LEAST_SPREAD ** 2))
    throw new InputError('The points lie close together or in a line. Touch one near each corner of the table.')

  const [byX, byY] = [0, 1].map((axis) => mean(touches.map(({ felt }, index) => scaled(felt, offsets[index][axis]))))
  const roughX = unit(minus(scaled(byX, yy), scaled(byY, xy)))
  const roughY = unit(minus(scaled(byY, xx), scaled(byX, xy)))
  const [bisector, opposite] = [unit(plus(roughX, roughY)), unit(minus(roughX, roughY))]
  const [x, y] = [unit(plus(bisector, opposite)), unit(minus(bisector, opposite))]
  const axes: Frame['axes'] = [x, y, cross(x, y)]
  const inBase = { axes, origin: outOf({ origin: feltMiddle, axes }, scaled(middle, -1)) }

  const errors = touches.map(({ felt }, index) => gapBetween(felt, outOf(inBase, seen[index])))
  const error = Math.max(...errors)
  if (error > WORST_ERROR) {
    const worst = `point ${errors.indexOf(error) + 1} is ${Math.round(1000 * error)} mm out`
    throw new InputError(`The points disagree: ${worst}, and ${1000 * WORST_ERROR} mm is the limit. Take it again.`)
  }
  if (!(angleBetween(axes[2], [0, 0, 1]) <= WORST_TILT))
    throw new InputError('By these points the table is not level. Click each point just where the tip touched it.')
  return { inBase, error }
}

/** Whether the calibrated table top still lies in the plane that the camera sees. */
export function isSamePlane(calibrated: TableFrame, seen: TableFrame): boolean {
  const [width, depth] = calibrated.extent
  const heightAt = (x: number, y: number): number => toTable(seen, toCamera(calibrated, [x, y, 0]))[2]
  return [0, width].every((x) => [0, depth].every((y) => Math.abs(heightAt(x, y)) <= CAMERA_SHIFT))
}
