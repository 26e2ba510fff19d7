import { pick, randomBelow, type Random } from '../../../random.ts'
import type { Vec3 } from '../../../scene/scene.ts'
import { gapBetween, meanOf, minus, pointAt, turned } from '../../vectors.ts'
import { areaOf, pointIn, type Appearance, type View } from './appearance.ts'
import type { Place } from './particle-filter.ts'

/** About this many pixels are looked at along each row. */
const COLUMNS = 128
/** Places that are tried, and how many of the best go to the filter. */
const TRIALS = 120
const KEPT = 6
/** Metres above the table, and beyond its edges. */
const LOWEST = 0.008
const MARGIN = 0.15
/** A blob is gathered from this many of the object's radii around, and must have this share of its area. */
const REACH = 1.4
const LEAST_AREA = 0.4
/** A rarer colour, such as that of a shadow, adds nothing to that area. */
const MAIN_COLOUR = 12
/** Rounds of mean shift. */
const SHIFTS = 4

/** A piece of surface over the table, of one of an object's colours and not part of any other object. */
interface Patch {
  point: Vec3
  /** How common its colour is on the object. */
  weight: number
  area: number
}

export function patchesLike(view: View, appearance: Appearance): Patch[] {
  const { depth, rgb, intrinsics } = view.frame
  const step = Math.ceil(intrinsics.width / COLUMNS)
  const [wide, deep] = view.table.extent
  const patches: Patch[] = []
  for (let row = 0; row < intrinsics.height; row += step) {
    for (let column = 0; column < intrinsics.width; column += step) {
      const pixel = row * intrinsics.width + column
      const weight = appearance.palette.weightOf(rgb, pixel)
      if (weight === 0 || depth[pixel] === 0 || appearance.isTaken(view, pixel)) continue
      const point = pointIn(view, pixel)
      const [x, y, z] = point
      if (z > LOWEST && x > -MARGIN && y > -MARGIN && x < wide + MARGIN && y < deep + MARGIN)
        patches.push({ point, weight, area: step * step * areaOf(view, [pixel]) })
    }
  }
  return patches
}

/** Places at which some point of the object would lie on one of the patches. The likeliest is first. */
export function placesOn(patches: Patch[], view: View, appearance: Appearance, yaw: number, random: Random): Place[] {
  const { points } = appearance
  const trials = Array.from({ length: patches.length && TRIALS }, () => {
    const offset = turned(pointAt(points, 2 * randomBelow(random, points.length / 6)), yaw)
    const position = minus(pick(random, patches).point, offset)
    return { position, yaw, fit: appearance.fit(view, ...position, yaw, 2) }
  })
  return trials.sort((a, b) => b.fit - a.fit).slice(0, KEPT)
}

/** By mean shift, the nearest blob of the object's colours and size. It finds an object that has been tipped over. */
export function blobNear({ position, yaw }: Place, patches: Patch[], appearance: Appearance): Place | undefined {
  const offset = turned(appearance.middle, yaw)
  let [middle, near] = [position, patches]
  for (let shift = 0; shift < SHIFTS; shift++) {
    near = patches.filter(({ point }) => gapBetween(point, middle) < REACH * appearance.radius)
    if (near.length === 0) return undefined
    middle = meanOf(
      near.map(({ point }) => point),
      near.map(({ weight }) => weight),
    )
  }
  const area = near.reduce((sum, patch) => sum + (patch.weight < MAIN_COLOUR ? 0 : patch.area), 0)
  return area > LEAST_AREA * appearance.area ? { position: minus(middle, offset), yaw } : undefined
}
