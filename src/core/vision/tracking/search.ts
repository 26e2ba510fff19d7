import { randomBelow, type Random } from '../../random.ts'
import { minus, pointAt } from '../vectors.ts'
import { likeness, pointIn, type Appearance, type View } from './appearance.ts'
import type { Place } from './particles.ts'
import { turned } from './track.ts'

/** About this many pixels are looked at along each row. */
const COLUMNS = 128
const COLOURS_TRIED = 3
const TRIALS = 120
const KEPT = 6
/** Metres above the table, and beyond its edges. */
const LOWEST = 0.008
const MARGIN = 0.15

/** Places anywhere over the table where the object may be, from free pixels of its colours. The likeliest is first. */
export function search(view: View, appearance: Appearance, yaw: number, random: Random): Place[] {
  const { depth, rgb, intrinsics } = view.frame
  const { points } = appearance
  const count = points.length / 6
  const step = Math.ceil(intrinsics.width / COLUMNS)
  const [wide, deep] = view.table.extent
  const colours = Array.from({ length: COLOURS_TRIED }, () => 6 * randomBelow(random, count) + 3)
  const hits = []
  for (let row = randomBelow(random, step); row < intrinsics.height; row += step) {
    for (let column = 0; column < intrinsics.width; column += step) {
      const pixel = row * intrinsics.width + column
      let alike = 0
      for (const at of colours)
        alike += likeness(
          rgb[3 * pixel] - points[at],
          rgb[3 * pixel + 1] - points[at + 1],
          rgb[3 * pixel + 2] - points[at + 2],
        )
      if (alike < 0.7 || depth[pixel] === 0 || appearance.isTaken(view, pixel)) continue
      const point = pointIn(view, pixel)
      const [x, y, z] = point
      if (z > LOWEST && x > -MARGIN && y > -MARGIN && x < wide + MARGIN && y < deep + MARGIN) hits.push(point)
    }
  }
  const trials = []
  for (let trial = 0; trial < TRIALS && hits.length > 0; trial++) {
    const offset = turned(pointAt(points, 2 * randomBelow(random, count)), yaw)
    const position = minus(hits[randomBelow(random, hits.length)], offset)
    trials.push({ position, yaw, fit: appearance.fit(view, ...position, yaw, 2) })
  }
  return trials.sort((a, b) => b.fit - a.fit).slice(0, KEPT)
}
