// The camera messages of sensor_msgs, in ROS 1's spelling and in ROS 2's.
import { InputError } from '../../core/errors.ts'
import { LIMITS } from '../../core/limits.ts'
import type { Intrinsics, PointCloud } from '../../core/vision/frame.ts'
import {
  DamagedData,
  decodeColour,
  decodeDepth,
  millimetres,
  packedRgb,
  requireSize,
  type ColourPicture,
  type DepthPicture,
} from '../pictures.ts'
import { isPinhole } from '../recordings/lens.ts'
import { quote } from '../text.ts'

export interface Stamped {
  header: { stamp: { sec: number; nsec?: number; nanosec?: number }; frame_id: string }
}

interface RawImage extends Stamped {
  width: number
  height: number
  encoding: string
  is_bigendian: number
  step: number
  data: Uint8Array
}

interface CompressedImage extends Stamped {
  format: string
  data: Uint8Array
}

export type Image = RawImage | CompressedImage

export type CameraInfo = Stamped & { width: number; height: number } & Partial<
    Record<'K' | 'k' | 'P' | 'p', ArrayLike<number>>
  >

export interface PointCloud2 extends Stamped {
  width: number
  height: number
  fields: { name: string; offset: number; datatype: number }[]
  is_bigendian: boolean
  point_step: number
  row_step: number
  data: Uint8Array
}

/** Bytes for each pixel, then those of red, green and blue. */
const COLOUR_ENCODINGS = new Map([
  ['rgb8', [3, 0, 1, 2]],
  ['bgr8', [3, 2, 1, 0]],
  ['8UC3', [3, 2, 1, 0]],
  ['rgba8', [4, 0, 1, 2]],
  ['bgra8', [4, 2, 1, 0]],
  ['mono8', [1, 0, 0, 0]],
])
const DEPTH_BYTES = new Map([
  ['16UC1', 2],
  ['mono16', 2],
  ['32FC1', 4],
])
const [FLOAT32, FLOAT64] = [7, 8]
/** image_transport's compressedDepth puts its format and two quantisation numbers before the PNG. */
const DEPTH_HEADER_BYTES = 12

export const secondsOf = ({ header: { stamp } }: Stamped): number =>
  stamp.sec + (stamp.nsec ?? stamp.nanosec ?? 0) / 1e9

const viewOf = (data: Uint8Array): DataView => new DataView(data.buffer, data.byteOffset, data.byteLength)

function requireRows({ width, height, data }: RawImage | PointCloud2, bytes: number, step: number): void {
  if (width * height * bytes === 0 || step < width * bytes || data.length < height * step)
    throw new DamagedData(`a message has ${data.length} bytes for ${width}x${height} pixels.`)
}

export async function colourOf(image: Image): Promise<ColourPicture> {
  if ('format' in image) return decodeColour(image.data)
  const { width, height, encoding, step, data } = image
  const [channels, ...order] = COLOUR_ENCODINGS.get(encoding) ?? []
  if (!channels) throw new InputError(`colour is encoded as ${quote(encoding)}. Use a topic with rgb8 or bgr8.`)
  requireRows(image, channels, step)
  return packedRgb({ width, height, pixels: data }, channels, order, step)
}

async function compressedDepthOf({ format, data }: CompressedImage): Promise<DepthPicture> {
  if (!format.includes('compressedDepth')) return decodeDepth(data)
  const picture = await decodeDepth(data.subarray(DEPTH_HEADER_BYTES))
  if (!format.startsWith('32FC1')) return picture
  const [scale, shift] = [4, 8].map((at) => viewOf(data).getFloat32(at, true))
  return {
    ...picture,
    pixels: picture.pixels.map((inverse) => inverse && millimetres((1000 * scale) / (inverse - shift))),
  }
}

export async function depthOf(image: Image): Promise<DepthPicture> {
  if ('format' in image) return compressedDepthOf(image)
  const { width, height, encoding, step, data } = image
  const bytes = DEPTH_BYTES.get(encoding)
  if (!bytes) throw new InputError(`depth is encoded as ${quote(encoding)}. Use a topic with 16UC1 or 32FC1.`)
  requireRows(image, bytes, step)
  requireSize(image, LIMITS.cloudPoints)
  const [view, isLittle] = [viewOf(data), !image.is_bigendian]
  const pixels = new Uint16Array(width * height)
  if (bytes === 2 && isLittle && step === 2 * width) {
    new Uint8Array(pixels.buffer).set(data.subarray(0, pixels.byteLength))
    return { width, height, pixels }
  }
  for (let row = 0, to = 0; row < height; row++) {
    for (let from = row * step, end = from + width * bytes; from < end; from += bytes)
      pixels[to++] = bytes === 2 ? view.getUint16(from, isLittle) : millimetres(1000 * view.getFloat32(from, isLittle))
  }
  return { width, height, pixels }
}

/** The projection matrix describes a rectified picture, and the camera matrix any other. */
export function intrinsicsOf(info: CameraInfo, isRectified: boolean): Intrinsics {
  const { width, height } = info
  const [k, p] = [info.K ?? info.k ?? [], info.P ?? info.p ?? []]
  const [fx, cx, fy, cy] = isRectified && p[0] > 0 ? [p[0], p[2], p[5], p[6]] : [k[0], k[2], k[4], k[5]]
  if (!(isPinhole({ fx, fy, cx, cy }) && width > 0 && height > 0))
    throw new InputError('camera_info holds no focal length. Calibrate the camera, and restart its driver.')
  return { width, height, fx, fy, cx, cy }
}

export function pointsOf(message: PointCloud2): PointCloud {
  const { width, height, fields, point_step: pointStep, data } = message
  const rowStep = height > 1 ? message.row_step : width * pointStep
  requireRows(message, pointStep, rowStep)
  requireSize(message, LIMITS.cloudPoints)
  const [view, isLittle] = [viewOf(data), !message.is_bigendian]
  const eachPoint = (visit: (point: number, at: number) => void): void => {
    for (let row = 0; row < height; row++)
      for (let column = 0; column < width; column++) visit(row * width + column, row * rowStep + column * pointStep)
  }
  const xyz = new Float32Array(3 * width * height)
  for (const [axis, name] of ['x', 'y', 'z'].entries()) {
    const { offset = 0, datatype } = fields.find((field) => field.name === name) ?? {}
    if (datatype !== FLOAT32 && datatype !== FLOAT64) throw new InputError('a cloud has no x, y and z as floats.')
    if (offset + (datatype === FLOAT32 ? 4 : 8) > pointStep) throw new DamagedData('a field lies outside its point.')
    eachPoint((point, at) => {
      xyz[3 * point + axis] =
        datatype === FLOAT32 ? view.getFloat32(at + offset, isLittle) : view.getFloat64(at + offset, isLittle)
    })
  }
  const colour = fields.find(({ name, offset }) => /^rgba?$/.test(name) && offset + 4 <= pointStep)
  if (!colour) return { width, height, xyz }
  const picture = { width, height, pixels: data.subarray(colour.offset) }
  return { width, height, xyz, rgb: packedRgb(picture, pointStep, isLittle ? [2, 1, 0] : [1, 2, 3], rowStep).pixels }
}
