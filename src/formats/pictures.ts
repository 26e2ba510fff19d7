// PNG, JPEG and TIFF. The codecs run on Node's thread pool.
import { Transformer } from '@napi-rs/image'
import { InputError } from '../core/errors.ts'
import { LIMITS } from '../core/limits.ts'

/** Row by row. */
export interface Picture<Pixels> {
  width: number
  height: number
  pixels: Pixels
}

/** Red, green and blue. */
export type ColourPicture = Picture<Uint8Array>
/** Millimetres. */
export type DepthPicture = Picture<Uint16Array>

/** The library's `JsColorType`s: grey, grey and alpha, RGB and RGBA at 8 bits, then grey at 16. */
const LAST_8_BIT_TYPE = 3
const GREY_16 = 4

/** One picture or message that cannot be used, where the next may be sound. */
export class DamagedData extends InputError {}

function damaged(): never {
  throw new DamagedData('a picture is damaged, or is not PNG, JPEG or TIFF.')
}

export function requireSize({ width, height }: Omit<Picture<unknown>, 'pixels'>, most: number): void {
  if (width * height > most)
    throw new InputError(`a frame is ${width}x${height}, and may hold ${most / 1e6} million pixels. Scale it down.`)
}

async function decode(file: Uint8Array, mostPixels: number): Promise<Picture<Uint8Array> & { type: number }> {
  const image = new Transformer(file)
  const { width, height, colorType } = await image.metadata().catch(damaged)
  requireSize({ width, height }, mostPixels)
  return { width, height, type: colorType, pixels: new Uint8Array(await image.rawPixels().catch(damaged)) }
}

/** From pixels of `channels` bytes in rows of `step` bytes. `order` gives the bytes of red, green and blue. */
export function packedRgb(
  { width, height, pixels }: Picture<Uint8Array>,
  channels: number,
  [red, green, blue]: number[],
  step = width * channels,
): ColourPicture {
  const rgb = new Uint8Array(3 * width * height)
  for (let row = 0, to = 0; row < height; row++) {
    for (let from = row * step, end = from + width * channels; from < end; from += channels) {
      rgb[to++] = pixels[from + red]
      rgb[to++] = pixels[from + green]
      rgb[to++] = pixels[from + blue]
    }
  }
  return { width, height, pixels: rgb }
}

export async function decodeColour(file: Uint8Array): Promise<ColourPicture> {
  const { type, ...picture } = await decode(file, LIMITS.picturePixels)
  if (type > LAST_8_BIT_TYPE) throw new InputError('a colour picture has more than 8 bits a channel. Save it with 8.')
  const channels = type + 1
  return channels === 3 ? picture : packedRgb(picture, channels, channels < 3 ? [0, 0, 0] : [0, 1, 2])
}

export async function decodeDepth(file: Uint8Array): Promise<DepthPicture> {
  const { width, height, type, pixels } = await decode(file, LIMITS.cloudPoints)
  if (type !== GREY_16)
    throw new InputError('a depth picture is not 16-bit grey, so it holds no distances. Use 16-bit PNG or TIFF.')
  return { width, height, pixels: new Uint16Array(pixels.buffer) }
}

/** The library takes raw pixels without alpha only as a PPM file. */
function transformerOf({ width, height, pixels }: ColourPicture): Transformer {
  return new Transformer(Buffer.concat([Buffer.from(`P6 ${width} ${height} 255\n`), pixels]))
}

export function encodeJpeg(picture: ColourPicture, quality: number): Promise<Uint8Array> {
  return transformerOf(picture).jpeg(quality)
}

/** Brings a colour picture to the size of a depth picture of the same view. */
export async function fitted(colour: ColourPicture, { width, height }: DepthPicture): Promise<ColourPicture> {
  if (colour.width === width && colour.height === height) return colour
  if (Math.abs(colour.width / colour.height - width / height) > 0.01) {
    throw new InputError(
      `colour is ${colour.width}x${colour.height} and depth is ${width}x${height}, so they are not of one view. Use depth that is registered to the colour.`,
    )
  }
  const pixels = await transformerOf(colour).fastResize({ width, height }).rawPixels()
  return packedRgb({ width, height, pixels }, pixels.length / (width * height), [0, 1, 2])
}

/** 0 where a distance is missing or does not fit. */
export function millimetres(value: number): number {
  return value > 0 && value < 65_535 ? Math.round(value) : 0
}
