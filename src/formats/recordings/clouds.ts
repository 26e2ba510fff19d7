import { InputError } from '../../core/errors.ts'
import { frameOf, type Intrinsics, type PointCloud, type RgbdFrame } from '../../core/vision/frame.ts'
import { organise } from '../../core/vision/organise.ts'
import { DamagedData } from '../pictures.ts'

const MIN_POINTS = 100
/** Pixels, as a root mean square. Lens distortion stays below it. */
const MAX_MISFIT = 4
const NO_COLOUR = 160

/** Least squares for `pixel = focal * slope + centre` along one axis. */
function fitAxis({ width, xyz }: PointCloud, axis: number): { focal: number; centre: number; misfit: number } {
  let [count, s, p, ss, sp, pp] = [0, 0, 0, 0, 0, 0]
  for (let at = 0; 3 * at < xyz.length; at++) {
    if (!(xyz[3 * at + 2] > 0)) continue
    const slope = xyz[3 * at + axis] / xyz[3 * at + 2]
    const pixel = axis === 0 ? at % width : Math.floor(at / width)
    count++
    s += slope
    p += pixel
    ss += slope * slope
    sp += slope * pixel
    pp += pixel * pixel
  }
  const focal = (sp - (s * p) / count) / (ss - (s * s) / count)
  const centre = (p - focal * s) / count
  return { focal, centre, misfit: Math.sqrt(Math.abs(pp - focal * sp - centre * p) / count) }
}

/** The pinhole camera whose picture this organised cloud is, if there is one. */
function cameraOf(cloud: PointCloud): Intrinsics | undefined {
  const [x, y] = [fitAxis(cloud, 0), fitAxis(cloud, 1)]
  if (![x, y].every(({ focal, misfit }) => focal > 0 && misfit < MAX_MISFIT)) return undefined
  return { width: cloud.width, height: cloud.height, fx: x.focal, fy: y.focal, cx: x.centre, cy: y.centre }
}

/** Makes frames of one camera's clouds. The first cloud gives the intrinsics. */
export function cloudFramer(): (cloud: PointCloud, time: number) => RgbdFrame {
  let intrinsics: Intrinsics | undefined
  return (cloud, time) => {
    if (!intrinsics && cloud.xyz.filter(Boolean).length < 3 * MIN_POINTS) throw new DamagedData('a cloud is empty.')
    intrinsics ??= cameraOf(cloud) ?? cameraOf(organise(cloud).image)
    if (!intrinsics)
      throw new InputError(
        "the points are not in a camera's optical frame (x right, y down, z ahead). Use the cloud as the camera gave it.",
      )
    const frame = frameOf(cloud, intrinsics, time)
    if (!cloud.rgb) frame.rgb.fill(NO_COLOUR)
    // An organised cloud has colour even where it has no distance.
    const isPicture = cloud.width === intrinsics.width && cloud.height === intrinsics.height
    for (let at = 0; isPicture && cloud.rgb && at < frame.rgb.length; at++)
      if (!frame.depth[Math.floor(at / 3)]) frame.rgb[at] = cloud.rgb[at]
    return frame
  }
}
