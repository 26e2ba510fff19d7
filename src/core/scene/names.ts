import { toHsvCone } from '../concepts/spaces/colour.ts'
import type { Vec3 } from './scene.ts'

/** The angle of a point's first two coordinates, anticlockwise from the first axis: from 0 up to 360. */
export function degreesOf([x, y]: number[]): number {
  return ((Math.atan2(y, x) * 180) / Math.PI + 360) % 360
}

/** The shorter way round: from 0 to 180. */
export const degreesApart = (a: number, b: number): number => 180 - Math.abs(180 - Math.abs(a - b))

/** Each name holds up to that many degrees of hue. */
const HUES = [
  [18, 'red'],
  [45, 'orange'],
  [70, 'yellow'],
  [160, 'green'],
  [200, 'cyan'],
  [260, 'blue'],
  [290, 'purple'],
  [340, 'magenta'],
] as const

const LEAST_CHROMA = 0.15

/** Of a point in the HSV cone, in degrees. Greys have none. */
export function hueOf(cone: number[]): number | undefined {
  return Math.hypot(cone[0], cone[1]) < LEAST_CHROMA ? undefined : degreesOf(cone)
}

/** A rough name, so that a colour is never shown by colour alone. No learner sees it. */
export function colourName(rgb: Vec3): string {
  const cone = toHsvCone(rgb)
  const [hue, value] = [hueOf(cone), cone[2]]
  if (hue === undefined) return value < 0.25 ? 'black' : value > 0.85 ? 'white' : 'grey'
  return HUES.find(([limit]) => hue < limit)?.[1] ?? 'red'
}
