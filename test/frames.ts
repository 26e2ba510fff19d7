import { readRecording } from '../src/formats/recordings/index.ts'

export const INTRINSICS = { width: 32, height: 24, fx: 30, fy: 31, cx: 15.5, cy: 11.5 }
const ORANGE = [230, 120, 20]

/** A small orange frame whose every distance tells its pixel and the frame's number. */
export function numberedFrame(number: number) {
  const count = INTRINSICS.width * INTRINSICS.height
  return {
    time: 1_700_000_000 + number / 30,
    intrinsics: INTRINSICS,
    depth: Uint16Array.from({ length: count }, (_, pixel) => 1000 + pixel + number),
    rgb: Uint8Array.from({ length: 3 * count }, (_, at) => ORANGE[at % 3]),
  }
}

/** The most that any channel is off orange. JPEG allows a little. */
export const offOrange = (rgb: Uint8Array) =>
  rgb.reduce((most, value, at) => Math.max(most, Math.abs(value - ORANGE[at % 3])), 0)

export async function readAll(path: string, options = {}) {
  const recording = await readRecording(path, options)
  const frames = []
  for await (const decode of recording.frames) frames.push(await decode())
  return { frames, damage: recording.damage() }
}
