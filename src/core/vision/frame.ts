// The camera frame is the optical one: x right, y down, z away from the lens, in metres.

/** A pinhole camera without distortion. The centre of the top left pixel is (0, 0). */
export interface Intrinsics {
  width: number
  height: number
  fx: number
  fy: number
  cx: number
  cy: number
}

/** Depth and the colour registered to it, both row by row at the size of the intrinsics. */
export interface RgbdFrame {
  /** Seconds. */
  time: number
  intrinsics: Intrinsics
  /** Millimetres along z. 0 is missing and 65535 saturated. */
  depth: Uint16Array
  /** Red, green and blue for each pixel. */
  rgb: Uint8Array
}

/** Organised, row by row, if `height` is more than 1. */
export interface PointCloud {
  width: number
  height: number
  /** x, y and z for each point, in the camera frame. NaN where invalid. */
  xyz: Float32Array
  /** Red, green and blue for each point. */
  rgb?: Uint8Array
}

const SATURATED = 65_535

/** Shares the frame's colour. Pass `xyz` from an earlier cloud of the same size to save allocating it. */
export function cloudOf(
  { intrinsics, depth, rgb }: Omit<RgbdFrame, 'time'>,
  xyz: Float32Array = new Float32Array(3 * depth.length),
): PointCloud {
  const { width, height, fx, fy, cx, cy } = intrinsics
  const slopes = Float32Array.from({ length: width }, (_, column) => (column - cx) / fx)
  for (let row = 0, at = 0; row < height; row++) {
    const slope = (row - cy) / fy
    for (let column = 0; column < width; column++, at++) {
      const z = depth[at] === 0 || depth[at] === SATURATED ? NaN : depth[at] * 0.001
      xyz[3 * at] = slopes[column] * z
      xyz[3 * at + 1] = slope * z
      xyz[3 * at + 2] = z
    }
  }
  return { width, height, xyz, rgb }
}

/** What a camera with these intrinsics sees of the cloud: in each pixel, the nearest point. */
export function frameOf(cloud: PointCloud, intrinsics: Intrinsics, time: number): RgbdFrame {
  const { width, height, fx, fy, cx, cy } = intrinsics
  const depth = new Uint16Array(width * height)
  const rgb = new Uint8Array(3 * width * height)
  for (let at = 0; at < cloud.xyz.length; at += 3) {
    const z = cloud.xyz[at + 2]
    const column = Math.round((fx * cloud.xyz[at]) / z + cx)
    const row = Math.round((fy * cloud.xyz[at + 1]) / z + cy)
    const millimetres = Math.round(1000 * z)
    if (!(column >= 0 && column < width && row >= 0 && row < height)) continue
    const pixel = row * width + column
    if (millimetres <= 0 || millimetres >= (depth[pixel] || SATURATED)) continue
    depth[pixel] = millimetres
    if (cloud.rgb) for (let channel = 0; channel < 3; channel++) rgb[3 * pixel + channel] = cloud.rgb[at + channel]
  }
  return { time, intrinsics, depth, rgb }
}
