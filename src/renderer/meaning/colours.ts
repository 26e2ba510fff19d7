import { toHsvCone } from '../../core/concepts/spaces/colour.ts'
import type { Vec3 } from '../../core/scene/scene.ts'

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

/** A rough name, so that a colour is never shown by colour alone. No learner sees it. */
export function colourName(rgb: Vec3): string {
  const [x, y, value] = toHsvCone(rgb)
  if (Math.hypot(x, y) < 0.15) return value < 0.25 ? 'black' : value > 0.85 ? 'white' : 'grey'
  const hue = ((Math.atan2(y, x) * 180) / Math.PI + 360) % 360
  return HUES.find(([limit]) => hue < limit)?.[1] ?? 'red'
}

export function cssColour(rgb: Vec3): string {
  return `rgb(${rgb.map(Math.round).join(',')})`
}
