import { gaussian, randomBelow, type Random } from '../../random.ts'
import type { RgbdFrame } from '../../vision/frame.ts'
import type { Canvas } from './canvas.ts'

/** Depth's standard deviation in millimetres is NEAR_NOISE + FAR_NOISE z², which is 1.5 at a metre. */
const NEAR_NOISE = 1
const FAR_NOISE = 0.5
const COLOUR_NOISE = 3
const FURTHEST = 4.5
/** Neighbours whose depths differ by this share lie across an edge. */
const EDGE = 0.02
/** Thresholds on a standard normal: half of the pixels at edges are lost, and 1 in 15 lands between the two surfaces. */
const LOST_AT_EDGE = 0
const FLYING = -1.5
const LOST_ANYWHERE = 3
const DRAWS = 2 ** 16

/** What a time-of-flight camera makes of a perfect picture. Each row reads a table of noise from a random place. */
export function noisySensor(random: Random, width: number): (canvas: Canvas) => Pick<RgbdFrame, 'depth' | 'rgb'> {
  const normals = Float32Array.from({ length: DRAWS + 3 * width }, () => gaussian(random))
  const tints = Int16Array.from(normals, (normal) => Math.round(COLOUR_NOISE * normal))
  return ({ depth: exact, rgb: paint }) => {
    const depth = new Uint16Array(exact.length)
    const rgb = new Uint8ClampedArray(paint.length)
    for (let start = 0; start < exact.length; start += width) {
      const [jitter, luck, tint] = [0, 0, 0].map(() => randomBelow(random, DRAWS))
      const below = start + width < exact.length ? width : 0
      for (let column = 0; column < width; column++) {
        const at = start + column
        let z = exact[at]
        const beside = exact[column + 1 < width ? at + 1 : at]
        const other = Math.abs(beside - z) > EDGE * z ? beside : exact[at + below]
        const chance = normals[luck + column]
        if (Math.abs(other - z) > EDGE * z) {
          if (chance > LOST_AT_EDGE) continue
          if (chance < FLYING) z += (other - z) * Math.min(1, FLYING - chance)
        }
        if (z < FURTHEST && chance < LOST_ANYWHERE)
          depth[at] = 1000 * z + (NEAR_NOISE + FAR_NOISE * z * z) * normals[jitter + column] + 0.5
      }
      for (let at = 3 * start, next = tint; at < 3 * (start + width); at++) rgb[at] = paint[at] + tints[next++]
    }
    return { depth, rgb: new Uint8Array(rgb.buffer) }
  }
}
