import { existsSync, statSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { parse, YAMLError } from 'yaml'
import { z } from 'zod'
import { InputError } from '../../core/errors.ts'
import { LIMITS } from '../../core/limits.ts'
import { shortened } from '../../core/text/quote.ts'
import type { RgbdFrame } from '../../core/vision/frame.ts'
import { fitted, millimetres, type ColourPicture, type DepthPicture } from '../pictures.ts'
import { readWithLineFeeds } from '../text.ts'
import { isPinhole, registered, scaledTo, type Lens } from './lens.ts'

/** Makes a frame of the two pictures that a camera saved. */
export type Calibration = (colour: ColourPicture, depth: DepthPicture) => Promise<Omit<RgbdFrame, 'time'>>

export const CALIBRATION_NAME =
  /^(cam_K|(camera[-_]?)?intrinsics?|camera(_info)?|calib(ration|_color)?)\.(txt|ya?ml|json)$/i
const KINECT_NAME = /^calib_(color|ir|pose|depth)\.yaml$/
const KINECT_COLOUR = { width: 1920, height: 1080 }
const KINECT_DEPTH_WIDTH = 512
const SAME_PLACE = { rotation: [1, 0, 0, 0, 1, 0, 0, 0, 1], translation: [0, 0, 0], depthShift: 0 }

const numbers = z.array(z.number())
const matrix = z.union([numbers, z.object({ data: numbers }).transform(({ data }) => data)]).optional()
const number = z.number().optional()
const size = z.number().positive().optional()
/** The keys of OpenCV, ROS's camera_calibration, Open3D and RealSense. */
const fileSchema = z.object({
  cameraMatrix: matrix,
  camera_matrix: matrix,
  K: matrix,
  intrinsic_matrix: matrix,
  distortionCoefficients: matrix,
  distortion_coefficients: matrix,
  D: matrix,
  fx: number,
  fy: number,
  cx: number,
  cy: number,
  ppx: number,
  ppy: number,
  width: size,
  height: size,
  image_width: size,
  image_height: size,
  depth_scale: size,
  rotation: matrix,
  translation: matrix,
  depthShift: number,
})
type Values = z.infer<typeof fileSchema>

/** Nine numbers are a camera matrix, and four are fx, fy, cx and cy. */
function bareNumbers(text: string): Values | undefined {
  const list = text
    .trim()
    .split(/[\s,;]+/)
    .map(Number)
  if (!list.every(Number.isFinite)) return undefined
  return list.length === 4 ? { fx: list[0], fy: list[1], cx: list[2], cy: list[3] } : { K: list }
}

async function readValues(path: string): Promise<Values> {
  const text = await readWithLineFeeds(path)
  if (text.length > LIMITS.calibrationBytes)
    throw new InputError(
      `${path}: a calibration may hold at most ${LIMITS.calibrationBytes / 1e3} kB. Give only the camera's.`,
    )
  try {
    // OpenCV's first line is not valid YAML.
    return bareNumbers(text) ?? fileSchema.parse(parse(text.replace(/^%YAML:.*/, ''), { logLevel: 'error' }))
  } catch (error) {
    throw new InputError(
      `${path}: this calibration cannot be read (${causeOf(error)}). Give OpenCV or ROS YAML, JSON, or a 3x3 matrix.`,
    )
  }
}

function causeOf(error: unknown): string {
  if (error instanceof YAMLError)
    return `line ${error.linePos?.[0].line}: ${shortened(error.message.split(' at line')[0])}`
  const key = error instanceof z.ZodError ? error.issues[0].path[0] : undefined
  return key
    ? `${String(key)} must hold finite numbers, with no quotation marks, and sizes above 0`
    : 'it is no list of keys and values'
}

function lensOf(values: Values, place: string): Lens {
  const [rows, columns] = [values.cameraMatrix ?? values.camera_matrix ?? values.K, values.intrinsic_matrix]
  const [fx = 0, fy = 0, cx = NaN, cy = NaN] =
    rows?.length === 9
      ? [rows[0], rows[4], rows[2], rows[5]]
      : columns
        ? [columns[0], columns[4], columns[6], columns[7]]
        : [values.fx, values.fy, values.cx ?? values.ppx, values.cy ?? values.ppy]
  if (!isPinhole({ fx, fy, cx, cy }))
    throw new InputError(`${place}: this holds no camera matrix. Give one, or the four numbers fx,fy,cx,cy.`)
  return {
    fx,
    fy,
    cx,
    cy,
    distortion: values.distortionCoefficients ?? values.distortion_coefficients ?? values.D ?? [],
  }
}

function oneCamera(values: Values, place: string): Calibration {
  const { distortion, ...pinhole } = lensOf(values, place)
  const { depth_scale: scale = 1000 } = values
  // Writers give either steps in a metre, or metres in a step.
  const step = scale < 1 ? 1000 * scale : 1000 / scale
  return async (unfitted, raw) => {
    const width = values.image_width ?? values.width ?? raw.width
    const intrinsics = scaledTo({ ...pinhole, width, height: values.image_height ?? values.height ?? raw.height }, raw)
    const offCentre = Math.max(Math.abs(intrinsics.cx / raw.width - 0.5), Math.abs(intrinsics.cy / raw.height - 0.5))
    if (offCentre > 0.2 || !isPinhole(intrinsics))
      throw new InputError(
        `the intrinsics ${place} are not for pictures of ${raw.width}x${raw.height}. Give those of this size.`,
      )
    const colour = await fitted(unfitted, raw)
    const depth = step === 1 ? raw.pixels : raw.pixels.map((steps) => millimetres(steps * step))
    if (!distortion.some(Boolean)) return { intrinsics, depth, rgb: colour.pixels }
    const lens = { ...intrinsics, distortion }
    return {
      intrinsics,
      ...registered({ ...SAME_PLACE, depth: lens, colour: lens }, colour, { ...raw, pixels: depth }),
    }
  }
}

/** kinect2_bridge's folder. Pictures of one size are its rectified ones; those of two sizes are the sensor's own. */
async function kinect(folder: string): Promise<Calibration> {
  const file = (name: string): string => join(folder, `calib_${name}.yaml`)
  const [colour, depth] = await Promise.all(
    ['color', 'ir'].map(async (name) => lensOf(await readValues(file(name)), file(name))),
  )
  const { rotation, translation } = await readValues(file('pose'))
  if (rotation?.length !== 9 || translation?.length !== 3)
    throw new InputError(`${file('pose')}: this holds no rotation and translation. Calibrate the Kinect again.`)
  const { depthShift = 0 } = existsSync(file('depth')) ? await readValues(file('depth')) : {}
  return async (picture, raw) => {
    const { width, height } = raw
    const { fx, fy, cx, cy } = width === KINECT_DEPTH_WIDTH ? depth : scaledTo({ ...colour, ...KINECT_COLOUR }, raw)
    const intrinsics = { width, height, fx, fy, cx, cy }
    if (width !== KINECT_DEPTH_WIDTH || picture.width === width)
      return { intrinsics, depth: raw.pixels, rgb: (await fitted(picture, raw)).pixels }
    const lens = { ...colour, ...scaledTo({ ...colour, ...KINECT_COLOUR }, picture) }
    return { intrinsics, ...registered({ depth, colour: lens, rotation, translation, depthShift }, picture, raw) }
  }
}

/** `given` is a file, a kinect2_bridge calibration folder, or `fx,fy,cx,cy`. */
export async function readCalibration(given: string): Promise<Calibration> {
  const stats = statSync(given, { throwIfNoEntry: false })
  if (stats?.isDirectory()) return kinect(given)
  if (KINECT_NAME.test(basename(given))) return kinect(dirname(given))
  return oneCamera((!stats && bareNumbers(given)) || (await readValues(given)), given)
}
