import type { Vec3 } from '../../scene/scene.ts'
import type { Concept } from '../concept.ts'
import type { FeatureSpace } from './feature-space.ts'

const SECTOR = Math.PI / 3

/** HSV as a cone, (chroma cos hue, chroma sin hue, value): hue wraps round, and counts for nothing in greys. */
export function toHsvCone([red, green, blue]: Vec3): number[] {
  const most = Math.max(red, green, blue)
  const chroma = most - Math.min(red, green, blue)
  if (chroma === 0) return [0, 0, most / 255]
  const sector =
    most === red ? (green - blue) / chroma : most === green ? 2 + (blue - red) / chroma : 4 + (red - green) / chroma
  return [(chroma / 255) * Math.cos(sector * SECTOR), (chroma / 255) * Math.sin(sector * SECTOR), most / 255]
}

export function fromHsvCone([x, y, value]: number[]): Vec3 {
  const sector = Math.atan2(y, x) / SECTOR + 6
  const channel = (shift: number): number => {
    const turn = (shift + sector) % 6
    return Math.round(255 * Math.max(0, value - Math.hypot(x, y) * Math.max(0, Math.min(turn, 4 - turn, 1))))
  }
  return [channel(5), channel(3), channel(1)]
}

export function swatchOf(concept: Concept): Vec3 {
  return fromHsvCone(concept.mean ?? [0, 0, 0.5])
}

export const colour: FeatureSpace = {
  name: 'colour',
  tag: 'colour',
  ofObject: ({ rgb }) => rgb && toHsvCone(rgb),
  resolution: () => 0.05,
  reach: 6,
}
