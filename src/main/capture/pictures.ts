// Frames as the page shows them.
import { InputError } from '../../core/errors.ts'
import type { Scene } from '../../core/scene/scene.ts'
import { detect } from '../../core/vision/detect.ts'
import { cloudOf, type Intrinsics } from '../../core/vision/frame.ts'
import type { TableFrame } from '../../core/vision/table-frame.ts'
import { encodeJpeg } from '../../formats/pictures.ts'
import type { SensedFrame } from '../../formats/recordings/recording.ts'
import type { Glimpse } from './recorder.ts'
import type { PackedFrame } from './take/reader.ts'

export type View = 'colour' | 'depth' | 'cloud'

/** Bytes travel in base64. */
export type Picture = { time: number; intrinsics: Intrinsics } & (
  | { view: 'colour'; jpeg: string }
  /** `range` is the nearest and farthest metres of its shading. */
  | { view: 'depth'; jpeg: string; range: [number, number] }
  /** A thinned `RgbdFrame`. */
  | { view: 'cloud'; depth: string; rgb: string }
)

export interface LivePicture {
  picture: Picture
  /** Absent when no table is in view. */
  seen?: { table: TableFrame; scene: Scene }
  simulated?: Scene
}

const QUALITY = 85
const CLOUD_POINTS = 80_000
/** From near to far, falling in lightness. */
const SHADES = [
  [253, 231, 37],
  [94, 201, 98],
  [33, 145, 140],
  [59, 82, 139],
  [68, 1, 84],
]
/** Millimetres. Coarse, so that the shading holds still from frame to frame. */
const RANGE_STEP = 250

const base64 = ({ buffer, byteOffset, byteLength }: Uint8Array | Uint16Array): string =>
  Buffer.from(buffer, byteOffset, byteLength).toString('base64')

function shaded(depth: Uint16Array): { pixels: Uint8Array; range: [number, number] } {
  const samples: number[] = []
  for (let at = 0; at < depth.length; at += 101) if (depth[at] > 0 && depth[at] < 65_535) samples.push(depth[at])
  samples.sort((a, b) => a - b)
  const steps = (share: number): number => (samples[Math.floor(share * samples.length)] ?? 0) / RANGE_STEP
  const near = Math.floor(steps(0.01)) * RANGE_STEP
  // What is much farther than the nearest things is background.
  const far = Math.max(near + RANGE_STEP, Math.min(Math.ceil(steps(0.9)) * RANGE_STEP, 2 * near + 2 * RANGE_STEP))
  const pixels = new Uint8Array(3 * depth.length)
  for (let at = 0; at < depth.length; at++) {
    if (depth[at] === 0 || depth[at] === 65_535) continue
    const place = (SHADES.length - 1) * Math.min(0.999, Math.max(0, (depth[at] - near) / (far - near)))
    const [from, to] = [SHADES[Math.floor(place)], SHADES[Math.floor(place) + 1]]
    for (let channel = 0; channel < 3; channel++)
      pixels[3 * at + channel] = from[channel] + (to[channel] - from[channel]) * (place % 1)
  }
  return { pixels, range: [near / 1000, far / 1000] }
}

function thinned({ time, intrinsics: full, depth, rgb }: SensedFrame): Picture {
  const stride = Math.ceil(Math.sqrt(depth.length / CLOUD_POINTS))
  const [width, height] = [Math.floor(full.width / stride), Math.floor(full.height / stride)]
  const [distances, colours] = [new Uint16Array(width * height), new Uint8Array(3 * width * height)]
  for (let to = 0; to < distances.length; to++) {
    const from = stride * (Math.floor(to / width) * full.width + (to % width))
    distances[to] = depth[from]
    for (let channel = 0; channel < 3; channel++) colours[3 * to + channel] = rgb[3 * from + channel]
  }
  const [fx, fy, cx, cy] = [full.fx, full.fy, full.cx, full.cy].map((pixels) => pixels / stride)
  return {
    view: 'cloud',
    time,
    intrinsics: { width, height, fx, fy, cx, cy },
    depth: base64(distances),
    rgb: base64(colours),
  }
}

export async function pictureOf({ time, intrinsics, jpeg, decode }: PackedFrame, view: View): Promise<Picture> {
  const jpegOf = (pixels: Uint8Array): Promise<Uint8Array> => encodeJpeg({ ...intrinsics, pixels }, QUALITY)
  if (view === 'cloud') return thinned(await decode())
  if (view === 'colour') return { view, time, intrinsics, jpeg: base64(jpeg ?? (await jpegOf((await decode()).rgb))) }
  const { pixels, range } = shaded((await decode()).depth)
  return { view, time, intrinsics, range, jpeg: base64(await jpegOf(pixels)) }
}

export async function livePictureOf({ frame, table, gripper, simulated }: Glimpse, view: View): Promise<LivePicture> {
  const picture = await pictureOf({ ...frame, decode: async () => frame }, view)
  try {
    const found = detect(cloudOf(frame), { table, arm: gripper?.arm, gripper: gripper?.position })
    return { picture, seen: { table: found.table, scene: found.scene }, simulated }
  } catch (error) {
    if (error instanceof InputError) return { picture }
    throw error
  }
}
